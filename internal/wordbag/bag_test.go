package wordbag

import (
	"slices"
	"testing"

	"github.com/chorus/chorus/internal/text"
)

func analyze(t *testing.T, texts ...string) *text.Corpus {
	t.Helper()
	corpus, err := text.NewAnalyzer().Analyze(t.Context(), texts, 1)
	if err != nil {
		t.Fatal(err)
	}
	return corpus
}

func TestBagStemsAndCounts(t *testing.T) {
	bag := New(analyze(t, "The batteries, the battery and a screen.", "Las baterías son de la batería"), Stems)
	_, counts := bag.Row(0)
	if !slices.Equal(bag.Names, []string{"batteri", "screen", "bat"}) || !slices.Equal(counts, []uint16{2, 1}) {
		t.Errorf("names %q, counts %v", bag.Names, counts)
	}
}

func TestTermsAreNumberedByFirstUse(t *testing.T) {
	termOf, terms := ByStem.Terms(analyze(t, "The batteries, the battery and a screen."))
	if want := []int32{0, 1, -1, 1, 2, 3, 4}; !slices.Equal(termOf, want) || terms != 5 {
		t.Errorf("%d terms %v, want 5 terms %v", terms, termOf, want)
	}
}

func TestTermsThatShareAHashStayApart(t *testing.T) {
	names := []string{"a", "b", "a", "c", "b"}
	termOf, _ := number(slices.Repeat([]uint32{7}, len(names)), func(a, b int) bool { return names[a] == names[b] })
	if want := []int32{0, 1, 0, 2, 1}; !slices.Equal(termOf, want) {
		t.Errorf("terms %v, want %v", termOf, want)
	}
}

func TestBagDoesNotDependOnWorkers(t *testing.T) {
	corpus := analyze(t, "The lid, the lids and a screen. It is.", "", "So it is. Batteries die. A screen, a lid.", "Good price, good lid.")
	alone := New(corpus, Stems)
	for corpus.Workers = 2; corpus.Workers < 9; corpus.Workers++ {
		shared := New(corpus, Stems)
		for sentence := range alone.Len() {
			terms, counts := shared.Row(sentence)
			if wantTerms, wantCounts := alone.Row(sentence); !slices.Equal(terms, wantTerms) || !slices.Equal(counts, wantCounts) {
				t.Errorf("%d workers, sentence %d: got %v %v, want %v %v", corpus.Workers, sentence, terms, counts, wantTerms, wantCounts)
			}
		}
	}
}
