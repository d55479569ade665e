package tokenizer

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Restore makes decoded text readable. WordPiece loses the spacing around
// punctuation, and often case and accents, so they are taken from the source
// that the text was written from. Other tokenizers lose nothing.
func (t *Tokenizer) Restore(decoded, source string) string {
	w, ok := t.scheme.(*wordPiece)
	if !ok {
		return decoded
	}
	spellings, touching := usage(w.words(source), source)
	var out strings.Builder
	previous := ""
	for _, word := range w.words(decoded) {
		touches, seen := touching[[2]string{previous, word.text}]
		if !seen {
			touches = usuallyTouch(previous, word.text)
		}
		if previous != "" && !touches {
			out.WriteByte(' ')
		}
		spelling, seen := spellings[word.text]
		if !seen {
			spelling = word.text
		}
		if previous == "" || endsSentence(previous) && !touches {
			first, size := utf8.DecodeRuneInString(spelling)
			spelling = string(unicode.ToUpper(first)) + spelling[size:]
		}
		out.WriteString(spelling)
		previous = word.text
	}
	return out.String()
}

// usage finds how the source spells each word inside a sentence, lower case
// winning, and whether each pair of neighbours is written without a space.
func usage(words []word, source string) (spellings map[string]string, touching map[[2]string]bool) {
	spellings, touching = map[string]string{}, map[[2]string]bool{}
	for i := 1; i < len(words); i++ {
		previous, word := words[i-1], words[i]
		touching[[2]string{previous.text, word.text}] = previous.end == word.start
		opens := endsSentence(previous.text) || previous.text == ":"
		if !opens && spellings[word.text] != word.text {
			spellings[word.text] = source[word.start:min(word.end, len(source))]
		}
	}
	return spellings, touching
}

func endsSentence(word string) bool { return word == "." || word == "!" || word == "?" }

func usuallyTouch(left, right string) bool {
	return len(right) == 1 && strings.ContainsAny(right, ".,;:!?)%'-/") || len(left) == 1 && strings.ContainsAny(left, "($'-/")
}
