//go:build slow

package metric

import (
	"bytes"
	"cmp"
	"encoding/json"
	"maps"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const dataFolder = "../../shared/data/eval"

// python runs one job of testdata/reference.py.
func python[Out any](t *testing.T, job string, input any) (output Out) {
	t.Helper()
	encoded, err := json.Marshal(input)
	if err != nil {
		t.Fatal(err)
	}
	command := exec.CommandContext(t.Context(), cmp.Or(os.Getenv("CHORUS_PYTHON"), "python3"), "testdata/reference.py", job)
	command.Stdin, command.Stderr = bytes.NewReader(encoded), t.Output()
	printed, err := command.Output()
	if err == nil {
		err = json.Unmarshal(printed, &output)
	}
	if err != nil {
		t.Fatal(err)
	}
	return output
}

// realCases sets the start of a document beside its references, for up to
// perFile cases of each evaluation set.
func realCases(t *testing.T, perFile int) (cases []Case) {
	files, _ := filepath.Glob(dataFolder + "/*.jsonl")
	if len(files) == 0 {
		t.Skip("no evaluation sets in", dataFolder)
	}
	for _, file := range files {
		content, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		lines := slices.Collect(bytes.Lines(content))
		for _, line := range lines[:min(perFile, len(lines))] {
			var c struct{ Documents, References []string }
			if err := json.Unmarshal(line, &c); err != nil {
				t.Fatal(err)
			}
			text := []rune(strings.ReplaceAll(strings.Join(c.Documents, "\n"), "! ", "!\n"))
			cases = append(cases, Case{Summary: string(text[:min(len(text), 500)]), References: c.References})
		}
	}
	return cases
}

// awkwardCases are made of few words, so that subsequences tie, and of the
// characters on which tokenizers differ.
func awkwardCases() (cases []Case) {
	pieces := strings.Split("the |The |cats |cat |ran |running |a |b |a |b |\n|\n|. |.|,|, |-|-\n|3|4.5|1,0|café |CAFÉ |don’t |don't "+
		"|😀|\u0130|\u212a|ß|ﬁ|µ|²|\u00a0|\x1c|\r\n|\t|&amp;|&lt;|&amp;gt;|<skipped>|_|$|(|\"|“|…|e\u0301|ｘ|𝐚", "|")
	random := rand.New(rand.NewPCG(1, 2))
	text := func() (text string) {
		for range random.IntN(1 + random.IntN(150)) {
			text += pieces[random.IntN(len(pieces))]
		}
		return text
	}
	for range 600 {
		cases = append(cases, Case{Summary: text(), References: []string{text(), text(), text()}[random.IntN(3):]})
	}
	return cases
}

func onBothKinds(t *testing.T, perFile int, check func(*testing.T, []Case)) {
	t.Parallel()
	t.Run("made up", func(t *testing.T) { check(t, awkwardCases()) })
	t.Run("real", func(t *testing.T) { check(t, realCases(t, perFile)) })
}

func agrees(job string, measures ...Measure) func(*testing.T, []Case) {
	return func(t *testing.T, cases []Case) {
		want, pairs, worst := python[[][][3]float64](t, job, cases), 0, 0.0
		results := mustEvaluate(t, cases, measures...)
		for i, c := range cases {
			pairs += len(c.References)
			for m, result := range results {
				got, w := result.Cases[i], want[i][m]
				gap := max(math.Abs(got.Precision-w[0]), math.Abs(got.Recall-w[1]), math.Abs(got.F1-w[2]))
				if worst = max(worst, gap); !(gap < 1e-6) {
					t.Fatalf("%s of %+q = %v, want %v", result.Measure, append(c.References, c.Summary), got, w)
				}
			}
		}
		t.Logf("%d pairs, largest difference %.1g", pairs, worst)
	}
}

func TestAgreesWithRougeScore(t *testing.T) {
	onBothKinds(t, 700, agrees("rouge", Rouge1, Rouge2, "rouge3", RougeL, RougeLsum))
}

func TestAgreesWithTheScorerOfGETS(t *testing.T) {
	onBothKinds(t, 100, agrees("gets", GETS1, GETS2, GETSL, GETSCounted1, GETSCounted2))
}

func TestAgreesWithSacreBLEU(t *testing.T) {
	onBothKinds(t, 300, func(t *testing.T, cases []Case) {
		want, result := python[[]float64](t, "bleu", cases), mustEvaluate(t, cases, BLEU)[0]
		for i, got := range append(result.Cases, result.Score) {
			if !near(got.F1, want[i]) {
				t.Fatalf("BLEU %d of %d = %v, want %v", i, len(cases), got.F1, want[i])
			}
		}
		t.Logf("%d cases", len(cases))
	})
}

func TestVectorMeasuresAgreeWithNumPy(t *testing.T) {
	onBothKinds(t, 50, func(t *testing.T, cases []Case) {
		for i := range cases {
			cases[i].References = cases[i].References[:1]
		}
		want := python[[][]*float64](t, "vectors", cases)
		for m, result := range mustEvaluate(t, cases, Cosine, UnitOverlap, LSA) {
			for i, got := range result.Cases {
				if w := want[i][m]; w != nil && !(math.Abs(got.F1-*w) < 1e-6) {
					t.Fatalf("%s of case %d = %v, want %v", result.Measure, i, got.F1, *w)
				}
			}
		}
	})
}

func TestStemsAgreeWithNLTK(t *testing.T) {
	t.Parallel()
	check := func(t *testing.T, words []string) {
		for i, want := range python[[]string](t, "stems", words) {
			if got := porter(words[i]); got != want {
				t.Errorf("porter(%q) = %q, want %q", words[i], got, want)
			}
		}
		t.Logf("%d words", len(words))
	}
	t.Run("made up", func(t *testing.T) {
		endings := append(strings.Fields("s ies sses ied eed ed ing y yy e ll alli ally logi logy sion tion"), lastSuffixes...)
		for _, rule := range slices.Concat(doubleSuffixes, singleSuffixes) {
			endings = append(endings, rule.from)
		}
		var words []string
		for stem := range strings.FieldsSeq("a b y ay by us ow hop fizz 19 tree oat sky control gener") {
			for _, first := range endings {
				for _, second := range append(endings, "") {
					words = append(words, stem+first+second)
				}
			}
		}
		check(t, slices.DeleteFunc(words, func(word string) bool { return len(word) < 4 }))
	})
	t.Run("real", func(t *testing.T) {
		var s Scorer
		for _, c := range realCases(t, math.MaxInt) {
			s.Tokenize(c.Summary + " " + strings.Join(c.References, " "))
		}
		check(t, slices.DeleteFunc(slices.Sorted(maps.Keys(s.spellings)), func(word string) bool { return len(word) < 4 }))
	})
}
