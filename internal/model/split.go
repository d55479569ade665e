package model

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/chorus/chorus/internal/text"
)

// The most characters in a piece, with spaces between words and without.
const longestPiece, longestUnspaced = 16, 8

// whole returns the piece that is all of a word, or Unknown.
func (v *Vocabulary) whole(word *text.Word) int32 {
	if word.Language != text.English && word.Language != "" {
		if piece := v.find(string(word.Language)+WordStart, word.Text); piece != Unknown {
			return piece
		}
	}
	piece := v.find(WordStart, word.Text)
	if piece == Unknown && word.Kind == text.Number {
		return Numeral
	}
	return piece
}

// AppendWord appends the pieces of a word, of which there is at least one.
func (v *Vocabulary) AppendWord(pieces []int32, word *text.Word) []int32 {
	if piece := v.whole(word); piece != Unknown {
		return append(pieces, piece)
	}
	if IsUnspaced(word.Text) {
		return v.appendLongest(pieces, len(pieces), word.Text, longestUnspaced)
	}
	for _, most := range [...]int{1, 2} {
		if shortened := withoutStretching(word.Text, most); len(shortened) < len(word.Text) {
			if piece := v.find(WordStart, shortened); piece != Unknown {
				return append(pieces, piece)
			}
		}
	}
	piece, size := v.longest(WordStart, word.Text, longestPiece)
	if piece == Unknown { // many a Korean syllable is known only inside words
		return v.appendLongest(pieces, len(pieces), word.Text, longestPiece)
	}
	return v.appendLongest(append(pieces, piece), len(pieces), word.Text[size:], longestPiece)
}

// appendLongest goes on with a word that has before pieces ahead of it. A run that no piece spells is one Unknown.
func (v *Vocabulary) appendLongest(pieces []int32, before int, rest string, most int) []int32 {
	for rest != "" {
		piece, size := v.longest("", rest, most)
		if piece != Unknown || len(pieces) == before || pieces[len(pieces)-1] != Unknown {
			pieces = append(pieces, piece)
		}
		rest = rest[size:]
	}
	return pieces
}

// longest returns the longest piece, of up to most characters, that rest starts with, and its size in bytes.
func (v *Vocabulary) longest(prefix, rest string, most int) (piece int32, size int) {
	for ; size < len(rest) && most > 0; most-- {
		_, width := utf8.DecodeRuneInString(rest[size:])
		size += width
	}
	for {
		_, width := utf8.DecodeLastRuneInString(rest[:size])
		if piece = v.find(prefix, rest[:size]); piece != Unknown || width == size {
			return piece, size
		}
		size -= width
	}
}

// withoutStretching cuts each run of three or more of a letter, as in "sooo", to most.
func withoutStretching(word string, most int) string {
	var shortened strings.Builder
	for word != "" {
		_, width := utf8.DecodeRuneInString(word)
		run := width
		for strings.HasPrefix(word[run:], word[:width]) {
			run += width
		}
		if run >= 3*width {
			shortened.WriteString(word[:most*width])
		} else {
			shortened.WriteString(word[:run])
		}
		word = word[run:]
	}
	return shortened.String()
}

// IsUnspaced reports a token of Chinese or Japanese, whose pieces do not mark where words start.
func IsUnspaced(token string) bool {
	first, _ := utf8.DecodeRuneInString(token)
	return first >= 0x3000 && (first == 'ー' || unicode.In(first, unicode.Han, unicode.Hiragana, unicode.Katakana))
}
