package redact

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/chorus/chorus/internal/lang"
	"github.com/chorus/chorus/internal/wordnet"
)

var (
	isPlaceholder = lang.Set(lang.List{Subject: "contacts", Name: "placeholders"}.Words)
	isStopWord    = lang.Set(lang.List{Subject: "stop", Name: "words"}.Words)
)

func partsWords(r rune) bool {
	return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !unicode.IsMark(r)
}

// findPrivate hides a value of the writer's name or contact columns, however it
// is cased or spaced, and each word of a name: people sign with one.
func (f *finder) findPrivate(value string) {
	const shortestValue, shortestNumber, longestName = 2, 5, 4
	plain := plainOf(value).text
	words := strings.FieldsFunc(plain, partsWords)
	whole := strings.Join(words, "")
	isAddress, digits := strings.Contains(plain, "@"), countDigits(plain)
	if utf8.RuneCountInString(whole) < shortestValue || digits == len(whole) && digits < shortestNumber ||
		!isAddress && digits == 0 && slices.ContainsFunc(words, isPlaceholder) {
		return
	}
	mask := "[name]"
	if isAddress || digits > 0 {
		mask = "[private]"
	}
	f.findWords(whole, mask, len(words) > 1)
	if len(words) > 1 && len(words) <= longestName && !isAddress && !strings.ContainsAny(plain[:1], "+(0123456789") {
		for _, word := range words {
			if utf8.RuneCountInString(word) >= shortestValue && countDigits(word) == 0 {
				f.findWords(word, "[name]", false)
			}
		}
	}
}

// findWords hides the runs of whole words that spell letters. Unless sure, it
// spares a name that is being used as an ordinary word: "Will buy again", "left a mark".
func (f *finder) findWords(letters, mask string, sure bool) {
	text := f.plain.text
	_, size := utf8.DecodeRuneInString(letters)
	for start := 0; ; start += size {
		next := strings.Index(text[start:], letters[:size])
		if next < 0 {
			return
		}
		start += next
		if end := spelledTo(text, start, letters, sure); end > 0 && isEdge(text, start) && isEdge(text, end) && (sure || !f.isOrdinary(start, letters)) {
			f.hide(start, end, mask)
		}
	}
}

// spelledTo returns where letters end if text has them at start, or 0. If spaced, a few marks may stand between any two.
func spelledTo(text string, start int, letters string, spaced bool) int {
	const longestGap = 3
	at := start
	for _, letter := range letters {
		r, size := utf8.DecodeRuneInString(text[at:])
		for gap := 0; spaced && gap < longestGap && size > 0 && partsWords(r); gap++ {
			at += size
			r, size = utf8.DecodeRuneInString(text[at:])
		}
		if at += size; r != letter {
			return 0
		}
	}
	return at
}

// isEdge reports whether a word can start or end at a place. In East Asian scripts one can anywhere.
func isEdge(text string, at int) bool {
	before, _ := utf8.DecodeLastRuneInString(text[:at])
	after, _ := utf8.DecodeRuneInString(text[at:])
	const eastAsian = 0x2e80
	return partsWords(before) || partsWords(after) || before >= eastAsian || after >= eastAsian || unicode.Is(unicode.Thai, after)
}

func (f *finder) isOrdinary(start int, word string) bool {
	const common = 4 // uses in WordNet's tagged corpus: "mark" has more, and "john" fewer
	if first, _ := utf8.DecodeRuneInString(f.source[f.plain.placeOf(start):]); unicode.IsLower(first) {
		return isStopWord(word) || wordnet.Lookup(word).Frequency >= common
	}
	return start == 0 && isStopWord(word) && strings.HasPrefix(f.plain.text[len(word):], " ")
}
