package value

import (
	"iter"
	"math"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/chorus/chorus/internal/groupname"
	"github.com/chorus/chorus/internal/lang"
)

const (
	highestRating = 100
	// labelMarks set a label off from its number.
	labelMarks = "-–=:() "
)

// ratingPhrases are the words around a rating's number, the longest first.
var ratingPhrases = sync.OnceValue(func() (words struct{ before, stars, outOf, numbers []string }) {
	longestFirst := func(read func(lang.Code) iter.Seq[string]) (all []string) {
		for _, entry := range lang.All(read) {
			all = append(all, entry)
		}
		slices.SortStableFunc(all, func(a, b string) int { return len(b) - len(a) })
		return all
	}
	words.before, words.stars, words.outOf = longestFirst(ratingList("before").Words), longestFirst(ratingList("stars").Words), longestFirst(ratingList("out of").Phrases)
	words.numbers = slices.Collect(ratingList("numbers").Words("en"))
	return words
})

// ParseRating reads "4", "4,5", "8/10", "4.0 out of 5 stars", "Rated 4 stars",
// "5 - Excellent", "FIVE" or "★★★★☆". top is the best rating, if it is stated.
func ParseRating(s string) (rating, top float64, ok bool) {
	if len(s) == 1 && isDigit(s[0]) {
		return float64(s[0] - '0'), 0, true
	}
	if s == "" || len(s) > 48 {
		return 0, 0, false
	}
	if s = narrowDigits(s); s[0] >= 0xe0 {
		return countStars(s)
	}
	for _, lead := range ratingPhrases().before {
		if len(s) > len(lead) && s[len(lead)] == ' ' && strings.EqualFold(s[:len(lead)], lead) {
			s = s[len(lead)+1:]
		}
	}
	rating, rest, ok := cutNumberOrWord(strings.TrimPrefix(s, "'"))
	if !ok {
		rating, ok = afterLabel(s)
		return rating, 0, ok
	}
	if math.Abs(rating) > highestRating && !isUnratedCode(rating) {
		return 0, 0, false
	}
	if rest == "" {
		return rating, 0, true
	}
	rest = cutStars(strings.ToLower(rest))
	if rest == "%" {
		return rating, highestRating, 0 <= rating && rating <= highestRating
	}
	for _, link := range ratingPhrases().outOf {
		if after, found := strings.CutPrefix(rest, link); found {
			top, after, ok = cutNumberOrWord(strings.TrimSpace(after))
			return rating, top, ok && cutStars(after) == "" && 0 <= rating && rating <= top && top <= highestRating
		}
	}
	// A survey's label, as in "5 - Excellent" or "1 (poor)".
	label := strings.TrimLeft(rest, labelMarks)
	return rating, 0, rest == "" || label != rest && label != "" && !strings.ContainsFunc(label, unicode.IsDigit)
}

// afterLabel reads "Extremely likely - 10" or "Very satisfied (1)". Only a known label will do, since "Kindle (8)" is no rating.
func afterLabel(s string) (rating float64, ok bool) {
	if s = strings.TrimSuffix(s, ")"); s == "" || !isDigit(s[len(s)-1]) || !strings.Contains(s, " ") {
		return 0, false
	}
	label := strings.TrimRight(s, "0123456789")
	if word := strings.TrimRight(label, labelMarks); len(label)-len(word) < 2 || stepOf(groupname.Fold(word)) == 0 {
		return 0, false
	}
	rating, ok = ParseNumber(s[len(label):])
	return rating, ok && rating <= highestRating
}

// cutStars removes a leading word for stars, and the space around it.
func cutStars(s string) string {
	s = strings.TrimSpace(s)
	for _, unit := range ratingPhrases().stars {
		if rest, found := strings.CutPrefix(s, unit); found {
			return strings.TrimSpace(rest)
		}
	}
	return s
}

func cutNumberOrWord(s string) (number float64, rest string, ok bool) {
	if number, rest, ok = cutNumber(s); ok {
		return number, rest, true
	}
	for i, word := range ratingPhrases().numbers {
		if len(s) >= len(word) && s[0]|0x20 == word[0] && strings.EqualFold(s[:len(word)], word) {
			return float64(i + 1), s[len(word):], true
		}
	}
	return 0, s, false
}

func countStars(s string) (rating, top float64, ok bool) {
	hollow := 0.0
	for _, r := range s {
		switch r {
		case '★', '⭐':
			rating++
		case '☆':
			hollow++
		case '½':
			rating, hollow = rating+0.5, hollow+0.5
		case '\ufe0f', ' ':
		default:
			return 0, 0, false
		}
	}
	if hollow >= 1 {
		top = rating + hollow
	}
	return rating, top, rating+hollow > 0
}
