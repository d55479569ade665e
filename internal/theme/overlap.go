package theme

import (
	"cmp"
	"slices"
	"strings"

	"github.com/chorus/chorus/internal/glossary"
	"github.com/chorus/chorus/internal/text"
)

// concept returns a theme's first concept, or zero.
func (t Theme) concept() glossary.Gloss {
	if len(t.Concepts) == 0 {
		return 0
	}
	return t.Concepts[0]
}

// overlap reports whether two themes would count many of the same mentions.
func (u *usage) overlap(a, b Theme) bool {
	return strings.EqualFold(a.Name, b.Name) || a.holds(b) || b.holds(a) || u.isMostOf(a.concept(), b.concept()) || u.isMostOf(b.concept(), a.concept())
}

// isMostOf reports whether a concept is another, or a kind that makes up half of its mentions.
// "Pizza" may be shown beside "food", but not in reviews that speak of no other.
func (u *usage) isMostOf(narrow, broad glossary.Gloss) bool {
	if narrow == broad || !narrow.Under(broad) {
		return narrow == broad && narrow != 0
	}
	var part, whole int32
	for index := range u.terms {
		if t := &u.terms[index]; t.word != nil {
			concept := factsOf(t.word).concept()
			part, whole = part+t.uses*one(concept.Under(narrow)), whole+t.uses*one(concept.Under(broad))
		}
	}
	return 2*part >= whole
}

// holds reports whether a word that alone marks t is in other's name or first phrase, or in a keyword of other's means the same.
func (t Theme) holds(other Theme) bool {
	language := cmp.Or(t.Language, other.Language)
	words := append(strings.Fields(strings.ToLower(other.Name)), other.Phrases[0]...)
	if t.concept() != 0 && (other.Literal || len(other.Phrases[0]) > 1) &&
		slices.ContainsFunc(other.Phrases[0], func(word string) bool { return glossary.Named(word) == t.concept() }) {
		return true
	}
	return slices.ContainsFunc(t.Phrases, func(key []string) bool {
		return len(key) == 1 && slices.ContainsFunc(words, func(word string) bool {
			return word == key[0] || word[0] == key[0][0] && text.Stem(word, language) == text.Stem(key[0], language)
		})
	})
}
