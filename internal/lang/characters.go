package lang

import (
	"unicode"
	"unicode/utf8"
)

// IsApostrophe reports the marks that people type for one.
func IsApostrophe(r rune) bool { return r == '\'' || r == '’' || r == '‘' || r == '´' || r == '`' }

// IsWordRune reports whether r can be part of a word in a script with spaces.
func IsWordRune(r rune) bool {
	if r < utf8.RuneSelf {
		return 'a' <= r|0x20 && r|0x20 <= 'z' || '0' <= r && r <= '9'
	}
	const variationSelectors, keycap = 0xfe00, 0x20e3
	return (unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r) && r < variationSelectors && r != keycap) && !IsUnspaced(r)
}

// IsEmoji reports a pictograph.
func IsEmoji(r rune) bool {
	return 0x1f300 <= r && r <= 0x1faff || 0x2600 <= r && r <= 0x27bf || r == '⭐'
}

// IsSkinTone reports what colours the emoji before it.
func IsSkinTone(r rune) bool { return 0x1f3fb <= r && r <= 0x1f3ff }

// Narrow returns the ASCII mark that does the same job as r, or r.
func Narrow(r rune) rune {
	switch r {
	case '。', '｡', '．', '।', '۔':
		return '.'
	case '！':
		return '!'
	case '？', '؟':
		return '?'
	case '，', '、', '،':
		return ','
	case '；':
		return ';'
	case '：':
		return ':'
	case '（':
		return '('
	case '）':
		return ')'
	case '\u0085', '\u2028', '\u2029':
		return '\n'
	}
	return r
}
