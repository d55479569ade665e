// Package printable makes users' text safe to show in a terminal.
package printable

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/chorus/chorus/internal/text/markup"
)

// Text cleans text of several lines. Line feeds and tabs stay,
// escape sequences and marks that reorder text go, and other control
// characters and invalid bytes become U+FFFD.
func Text(s string) string { return strings.Map(shown, dropEscapes(s)) }

// Line is Text for text that must not start a line of its own.
func Line(s string) string {
	return strings.Map(func(r rune) rune {
		if r == '\n' || r == '\t' {
			return ' '
		}
		return shown(r)
	}, dropEscapes(s))
}

func dropEscapes(s string) string {
	if strings.IndexByte(s, '\x1b') < 0 {
		return s
	}
	var kept strings.Builder
	for s != "" {
		length := markup.EscapeLength(s)
		if length == 0 {
			kept.WriteByte(s[0])
		}
		s = s[max(1, length):]
	}
	return kept.String()
}

func shown(r rune) rune {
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

// Cell keeps text from running as a formula, by the apostrophe that spreadsheets take to mean "this is text".
func Cell(text string) string {
	if first, _ := utf8.DecodeRuneInString(strings.TrimSpace(text)); strings.ContainsRune("=+-@＝＋－＠", first) {
		return "'" + text
	}
	return text
}
