package value

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"github.com/chorus/chorus"
	"github.com/chorus/chorus/internal/groupname"
	"github.com/chorus/chorus/internal/lang"
	"github.com/chorus/chorus/internal/phrase"
)

func ratingList(name string) lang.List { return lang.List{Subject: "ratings", Name: name} }

var (
	isYes     = lang.Set(ratingList("yes").Phrases)
	isNo      = lang.Set(ratingList("no").Phrases)
	isUnrated = lang.Set(ratingList("unrated").Phrases)
	isWorst   = lang.Set(ratingList("worst").Phrases)
	isBest    = lang.Set(ratingList("best").Phrases)
)

// wordScales are the usual names of the steps from 1 to 5.
var wordScales = sync.OnceValue(func() (scales []RatingWords) {
	for _, line := range lang.All(ratingList("scales").Lines) {
		scale := RatingWords{}
		for i, step := range strings.Split(line, ", ") {
			for word := range strings.SplitSeq(step, "|") {
				scale[word] = i + 1
			}
		}
		scales = append(scales, scale)
	}
	return scales
})

// stepOf returns a folded word's mean step on the scales that have it, or 0.
func stepOf(word string) float64 {
	switch {
	case isWorst(word):
		return 1
	case isBest(word):
		return 5
	}
	sum, count := 0, 0
	for _, scale := range wordScales() {
		if step := scale[word]; step > 0 {
			sum, count = sum+step, count+1
		}
	}
	return float64(sum) / float64(max(1, count))
}

// Verdict reads a folded word such as "yes" or "false".
func Verdict(word string) (yes, ok bool) {
	yes = word == "1" || isYes(word)
	return yes, yes || word == "0" || isNo(word)
}

// RatingWords gives the number of each word that a column rates with, in lower case.
type RatingWords map[string]int

// noRating is the number of a word such as "unoffered".
const noRating = -1

// Numbered returns a cell with its number in place of its word.
func (w RatingWords) Numbered(cell string) string {
	if w != nil {
		if step, found := w[groupname.Fold(cell)]; step == noRating {
			return ""
		} else if found {
			return strconv.Itoa(step)
		}
	}
	return cell
}

// String lists the words from the worst up, as in "poor = 2, good = 4".
func (w RatingWords) String() string {
	var pairs []string
	for _, word := range slices.SortedFunc(maps.Keys(w), func(a, b string) int { return cmp.Or(w[a]-w[b], strings.Compare(a, b)) }) {
		if w[word] != noRating {
			pairs = append(pairs, fmt.Sprintf("%s = %d", word, w[word]))
		}
	}
	return strings.Join(pairs, ", ")
}

// NumberWords numbers a column's folded words, given how often each occurs: as
// verdicts of 0 and 1, or else as all the scales that hold them agree. It
// returns nil if more than so many strays are no ratings.
func NumberWords(counts map[string]int, strays int) (RatingWords, chorus.Scale, error) {
	verdicts, unrated := RatingWords{}, RatingWords{}
	var steps []string
	notVerdicts, notSteps := 0, 0
	for _, word := range slices.Sorted(maps.Keys(counts)) {
		if isUnrated(word) {
			unrated[word] = noRating
			continue
		}
		if yes, ok := Verdict(word); !ok {
			notVerdicts += counts[word]
		} else if verdicts[word] = 0; yes {
			verdicts[word] = 1
		}
		if stepOf(word) > 0 {
			steps = append(steps, word)
		} else {
			notSteps += counts[word]
		}
	}
	words, scale := verdicts, chorus.Scale{Max: 1}
	switch {
	case len(verdicts) > 0 && notVerdicts <= min(strays, notSteps):
	case len(steps) == 0 || notSteps > strays:
		return nil, chorus.Scale{}, nil
	default:
		if words, scale = agreedSteps(steps), fiveStars; words == nil {
			return nil, chorus.Scale{}, fmt.Errorf(`its words (%s) do not tell which scale they are on; put a number before each, as in "4 - Good"`, phrase.QuoteAll(steps, ", "))
		}
	}
	maps.Copy(words, unrated)
	return words, scale, nil
}

// agreedSteps returns the numbers on which all the scales that hold the words agree, or nil.
func agreedSteps(words []string) (agreed RatingWords) {
	for _, scale := range wordScales() {
		steps := maps.Clone(scale)
		maps.DeleteFunc(steps, func(word string, _ int) bool { return !slices.Contains(words, word) })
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

var isJudgement = lang.Set(ratingList("judgements").Words)

// Judges reports whether a folded heading has a word such as "great" or "disappointed".
func Judges(heading string) bool {
	return slices.ContainsFunc(strings.FieldsFunc(heading, func(r rune) bool { return !unicode.IsLetter(r) }), func(word string) bool { return stepOf(word) > 0 || isJudgement(word) })
}
