package value

import (
	"strings"
	"unicode"
)

// ParseRating reads "4", "4,5", "8/10", "4.0 out of 5 stars", "Rated 4 stars",
// "5 - Excellent", "FIVE" or "★★★★☆". top is the best rating, if it is stated.
func ParseRating(s string) (rating, top float64, ok bool) {
	const highest = 100
	if len(s) == 1 && isDigit(s[0]) {
		return float64(s[0] - '0'), 0, true
	}
	if s == "" || len(s) > 48 {
		return 0, 0, false
	}
	if s = narrowDigits(s); s[0] >= 0xe0 {
		return countStars(s)
	}
	for _, lead := range []string{"rated ", "rating: ", "'"} {
		if len(s) > len(lead) && strings.EqualFold(s[:len(lead)], lead) {
			s = s[len(lead):]
		}
	}
	rating, rest, ok := cutNumberOrWord(s)
	if !ok || rating < -highest || rating > highest {
		return 0, 0, false
	}
	if rest == "" {
		return rating, 0, true
	}
	rest = cutStars(strings.ToLower(rest))
	if rest == "%" {
		return rating, highest, true
	}
	for _, link := range []string{"/", "out of", "of", "von", "sur", "su", "de", "van", "из"} {
		if after, found := strings.CutPrefix(rest, link); found {
			top, after, ok = cutNumberOrWord(strings.TrimSpace(after))
			return rating, top, ok && cutStars(after) == "" && 0 <= rating && rating <= top && top <= highest
		}
	}
	// A survey's label, as in "5 - Excellent" or "1 (poor)".
	label := strings.TrimLeft(rest, "-–=:( ")
	return rating, 0, rest == "" || label != rest && label != "" && !strings.ContainsFunc(label, unicode.IsDigit)
}

// cutStars removes a leading word for stars, and the space around it.
func cutStars(s string) string {
	s = strings.TrimSpace(s)
	for _, unit := range []string{"stars", "star", "-star", "sternen", "sterne", "stern", "étoiles", "étoile", "estrellas", "estrella", "estrelas", "estrela",
		"stelle", "stella", "sterren", "bubbles", "points", "★", "⭐\ufe0f", "⭐", "*", "星", "分"} {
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
	for i, word := range []string{"one", "two", "three", "four", "five"} {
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
