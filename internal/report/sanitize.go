package report

import (
	"strings"
	"unicode"
)

// Sanitize makes text safe to show in a terminal. Line feeds and tabs stay,
// marks that reorder text go, and other control characters and invalid bytes
// become U+FFFD.
func Sanitize(text string) string { return strings.Map(printable, text) }

// oneLine is Sanitize for text that must not start a line of its own.
func oneLine(text string) string {
	return strings.Map(func(r rune) rune {
		if r == '\n' || r == '\t' {
			return ' '
		}
		return printable(r)
	}, text)
}

func printable(r rune) rune {
	switch {
	case ' ' <= r && r <= '~', r == '\n', r == '\t':
		return r
	case r == '\r', unicode.Is(unicode.Bidi_Control, r):
		return -1
	case unicode.IsSpace(r) && !unicode.Is(unicode.Zs, r):
		return ' '
	case unicode.IsControl(r):
		return unicode.ReplacementChar
	}
	return r
}
