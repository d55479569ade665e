package main

import (
	"encoding/json"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chorus/chorus/internal/eval"
	"github.com/chorus/chorus/metric"
)

const madeUpCases = `{"id": "kettle", "documents": ["It boils fast. The lid is loose. It is quiet.", "It boils very fast."], "references": ["It boils fast."]}
{"id": "lamp", "documents": ["The light is warm. The cord is short. The switch sticks."], "references": ["The cord is short. The light is warm."]}
`

// piped runs a command line on standard input.
func piped(t *testing.T, input string, args ...string) (out, errors string, status int) {
	t.Helper()
	var stdout, stderr strings.Builder
	status = run(t.Context(), args, streams{strings.NewReader(input), &stdout, &stderr})
	return stdout.String(), stderr.String(), status
}

func pipedJSON[T any](t *testing.T, input string, args ...string) (result T) {
	t.Helper()
	out, errors, _ := piped(t, input, append(args, "--format", "json")...)
	if err := json.Unmarshal([]byte(out), &result); err != nil {
		t.Fatal(err, errors)
	}
	return result
}

func TestScoreAveragesOverReferencesThenCases(t *testing.T) {
	got := pipedJSON[map[string]metric.Score](t, `{"summary": "a b", "references": ["a b", "a c d e", "x"]}
		{"summary": "", "references": ["a"]}`, "score", "-")
	if want := (1 + 0.25 + 0) / 3 / 2; len(got) != 4 || math.Abs(got["rouge1"].Recall-want) > 1e-12 {
		t.Errorf("got %v, want a ROUGE-1 recall of %v", got, want)
	}
}

func TestScoreGivesEachSystemItsPyramid(t *testing.T) {
	got := pipedJSON[struct {
		Systems map[string]struct{ Pyramid float64 }
	}](t, `{"reference": "a", "systems": {"x": {"summary": "a", "present": [1, 1, 1, 0]}, "y": {"summary": "b", "present": [true, false]}}}`, "score", "-")
	if got.Systems["x"].Pyramid != 0.75 || got.Systems["y"].Pyramid != 0.5 {
		t.Errorf("got %+v", got)
	}
}

func TestEvalGivesEachVariantItsOwnFlags(t *testing.T) {
	summaries := filepath.Join(t.TempDir(), "summaries.jsonl")
	got := pipedJSON[struct{ Sets []eval.Comparison }](t, madeUpCases, "eval", "-", "--words", "5", "--summaries", summaries,
		"--method", "lead:sentences=3,lead,lead:about=cord or lid,textrank:spelling:damping=0.5,ecpe-textrank:a=0")
	for i, want := range []float64{10.5, 3.5, 4} {
		if system := got.Sets[0].Systems[i]; system.Words != want {
			t.Errorf("%s has %v words, want %v", system.Method, system.Words, want)
		}
	}
	if out, _, _ := piped(t, "", "score", summaries); !strings.HasPrefix(out, "10 summaries") {
		t.Errorf("the written summaries score as:\n%s", out)
	}
}

func TestAVariantsLengthReplacesTheReferences(t *testing.T) {
	got := pipedJSON[struct{ Sets []eval.Comparison }](t, madeUpCases, "eval", "-", "--reference-length", "sentences", "--method", "lead,lead:sentences=3")
	if systems := got.Sets[0].Systems; systems[0].Sentences != 1.5 || systems[1].Sentences != 3 {
		t.Errorf("the summaries have %v and %v sentences, want 1.5 and 3", systems[0].Sentences, systems[1].Sentences)
	}
}

func TestSweepWritesATableAndAHeatMap(t *testing.T) {
	path := filepath.Join(t.TempDir(), "grid.svg")
	out, errors, _ := piped(t, madeUpCases, "sweep", "-", "--step", "0.5", "--max-a", "0.5", "--format", "markdown", "--heatmap", path)
	svg, _ := os.ReadFile(path)
	if !strings.Contains(out, "| 0 | 0.5 | 1 |\n") || strings.Count(string(svg), "<title>a = ") != 4*2*3 {
		t.Errorf("%s%s%s", out, errors, svg)
	}
}

func TestScoringCommandsRefuseClearly(t *testing.T) {
	set := filepath.Join(t.TempDir(), "set.jsonl")
	if err := os.WriteFile(set, []byte(madeUpCases), 0o600); err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		input, args, want string
		status            int
	}{
		{"", "score -", "is empty", exitFailure},
		{"\n" + `{"summary": "a"}`, "score -", `line 2: there are no "references"`, exitFailure},
		{"", "score SET", "use chorus eval", exitFailure},
		{`{"summary": "a", "references": ["a"]}`, "score - --measures pyramid", "line 1: the pyramid score needs", exitFailure},
		{"", "score - --measures meteor", "unknown measure", exitUsage},
		{"", "eval SET --method lead,best", "--method must be one of", exitUsage},
		{"", "eval SET --method lead:speed=2", "--speed is not a flag", exitUsage},
		{"", "eval SET --method lead:words=many", "in --method lead:words=many", exitUsage},
		{"", "eval SET --reference-length words --words 5", "leave out", exitUsage},
		{"", "eval SET --summaries SET", "would overwrite the input", exitUsage},
		{"", "eval SET --format csv", "not csv", exitUsage},
		{"", "sweep SET --step 0", "make no grid", exitUsage},
		{"", "sweep SET --method lead", "a sweep sets the method", exitUsage},
	} {
		args := strings.Fields(c.args)
		for i := range args {
			args[i] = strings.ReplaceAll(args[i], "SET", set)
		}
		if out, errors, status := piped(t, c.input, args...); out != "" || status != c.status || !strings.Contains(errors, c.want) {
			t.Errorf("%s: status %d, %q, %q; want status %d and %q", c.args, status, out, errors, c.status, c.want)
		}
	}
}
