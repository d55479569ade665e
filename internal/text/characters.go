package text

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/chorus/chorus/internal/lang"
	"github.com/chorus/chorus/internal/text/markup"
)

const filler = markup.Filler

func isLetter(b byte) bool       { return b|0x20-'a' < 26 }
func isUpper(b byte) bool        { return b-'A' < 26 }
func isLower(b byte) bool        { return b-'a' < 26 }
func isDigit(b byte) bool        { return b-'0' < 10 }
func isAlphanumeric(b byte) bool { return isLetter(b) || isDigit(b) }

func firstRune(text string) rune {
	r, _ := utf8.DecodeRuneInString(text)
	return r
}

func skipBlanks(text string) string {
	for text != "" && (text[0] == ' ' || text[0] == '\t' || text[0] == filler) {
		text = text[1:]
	}
	return text
}

func startsSpacedLetter(text string) bool {
	r := firstRune(text)
	return unicode.IsLetter(r) && !lang.IsUnspaced(r)
}

// startsCapitalized reports a capital that small letters follow.
func startsCapitalized(text string) bool {
	return len(text) > 1 && isUpper(text[0]) && isLower(text[1])
}

// leadingLetters returns the ASCII letters that text starts with.
func leadingLetters(text string) string {
	end := 0
	for end < min(len(text), longestWordBytes) && isLetter(text[end]) {
		end++
	}
	return text[:end]
}

// emoticonLength returns the length of the emoticon that text starts with, or 0.
func emoticonLength(text string) int {
	if text[0] != ':' && text[0] != ';' && text[0] != '<' {
		return 0
	}
	for _, face := range []string{":)", ":(", ":D", ";)", ":/", ":-)", ":-(", ":-D", ";-)", "<3"} {
		if rest, found := strings.CutPrefix(text, face); found && (rest == "" || !isAlphanumeric(rest[0]) && rest[0] != '/') {
			return len(face)
		}
	}
	return 0
}

// addressLength returns the length of the web address that text starts with, or 0.
func addressLength(text string) int {
	if strings.HasPrefix(text, "http://") || strings.HasPrefix(text, "https://") || strings.HasPrefix(text, "www.") {
		return unbrokenLength(text)
	}
	return 0
}

// unbrokenLength measures text up to white space, less closing punctuation.
func unbrokenLength(text string) int {
	text = text[:min(len(text), longestSentenceBytes)]
	end := strings.IndexFunc(text, func(r rune) bool { return r <= ' ' || r >= utf8.RuneSelf })
	if end >= 0 {
		text = text[:end]
	}
	return len(strings.TrimRight(text, ".,;:!?)\"'"))
}
