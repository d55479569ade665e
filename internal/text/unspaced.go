package text

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/chorus/chorus/internal/lang"
)

// unspacedRun reads Chinese, Japanese or Thai as overlapping pairs of
// characters, which need no dictionary and match most words. A run of katakana
// is a loan word, and stays whole. Two characters count as a word of length.
func (s *scanner) unspacedRun() {
	start, end, previous, characters := s.at, s.at, s.at, 0
	loanWord := lang.IsKatakana(firstRune(s.text[start:]))
	for end < len(s.text) && end-start < 2*longestWordBytes {
		r, size := utf8.DecodeRuneInString(s.text[end:])
		if !lang.IsUnspaced(r) || lang.IsKatakana(r) != loanWord {
			break
		}
		if characters++; characters > 1 && !loanWord {
			s.addUnspaced(previous, end+size)
		}
		previous, end = end, end+size
	}
	if loanWord || characters == 1 {
		s.addUnspaced(start, end)
		characters = 1
	}
	s.extend(end)
	s.open.Length += uint16(characters+1) / 2
}

func (s *scanner) addUnspaced(from, to int) {
	s.lower = append(s.lower[:0], s.text[from:to]...)
	form := s.formOf(s.lower, Letters)
	s.tokens, s.seen = append(s.tokens, form), s.seen|s.traits[form]
}

var stopCharacters = lang.Lazy(func(language Language) string {
	return strings.Join(slices.Collect(lang.List{Subject: "stop", Name: "characters"}.Words(language)), "")
})

// isUnspacedStop reports a pair that holds a particle, pronoun or adverb of
// degree, and so straddles two words or is a function word itself.
func isUnspacedStop(token string, language Language) bool {
	if language != "ja" {
		language = "zh"
	}
	return token[0] >= 0xe0 && (strings.ContainsFunc(token, lang.IsHiragana) ||
		strings.ContainsAny(token, stopCharacters(language)) && stopsIn(language)[token]&spared == 0)
}

// CountWords counts the words of a text as Sentence.Length does, roughly and
// without scanning it.
func CountWords(text string) (words int) {
	for field := range strings.FieldsSeq(text) {
		unspaced := 0
		for _, r := range field {
			if lang.IsUnspaced(r) {
				unspaced++
			}
		}
		words += max(1, unspaced/2)
	}
	return words
}
