package method

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/chorus/chorus/internal/text"
)

// inputOf makes each text a document.
func inputOf(t *testing.T, budget Budget, texts ...string) *Input {
	t.Helper()
	corpus, err := text.NewAnalyzer().Analyze(t.Context(), texts, 1)
	if err != nil {
		t.Fatal(err)
	}
	return &Input{Corpus: corpus, Budget: budget, Workers: 1}
}

func runMethod(t *testing.T, name string, in *Input) Result {
	t.Helper()
	m, _ := Find(name)
	result, err := m.Run(t.Context(), in)
	if err != nil {
		t.Fatalf("%s: %v", name, err)
	}
	return result
}

// madeUpWords are their own stems. The first ten are nouns.
var madeUpWords = strings.Fields("screen cord lamp strap button box case speaker price sound bright loud cheap thin soft fast")

func madeUpSentences(r *rand.Rand, n int) []string {
	sentences := make([]string, n)
	for i := range sentences {
		words := []string{"The"}
		for range 1 + r.IntN(7) {
			if words = append(words, madeUpWords[r.IntN(len(madeUpWords))]); r.IntN(2) == 0 {
				words = append(words, "of")
			}
		}
		sentences[i] = strings.Join(words, " ") + " is it."
	}
	return sentences
}

var paperMethods = []string{"textrank", "lexrank", "hits", "degree", "gets", "gets-cluster", "shortest-path", "word-graph", "lsa", "luhn", "sumbasic", "kl", "lead", "random"}

func TestEveryMethodKeepsToItsBudget(t *testing.T) {
	varied := []string{
		"The screen is bright and the sound is loud.", "The screen is bright.", "the screen is BRIGHT!", "The cord is thin.",
		"It is what it is.", "The strap of the case is soft and thin.", "Cheap lamp.",
	}
	for _, c := range []struct {
		name   string
		budget Budget
		texts  []string
		want   int
	}{
		{"the default", Budget{}, varied, 5},
		{"a number", Budget{Sentences: 3}, varied, 3},
		{"more than exist", Budget{Sentences: 50}, varied, 6},
		{"a ratio", Budget{Ratio: 0.3}, varied, 2},
		{"a tiny ratio", Budget{Ratio: 0.001}, varied, 1},
		{"only one fits", Budget{Words: 3}, varied, 1},
		{"none fits", Budget{Words: 1}, varied, 1},
		{"one sentence", Budget{}, varied[:1], 1},
		{"identical sentences", Budget{}, slices.Repeat(varied[:1], 9), 1},
		{"only stop words", Budget{}, []string{"It is.", "So it was.", "Is it?"}, 3},
		{"no text", Budget{}, nil, 0},
	} {
		for _, name := range paperMethods {
			for _, similarity := range []string{"", Overlap, Cosine, Jaccard, Synset, SynsetPath} {
				in := inputOf(t, c.budget, c.texts...)
				in.Similarity = similarity
				result := runMethod(t, name, in)
				if len(result.Chosen) != c.want || len(in.different(slices.Values(result.Chosen), 99)) != c.want ||
					c.budget.Words == 3 && result.Chosen[0] != 6 {
					t.Errorf("%s, %s, %s: chose %v, want %d different ones", c.name, name, similarity, result.Chosen, c.want)
				}
				if len(result.Scores) != len(c.texts) || slices.ContainsFunc(result.Scores, func(x float64) bool { return !(0 <= x && x <= 1) }) {
					t.Errorf("%s, %s, %s: scores are %v", c.name, name, similarity, result.Scores)
				}
			}
		}
	}
}

func TestWordsAreACeilingAndOnlyAllowedSentencesAreChosen(t *testing.T) {
	for seed := range uint64(20) {
		for _, name := range paperMethods {
			r := rand.New(rand.NewPCG(seed, 0))
			in := inputOf(t, Budget{Words: 20 + r.IntN(40)}, madeUpSentences(r, 20)...)
			for i := range 20 {
				in.Allowed = append(in.Allowed, i%3 == 1)
			}
			words, chosen := 0, runMethod(t, name, in).Chosen
			for _, sentence := range chosen {
				words += len(strings.Fields(in.Corpus.Quote(sentence)))
			}
			if words == 0 || words > in.Budget.Words || slices.ContainsFunc(chosen, func(i int) bool { return i%3 != 1 }) {
				t.Errorf("%s, seed %d: chose %v, %d words of %d", name, seed, chosen, words, in.Budget.Words)
			}
		}
	}
}

func TestBlockingPassesOverSharedNgrams(t *testing.T) {
	for sentences, want := range map[int][]int{2: {0, 2}, 3: {0, 2, 1}} {
		in := inputOf(t, Budget{Sentences: sentences}, "The screen is bright.", "I think the screen is dim.", "The screen broke.")
		in.Params.BlockNgrams = 3
		if got := runMethod(t, "lead", in).Chosen; !slices.Equal(got, want) {
			t.Errorf("chose %v, want %v", got, want)
		}
	}
}

func TestSynsetsJoinSynonyms(t *testing.T) {
	for _, similarity := range []string{Synset, SynsetPath} {
		in := inputOf(t, Budget{Sentences: 1}, "It is so quiet.", "It is a car.", "It is an automobile for a child.", "It is for a kid.")
		in.Similarity = similarity
		if got := runMethod(t, "textrank", in).Chosen; got[0] != 2 {
			t.Errorf("%s: chose %v, want the sentence that means both others", similarity, got)
		}
	}
}

func TestALargeGroupIsShortlistedAndSaysSo(t *testing.T) {
	texts := slices.Repeat([]string{"The screen is bright."}, MaxPairwise)
	for i := range 10 {
		texts = append(texts, fmt.Sprintf("The %s is thin.", madeUpWords[i]))
	}
	for name, similarity := range map[string]string{"gets-cluster": "", "shortest-path": "", "textrank": SynsetPath} {
		in := inputOf(t, Budget{Sentences: 4}, texts...)
		in.Similarity = similarity
		if result := runMethod(t, name, in); len(result.Chosen) != 4 || !strings.Contains(result.Note, "the 11 most central") {
			t.Errorf("%s: chose %v with the note %q", name, result.Chosen, result.Note)
		}
	}
}

func TestGraphMethodsStopWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	for _, name := range paperMethods[:12] {
		m, _ := Find(name)
		if _, err := m.Run(ctx, inputOf(t, Budget{}, madeUpSentences(rand.New(rand.NewPCG(1, 0)), 20)...)); !errors.Is(err, context.Canceled) {
			t.Errorf("%s returned %v", name, err)
		}
	}
}
