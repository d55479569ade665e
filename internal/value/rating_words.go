package value

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/chorus/chorus/internal/groupname"
)

// wordScales are the usual names of the steps from 1 to 5. A word alone does
// not tell its number: "poor" is 1 in one and 2 in the rest.
var wordScales = [...][5]string{
	{"terrible", "poor", "average", "good|very good", "excellent"},
	{"very poor|awful|terrible", "poor|bad", "average|fair|ok|okay|neutral", "good", "excellent|great"},
	{"very poor|very bad", "poor|bad", "average|fair|ok|okay|neutral", "good", "very good"},
	{"poor", "fair", "good", "very good", "excellent"},
	{"bad", "poor", "average", "great", "excellent"},
	{"very dissatisfied|very unsatisfied", "dissatisfied|unsatisfied|somewhat dissatisfied", "neutral|neither satisfied nor dissatisfied", "satisfied|somewhat satisfied", "very satisfied"},
}

// stepOf returns a folded word's number on a scale, or 0.
func stepOf(word string, scale [5]string) int {
	return 1 + slices.IndexFunc(scale[:], func(step string) bool { return slices.Contains(strings.Split(step, "|"), word) })
}

// IsRatingWord reports whether a folded word is on any scale.
func IsRatingWord(word string) bool {
	return slices.ContainsFunc(wordScales[:], func(scale [5]string) bool { return stepOf(word, scale) > 0 })
}

// RatingWords gives the number of each word that a column rates with, in lower case.
type RatingWords map[string]int

// Numbered returns a cell with its number in place of its word.
func (w RatingWords) Numbered(cell string) string {
	if w != nil {
		if step := w[groupname.Fold(cell)]; step > 0 {
			return strconv.Itoa(step)
		}
	}
	return cell
}

// String lists the words from the worst up, as in "poor = 2, good = 4".
func (w RatingWords) String() string {
	words := slices.SortedFunc(maps.Keys(w), func(a, b string) int { return cmp.Or(w[a]-w[b], strings.Compare(a, b)) })
	for i, word := range words {
		words[i] = fmt.Sprintf("%s = %d", word, w[word])
	}
	return strings.Join(words, ", ")
}

// NumberWords returns the numbers on which all the scales that hold the words agree, or nil.
func NumberWords(words []string) (agreed RatingWords) {
	for _, scale := range wordScales {
		steps := RatingWords{}
		for _, word := range words {
			if step := stepOf(word, scale); step > 0 {
				steps[word] = step
			}
		}
		if len(steps) < len(words) {
			continue
		}
		if agreed != nil && !maps.Equal(agreed, steps) {
			return nil
		}
		agreed = steps
	}
	return agreed
}
