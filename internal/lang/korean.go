package lang

import "unicode/utf8"

// Korean writes a noun with its particles, and a verb with its endings, as one word.
const Korean Code = "ko"

// A piece is what a run of syllables can be. data/ko/stems.txt explains each.
type piece uint8

const (
	afterAny piece = 1 << iota
	afterVowel
	afterConsonant
	shortNoun
	wholeNoun
)

var piecesIn = Classes("stems", map[string]piece{
	"endings": afterAny, "after vowels": afterVowel, "after consonants": afterConsonant, "short nouns": shortNoun, "whole nouns": wholeNoun,
})

// koreanStem strips particles and endings, the longest first, until none is left.
// Many a noun of two syllables ends as if in a particle, so a stem of one
// syllable must be a listed noun.
func koreanStem(word string) string {
	pieces := piecesIn(Korean)
	if pieces[word]&wholeNoun != 0 {
		return word
	}
	for cut := range word {
		stem := word[:cut]
		last, size := utf8.DecodeLastRuneInString(stem)
		if pieces[word[cut:]]&endingsAfter(last) != 0 && cut > 0 && (size < cut || pieces[stem]&shortNoun != 0) {
			return koreanStem(stem)
		}
	}
	return word
}

// endingsAfter returns the kinds of ending that can follow a letter.
func endingsAfter(last rune) piece {
	const finals, rieul = 28, 8
	switch final := (last - '가') % finals; {
	case !IsHangul(last) || final == rieul: // ㄹ takes 로 as a vowel does, and 을 as a consonant does
		return afterAny | afterVowel | afterConsonant
	case final == 0:
		return afterAny | afterVowel
	}
	return afterAny | afterConsonant
}
