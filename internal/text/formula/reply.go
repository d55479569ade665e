package formula

import (
	"iter"
	"slices"
	"strings"
	"sync"

	"github.com/chorus/chorus/internal/lang"
)

// A pattern is what follows the first word of an owner's phrase.
type pattern struct {
	steps []step
	label bool
}

// A step is one of some words, or else a gap of up to so many.
type step struct {
	words []string
	gap   int
}

const longestGap = 4

// replyPatterns holds the patterns of all languages by their first word.
var replyPatterns = sync.OnceValue(func() map[string][]pattern {
	patterns := map[string][]pattern{}
	for _, name := range []string{"reply phrases", "reply labels"} {
		for _, entry := range lang.All(lang.List{Subject: "asides", Name: name}.Phrases) {
			var steps []step
			for word := range strings.FieldsSeq(entry) {
				switch letters := []rune(word); {
				case word == "*":
					steps = append(steps, step{gap: longestGap})
				case word == "?":
					steps = append(steps, step{gap: 1})
				case lang.IsUnspaced(letters[0]) && !lang.IsKatakana(letters[0]):
					for at := range len(letters) - 1 {
						steps = append(steps, step{words: []string{string(letters[at : at+2])}})
					}
				default:
					steps = append(steps, step{words: strings.Split(word, "|")})
				}
			}
			for _, first := range steps[0].words {
				patterns[first] = append(patterns[first], pattern{steps[1:], name == "reply labels"})
			}
		}
	}
	return patterns
})

// OpensReplyPhrase reports the first word of any of an owner's phrases and labels.
func OpensReplyPhrase(word string) bool { return replyPatterns()[word] != nil }

// ReplyPhrases yields the length of each owner's phrase that tokens start with, and whether it is a label.
func ReplyPhrases(tokens []int32, textOf func(int32) string) iter.Seq2[int, bool] {
	return func(yield func(int, bool) bool) {
		for _, p := range replyPatterns()[textOf(tokens[0])] {
			if length := match(p.steps, tokens[1:], textOf); length >= 0 && !yield(1+length, p.label) {
				return
			}
		}
	}
}

// match returns how many of tokens the steps cover, or -1.
func match(steps []step, tokens []int32, textOf func(int32) string) int {
	if len(steps) == 0 {
		return 0
	}
	first, last := 1, 1
	if steps[0].gap > 0 {
		first, last = 0, steps[0].gap
	} else if len(tokens) == 0 || !slices.Contains(steps[0].words, textOf(tokens[0])) {
		return -1
	}
	for passed := first; passed <= min(last, len(tokens)); passed++ {
		if length := match(steps[1:], tokens[passed:], textOf); length >= 0 {
			return passed + length
		}
	}
	return -1
}
