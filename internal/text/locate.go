package text

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/chorus/chorus/internal/lang"
)

// Locate returns the bytes of quote, the Quote of a sentence, that hold a span of its tokens.
// Tokens do not keep their places, which few are asked for, so it finds the words again.
func (c *Corpus) Locate(quote string, sentence, span Span) (start, end int) {
	start, end = -1, len(quote)
	if span.From == sentence.From {
		start = 0
	}
	for token, at := sentence.From, 0; token < sentence.To && (start < 0 || span.To < sentence.To); token++ {
		word := c.Words[c.Tokens[token]]
		if word.Kind >= Emoji {
			continue
		}
		from, next, found := findWord(quote, at, word.Text)
		if !found {
			continue // part of a contraction
		}
		if token >= span.To && from > start && start >= 0 {
			return start, start + len(strings.TrimRightFunc(quote[start:from], partsClauses))
		}
		if at = next; token >= span.From && start < 0 {
			start = from
		}
	}
	return max(start, 0), end
}

func partsClauses(r rune) bool {
	return r == ' ' || strings.ContainsRune(",;:(-–—，；：、（", r)
}

// findWord looks for a lower-case word within the next few fields of text, and says where the next may start.
func findWord(text string, at int, word string) (from, next int, found bool) {
	const mostFields = 4
	inWord := false
	for from, fields := at, 0; from < len(text) && fields < mostFields; {
		r, size := utf8.DecodeRuneInString(text[from:])
		if length, matches := foldedPrefix(text[from:], word); matches && lang.IsUnspaced(r) {
			return from, from + size, true // pairs overlap
		} else if matches && !inWord {
			return from, from + length, true
		}
		if r == ' ' && (inWord || from == at) {
			fields++
		}
		from, inWord = from+size, lang.IsWordRune(r) && !lang.IsUnspaced(r)
	}
	return 0, 0, false
}

func foldedPrefix(text, word string) (length int, matches bool) {
	for _, want := range word {
		r, size := utf8.DecodeRuneInString(text[length:])
		if size == 0 || unicode.ToLower(r) != want && (want != '\'' || !lang.IsApostrophe(r)) {
			return 0, false
		}
		length += size
	}
	return length, true
}
