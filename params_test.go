package chorus_test

import (
	"errors"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/chorus/chorus"
)

func lampReviews() (documents []chorus.Document) {
	for _, text := range []string{
		"The lamp is bright and the cord is long.", "I recieved a bright lamp.", "The batery lasts for weeks.", "The cord frayed.",
		"The lamp is bright, and the battery lasts.", "We received two lamps with cords.", "Shipping took weeks.", "The children love the lamp.",
		"My child likes the long cord.",
	} {
		documents = append(documents, chorus.Document{Text: text})
	}
	return documents
}

func lampSummary(t *testing.T, opts chorus.Options) []chorus.Sentence {
	t.Helper()
	report, err := chorus.Summarize(t.Context(), lampReviews(), opts)
	if err != nil {
		t.Fatal(err)
	}
	return report.Groups[0].Sentences
}

func TestEachParameterReachesItsMethod(t *testing.T) {
	for _, opts := range []chorus.Options{
		{Method: "textrank", Damping: 0.5}, {Method: "hits", Tolerance: 0.5}, {Method: "lexrank", Threshold: 0.1},
		{Method: "gets", Alpha: new(0.0)}, {Method: "gets-cluster", Beta: new(0.0)}, {Method: "lead", BlockNgrams: 1},
		{Method: "degree", Terms: "lemmas"}, {Method: "degree", Spelling: true}, {Method: "textrank", Similarity: "synset-path"},
	} {
		if reflect.DeepEqual(lampSummary(t, opts), lampSummary(t, chorus.Options{Method: opts.Method})) {
			t.Errorf("%+v changes nothing", opts)
		}
	}
}

func TestParametersOutOfRangeAreNamed(t *testing.T) {
	for option, opts := range map[string]chorus.Options{
		"damping": {Damping: 1}, "tolerance": {Tolerance: -1}, "threshold": {Threshold: math.NaN()}, "alpha": {Alpha: new(1.5)},
		"beta": {Beta: new(-0.1)}, "block_ngrams": {BlockNgrams: -1}, "terms": {Terms: "roots"},
	} {
		_, err := chorus.New(opts)
		if problem, ok := errors.AsType[*chorus.OptionError](err); !ok || problem.Option != option {
			t.Errorf("a bad %s gave %v", option, err)
		}
	}
}

func TestGETSClusterPrintsInSourceOrder(t *testing.T) {
	summary := lampSummary(t, chorus.Options{Method: "gets-cluster", Sentences: 6})
	if len(summary) != 6 || !slices.IsSortedFunc(summary, func(a, b chorus.Sentence) int { return a.Row - b.Row }) {
		t.Errorf("got %+v", summary)
	}
}

func TestPairwise(t *testing.T) {
	summarizer, err := chorus.New(chorus.Options{Similarity: "jaccard"})
	if err != nil {
		t.Fatal(err)
	}
	matrix, err := summarizer.Pairwise(t.Context(), []chorus.Document{{Text: "The lamp is bright. The cord frayed."}, {Text: "A lamp with a thin cord."}})
	if want := [][]float32{{0, 0, 0.25}, {0, 0, 0.25}, {0.25, 0.25, 0}}; err != nil || !reflect.DeepEqual(matrix.Weights, want) || matrix.Sentences[2].Row != 2 {
		t.Errorf("got %+v, %v; want %v", matrix, err, want)
	}
	for want, documents := range map[string][]chorus.Document{
		"one group":    {{Text: "Good.", Group: "lamp"}, {Text: "Bad.", Group: "cord"}},
		"at most 5000": slices.Repeat([]chorus.Document{{Text: "Good."}}, chorus.MaxPairwise+1),
	} {
		if _, err := summarizer.Pairwise(t.Context(), documents); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want a refusal that says %q", err, want)
		}
	}
}
