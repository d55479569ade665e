// Package formula knows the set phrases that are no opinion, in all languages.
//
// A formula is a sentence that is wholly made of listed phrases, in any order:
// "I have no further comments at this time". One word more and it is an
// opinion: "I have no further use for it". An owner's reply is known by looser
// patterns, as most of its words are its own.
package formula

import (
	"bytes"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/chorus/chorus/internal/lang"
	"github.com/chorus/chorus/internal/text/markup"
)

// Parts are the lists that some phrases are from.
type Parts uint16

// The lists, which internal/lang/data/en/asides.txt explains.
const (
	Blank Parts = 1 << iota
	Denial
	Answer
	Filling
	Thanks
	Closing
	Greeting
	Courtesy
	Posting
	Notice
	Translated
	Original
	Parting
)

// allPhrases holds the phrases of all languages together, as a word or two
// seldom tell which they are in. Each word of a phrase is a key too.
var allPhrases = sync.OnceValue(func() map[string]Parts {
	const usualKeys = 3500
	phrases := make(map[string]Parts, usualKeys)
	var folded []byte
	for index, name := range []string{
		"blanks", "denials", "answers", "fillers", "thanks", "closings", "greetings", "courtesies", "postings", "notices", "translated", "original", "partings",
	} {
		for _, phrase := range lang.All(lang.List{Subject: "asides", Name: name}.Phrases) {
			if folded = fold(folded[:0], phrase); string(folded) != phrase {
				phrase = string(folded)
			}
			phrases[phrase] = 1 << index
			for word := range strings.SplitSeq(phrase, " ") {
				phrases[word] |= 0
			}
		}
	}
	return phrases
})

// fold appends the words of a text in lower case, without accents, and with one
// space between. Where spaces are absent or loosely used, each character is a word.
func fold(folded []byte, text string) []byte {
	parted := false
	for at, r := range text {
		alone := false
		switch {
		case r == markup.Filler || 0x300 <= r && r < 0x370:
			continue
		case r < utf8.RuneSelf && (r|0x20 >= 'a' && r|0x20 <= 'z' || r >= '0' && r <= '9'):
			r |= 0x20
		case r < utf8.RuneSelf || !unicode.In(r, unicode.L, unicode.M, unicode.N) || r >= 0xfe00 && r <= 0xfe0f:
			parted = true
			continue
		case r > 0x500:
			alone = lang.IsHangul(r) || lang.IsUnspaced(r)
		default:
			if parts := norm.NFD.PropertiesString(text[at:]).Decomposition(); parts != nil {
				r, _ = utf8.DecodeRune(parts)
			}
			if r = unicode.ToLower(r); r == 'ı' {
				r = 'i'
			}
		}
		if (parted || alone) && len(folded) > 0 {
			folded = append(folded, ' ')
		}
		folded, parted = utf8.AppendRune(folded, r), alone
	}
	return folded
}

// room is enough for most formulas, so that folding them allocates nothing.
const room = 128

// MayHold reports a token that some listed phrase has.
func MayHold(token string) bool {
	for word := range bytes.SplitSeq(fold(make([]byte, 0, room), token), []byte(" ")) {
		if _, listed := allPhrases()[string(word)]; !listed && len(word) > 0 {
			return false
		}
	}
	return true
}

// Of returns the list that has text as one phrase, or 0.
func Of(text string) Parts { return allPhrases()[string(fold(make([]byte, 0, room), text))] }

// Tile covers a text with listed phrases, the longest first. It returns their
// lists, and the number of words from the first that none covers.
func Tile(text string) (parts Parts, rest int) {
	const longestPhraseBytes = 80
	phrases := allPhrases()
	for words := fold(make([]byte, 0, room), text); len(words) > 0; {
		end := min(len(words), longestPhraseBytes)
		for end < len(words) && words[end] != ' ' {
			end++
		}
		for end > 0 && phrases[string(words[:end])] == 0 {
			end = bytes.LastIndexByte(words[:end], ' ')
		}
		if end <= 0 {
			return parts, bytes.Count(words, []byte(" ")) + 1
		}
		parts, words = parts|phrases[string(words[:end])], words[min(end+1, len(words)):]
	}
	return parts, 0
}
