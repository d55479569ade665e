// Package markup reads HTML and terminal escapes in a text without moving its other bytes.
package markup

import (
	"html"
	"strings"
	"unicode"
)

// Filler pads the place of markup, so that the text around keeps its offsets.
// It is neither part of a word nor a gap between two.
const Filler = 0

const (
	longestTag    = 400
	longestEntity = 10
)

// Blank overwrites HTML tags, entities and terminal escapes with what they stand for.
// Only known tags count: an HTML parser would eat the text after "size<medium".
func Blank(text string) string {
	if strings.IndexByte(text, '<') < 0 && strings.IndexByte(text, '\x1b') < 0 && (strings.IndexByte(text, '&') < 0 || strings.IndexByte(text, ';') < 0) {
		return text
	}
	blanked := []byte(text)
	for at := 0; at < len(text); at++ {
		var meaning string
		var length int
		switch text[at] {
		case '<':
			meaning, length = readTag(text[at:min(len(text), at+longestTag)])
		case '\x1b':
			length = EscapeLength(text[at:])
		case '&':
			meaning, length = readEntity(text[at:min(len(text), at+longestEntity)])
		}
		if length > 0 {
			clear(blanked[at : at+length])
			copy(blanked[at+length-len(meaning):], meaning)
			at += length - 1
		}
	}
	return string(blanked)
}

// EscapeLength returns the length of the terminal escape that text starts with,
// or 0: a control sequence such as a colour, or a command such as a link.
func EscapeLength(text string) int {
	text = text[:min(len(text), longestTag)]
	if rest, found := strings.CutPrefix(text, "\x1b["); found {
		rest = strings.TrimLeft(rest, "0123456789:;<=>?")
		if rest != "" && '@' <= rest[0] && rest[0] <= '~' {
			return len(text) - len(rest) + 1
		}
	} else if rest, found := strings.CutPrefix(text, "\x1b]"); found {
		rest = rest[max(0, strings.IndexAny(rest, "\a\x1b\n")):]
		for _, end := range []string{"\a", "\x1b\\"} {
			if strings.HasPrefix(rest, end) {
				return len(text) - len(rest) + len(end)
			}
		}
	}
	return 0
}

func readTag(text string) (meaning string, length int) {
	end := strings.IndexAny(text[1:], "<>") + 1
	if text[end] != '>' {
		return "", 0
	}
	name, attributes, _ := strings.Cut(strings.Trim(text[1:end], "/"), " ")
	if strings.Trim(attributes, " /") != "" && !strings.Contains(attributes, "=") {
		return "", 0
	}
	switch strings.ToLower(name) {
	case "br":
		return "\n", end + 1
	case "p", "div", "li", "ul", "ol", "tr", "hr", "blockquote", "h1", "h2", "h3", "h4":
		return "\n\n", end + 1
	case "td", "th", "table", "img":
		return " ", end + 1
	case "a", "b", "i", "u", "em", "strong", "span", "font", "small", "sup", "sub":
		return "", end + 1
	}
	return "", 0
}

func readEntity(text string) (meaning string, length int) {
	length = strings.IndexByte(text, ';') + 1
	meaning = html.UnescapeString(text[:length])
	// A result that keeps the semicolon is at most a prefix of an entity.
	if len(meaning) >= length || len(meaning) > 1 && strings.HasSuffix(meaning, ";") || strings.Contains(text[:length], " ") {
		return "", 0
	}
	return meaning, length
}

// Tidy drops filler and makes each run of white space one space.
func Tidy(text string) string {
	untidy := func(r rune) bool { return r == Filler || (r < ' ' || r > '~') && unicode.IsSpace(r) }
	if strings.Contains(text, "  ") || strings.ContainsFunc(text, untidy) {
		return strings.Join(strings.Fields(strings.ReplaceAll(text, string(rune(Filler)), "")), " ")
	}
	return text
}
