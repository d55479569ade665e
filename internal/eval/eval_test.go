package eval

import (
	"bytes"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/chorus/chorus"
	"github.com/chorus/chorus/metric"
)

func near(a, b float64) bool { return math.Abs(a-b) < 1e-9 }

// writeFiles returns the folder that it writes them in.
func writeFiles(t *testing.T, files map[string]string) string {
	t.Helper()
	folder := t.TempDir()
	for name, content := range files {
		path := filepath.Join(folder, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return folder
}

func TestReadSetKnowsEachLayout(t *testing.T) {
	folder := writeFiles(t, map[string]string{
		"ours.jsonl": "\ufeff" + `{"id": 1234567, "documents": ["A.", "B."], "references": "C.", "ratings": [5, null]}` + "\r\n\n",
		"ids.jsonl": `{"id": "caf\u00e9 \"A\"", "documents": "A.", "references": "B."}
			{"id": null, "documents": "A.", "references": "B."}`,
		"dialogsum.jsonl": `{"fname": "dev_0", "dialogue": "#Person1#: Hi.", "summary": "A greeting.", "topic": "x"}
			{"fname": "test_0", "dialogue": "#Person1#: Bye.", "summary1": "One.", "summary2": "Two.", "summary3": "Three."}`,
		"tifu.json": `{"id": "a1", "selftext": "I fell. tl;dr ouch", "selftext_without_tldr": "I fell.", "tldr": "ouch"}
			{"id": "a2", "selftext_without_tldr": "No summary.", "tldr": null}`,
		"wikihowAll.csv": "headline,title,text\n\"\nBoil water.,\nAdd tea.\",How to Brew,\" Use a pot.;\n, Wait.\"\nCut short\n\"Step.\",No Text,\n",
		"wikihowSep.csv": "overview,headline,text,sectionLabel,title\nOn tea.,Boil water.,Use a pot.,Steps,How to Brew\n",

		"opinosis/topics/tea.txt.data":           " It cost \xa35 .\r\n Hot .\r\n",
		"opinosis/summaries-gold/tea/tea.1.gold": "Cheap.\r\nHot.\r\n",
		"opinosis/summaries-gold/tea/tea.2.gold": "Good.",
	})
	for name, want := range map[string]string{
		"ours.jsonl":      `1234567 ["A." "B."] ["C."]; 0 skipped`,
		"ids.jsonl":       `café "A" ["A."] ["B."]; 2 ["A."] ["B."]; 0 skipped`,
		"dialogsum.jsonl": `dev_0 ["#Person1#: Hi."] ["A greeting."]; test_0 ["#Person1#: Bye."] ["One." "Two." "Three."]; 0 skipped`,
		"tifu.json":       `a1 ["I fell."] ["ouch"]; 1 skipped`,
		"wikihowAll.csv":  `How to Brew [" Use a pot.\n Wait."] ["Boil water.\nAdd tea."]; 2 skipped`,
		"wikihowSep.csv":  `How to Brew ["Use a pot."] ["Boil water."]; 0 skipped`,
		"opinosis":        `tea ["It cost £5 ." " Hot ."] ["Cheap.\nHot." "Good."]; 0 skipped`,
	} {
		set, err := ReadSet(filepath.Join(folder, name), nil)
		if err != nil {
			t.Fatal(err)
		}
		var got strings.Builder
		for _, c := range set.Cases {
			fmt.Fprintf(&got, "%s %q %q; ", c.ID, c.texts(), c.References)
		}
		if fmt.Fprintf(&got, "%d skipped", set.Skipped); got.String() != want {
			t.Errorf("%s:\n got %s\nwant %s", name, &got, want)
		}
	}
}

func TestReadSetSaysWhatIsWrongAndWhere(t *testing.T) {
	const good = `{"documents": ["A."], "references": ["B."]}` + "\n"
	for content, want := range map[string]string{
		"":                             "has no case",
		good + `{"documents": ["A."]}`: `line 2: "documents" or "references" is missing`,
		good + "\n" + good[:20]:        "line 3: each line must be one JSON object",
		`["A."]`:                       "line 1: each line must be one JSON object",
		`{"documents": [1]}`:           `line 1: "documents/0" holds the wrong kind of value`,
		`{"documents": ["A."], "references": ["B."], "ratings": [1, 2]}`: "2 ratings for 1 documents",
	} {
		if _, err := ReadSet("-", strings.NewReader(content)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", content, err, want)
		}
	}
}

// madeUpSet has n cases, in each of which the third sentence is the reference.
func madeUpSet(n int) *Set {
	set, random := &Set{Name: "made-up"}, rand.New(rand.NewPCG(1, 1))
	words := strings.Fields("battery screen price cable sound great poor lasts breaks charger bright loud cheap the is very")
	for i := range n {
		sentences := make([]string, 4+3*i)
		for j := range sentences {
			random.Shuffle(len(words), func(a, b int) { words[a], words[b] = words[b], words[a] })
			sentences[j] = "Our " + strings.Join(words[:5], " ") + "."
		}
		set.add(fmt.Sprint(i), []string{strings.Join(sentences, " ")}, sentences[2])
	}
	return set
}

func compare(t *testing.T, set *Set, protocol Protocol, opts chorus.Options, methods ...string) *Comparison {
	t.Helper()
	var systems []System
	for _, opts.Method = range methods {
		systems = append(systems, System{opts.Method, opts})
	}
	comparison, err := Compare(t.Context(), set, systems, protocol)
	if err != nil {
		t.Fatal(err)
	}
	return comparison
}

func TestTheOracleFindsAReferenceThatIsInTheText(t *testing.T) {
	for _, c := range []struct {
		protocol Protocol
		opts     chorus.Options
	}{
		{Protocol{ReferenceLength: Sentences}, chorus.Options{}},
		{Protocol{ReferenceLength: Words}, chorus.Options{}},
		{Protocol{}, chorus.Options{Words: 40}},
		{Protocol{}, chorus.Options{Words: 2}},
	} {
		oracle := compare(t, madeUpSet(5), c.protocol, c.opts, Oracle).Systems[0]
		if got := oracle.Scores[metric.Rouge2]; got.Low.F1 != 1 || oracle.Words != 6 || oracle.Sentences != 1 {
			t.Errorf("%+v: got %+v", c, oracle)
		}
	}
}

func TestComparisonIsPairedAndBrokenDown(t *testing.T) {
	c := compare(t, madeUpSet(20), Protocol{}, chorus.Options{Sentences: 3}, "lead", "lead", "random")
	lead, again, random := c.Systems[0], c.Systems[1], c.Systems[2]
	if got := lead.Scores[metric.Rouge1]; !near(got.Recall, 1) || !near(got.Precision, 1./3) || lead.Words != 18 || c.ReferenceWords != 6 {
		t.Errorf("the first three sentences: %+v", lead)
	}
	if got := again.Difference[metric.Rouge2]; got != (Estimate{}) {
		t.Errorf("a system differs from itself by %+v", got)
	}
	if got := random.Difference[metric.Rouge2]; !near(got.F1, random.Scores[metric.Rouge2].F1-lead.Scores[metric.Rouge2].F1) || got.High.F1 >= 0 {
		t.Errorf("random less lead = %+v", got)
	}
	// The documents have 4, 7, ... 61 sentences.
	if c.Classify(); len(c.Classes) != 2 || c.Classes[0].Cases != 16 || c.Classes[1].Cases != 4 {
		t.Errorf("classes: %+v", c.Classes)
	}
}

func TestOrderAndWorkersDoNotChangeAComparison(t *testing.T) {
	set := madeUpSet(12)
	want := compare(t, set, Protocol{Scoring: metric.Options{Workers: 1}}, chorus.Options{}, "textrank", "random")
	slices.Reverse(set.Cases)
	got := compare(t, set, Protocol{Scoring: metric.Options{Workers: 4}}, chorus.Options{}, "textrank", "random")
	if !reflect.DeepEqual(got.Standings, want.Standings) {
		t.Errorf("got %+v\nwant %+v", got.Standings, want.Standings)
	}
}

func TestWrittenSummariesScoreTheSame(t *testing.T) {
	c := compare(t, madeUpSet(6), Protocol{}, chorus.Options{Sentences: 2}, "textrank", "random")
	var lines bytes.Buffer
	if err := c.WriteSummaries(&lines); err != nil {
		t.Fatal(err)
	}
	given, err := ReadGiven("-", lines.Bytes())
	if err != nil {
		t.Fatal(err)
	}
	scores, err := given.Score(t.Context(), metric.Options{})
	if err != nil || len(scores.bySystem) != 2 {
		t.Fatal(scores, err)
	}
	for _, outcome := range c.Systems {
		for _, result := range scores.bySystem[outcome.Method] {
			if want := outcome.Scores[result.Measure]; !near(result.F1, want.F1) {
				t.Errorf("%s %s = %v, want %v", outcome.Method, result.Measure, result.F1, want.F1)
			}
		}
	}
}

func TestBootstrapAgreesWithTheNormalInterval(t *testing.T) {
	// Half ones and half zeros: the standard error of the mean is 0.5/√400.
	scores, cases := make([]metric.Score, 400), make([]int, 400)
	for i := range scores {
		scores[i].Recall, cases[i] = float64(i%2), i
	}
	got := resample([][]metric.Score{scores}, cases, 0, 2)[0].estimate()
	const margin = 1.96 * 0.025
	if got.Recall != 0.5 || math.Abs(got.Low.Recall-(0.5-margin)) > 0.005 || math.Abs(got.High.Recall-(0.5+margin)) > 0.005 {
		t.Errorf("got %+v", got)
	}
}
