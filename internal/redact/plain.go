package redact

import (
	"html"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// A plainText is a text with each character in its plainest form: in lower case,
// unescaped, with no accent, and with ASCII for every digit, space and dash.
// Each pattern is then written once, whatever the script.
type plainText struct {
	text string
	// starts gives each byte, and the end, its place in the source. It is nil if they are the same.
	starts []int
}

func plainOf(source string) plainText {
	if !strings.ContainsFunc(source, func(r rune) bool {
		return r >= utf8.RuneSelf || r < ' ' || r == '%' || r == '&' || r == '\\' || r == '='
	}) {
		return plainText{text: strings.ToLower(source)}
	}
	text, starts := make([]byte, 0, len(source)), make([]int, 0, len(source)+1)
	for at := 0; at < len(source); {
		r, size := unescape(source[at:])
		if r = plainRune(r); r >= 0 {
			for text = utf8.AppendRune(text, r); len(starts) < len(text); {
				starts = append(starts, at)
			}
		}
		at += size
	}
	return plainText{string(text), append(starts, len(source))}
}

func (p plainText) placeOf(at int) int {
	if p.starts == nil {
		return at
	}
	return p.starts[at]
}

// escapes are how addresses, JSON and mail write a mark, with the hexadecimal digits that follow each.
var escapes = []struct {
	prefix string
	digits int
}{{"%25", 2}, {"%", 2}, {`\u`, 4}, {`\x`, 2}, {"=", 2}}

// unescape returns the character that text starts with, and its length there.
func unescape(text string) (rune, int) {
	const longestEntity, marks = 10, "@.+-_() "
	switch text[0] {
	case '&':
		entity := text[:strings.IndexByte(text[:min(len(text), longestEntity)], ';')+1]
		if meaning := html.UnescapeString(entity); utf8.RuneCountInString(meaning) == 1 {
			r, _ := utf8.DecodeRuneInString(meaning)
			return r, len(entity)
		}
	case '%', '\\', '=':
		for _, escape := range escapes {
			if end := len(escape.prefix) + escape.digits; end <= len(text) && strings.HasPrefix(text, escape.prefix) {
				code, err := strconv.ParseUint(text[len(escape.prefix):end], 16, 8)
				// "=20" and "=40" are as likely the start of a value.
				if err == nil && strings.ContainsRune(marks, rune(code)) && (text[0] != '=' || code == '@' && end < len(text) && text[end] > '9') {
					return rune(code), end
				}
			}
		}
		if strings.HasPrefix(text, `\@`) || strings.HasPrefix(text, `\.`) {
			return rune(text[1]), 2
		}
	}
	return utf8.DecodeRuneInString(text)
}

const hanDigits = "〇一二三四五六七八九"

// plainRune returns -1 for a character that does not show.
func plainRune(r rune) rune {
	switch {
	case unicode.IsSpace(r):
		return ' '
	case r < utf8.RuneSelf:
		return unicode.ToLower(r)
	case r >= 0x1f300 && r < 0x1fb00, r == '’': // emoji and apostrophes are most of what English has beyond ASCII
		return r
	case unicode.In(r, unicode.Cf, unicode.Mn, unicode.Me):
		return -1
	case unicode.Is(unicode.Pd, r) || r == '−' || r == 'ー' || r == '・' || r == '·':
		return '-'
	case unicode.IsDigit(r):
		zero := r
		for unicode.IsDigit(zero - 1) { // Unicode keeps digits in runs of ten
			zero--
		}
		return '0' + (r-zero)%10
	case r == '零':
		return '0'
	case r >= '〇' && strings.ContainsRune(hanDigits, r):
		return '0' + rune(strings.IndexRune(hanDigits, r)/len("〇"))
	}
	if parts := norm.NFKD.PropertiesString(string(r)).Decomposition(); parts != nil {
		r, _ = utf8.DecodeRune(parts)
	}
	return unicode.ToLower(r)
}
