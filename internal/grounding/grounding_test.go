package grounding

import (
	"slices"
	"testing"

	"github.com/chorus/chorus/internal/text"
)

func TestSupport(t *testing.T) {
	analyze := func(texts ...string) *text.Corpus {
		corpus, err := text.NewAnalyzer().Analyze(t.Context(), texts, 1)
		if err != nil {
			t.Fatal(err)
		}
		return corpus
	}
	checker := NewChecker(analyze(
		"The battery lasts 10 days on one charge.",
		"The screen is sharp and bright.",
		"The leather travel case with the magnetic clasp isn't waterproof.",
		"What a bright screen!",
		"The speaker is loud.",
	), []int{0, 1, 2, 3})
	for claim, want := range map[string][]int{
		"The battery lasted 10 days.":                                    {0},
		"It has a bright screen.":                                        {1, 3},
		"The battery lasts for days and the screen is sharp.":            {0, 1},
		"The leather case is not waterproof.":                            {2},
		"The leather travel case with the magnetic clasp is waterproof.": nil,
		"The screen is not bright.":                                      nil,
		"The battery lasts 20 days on one charge.":                       nil,
		"The battery is bright.":                                         nil,
		"The screen won an award in Berlin.":                             nil,
		"The speaker is loud.":                                           nil, // it was not read
		"It is what it is.":                                              nil,
	} {
		if got := checker.Support(analyze(claim), 0, func(int) bool { return true }); !slices.Equal(got, want) {
			t.Errorf("%q is supported by %v, want %v", claim, got, want)
		}
	}
}
