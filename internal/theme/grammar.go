package theme

import (
	"unicode/utf8"

	"github.com/chorus/chorus/internal/lang"
	"github.com/chorus/chorus/internal/text"
)

// A role is what a word tells of itself, or of the word beside it.
type role uint8

const (
	// An article, or in a language with none a preposition or an adjective, comes before a noun.
	article role = 1 << iota
	// A demonstrative comes before the name of the thing under review.
	demonstrative
	// A copula follows what is being judged.
	copula
	// A verdict comes before what is being judged.
	verdict
	// An owner comes before what the writer has.
	owner
	// A declined word has an ending or a particle that only nouns take.
	declined
	// A noNoun has the ending of a verb, an adjective or an adverb.
	noNoun
	// An ambiguous word has senses that are not its theme's.
	ambiguous
)

// rolesIn holds words, and endings with a hyphen before them.
var rolesIn = lang.Classes("themes", map[string]role{
	"articles": article, "before nouns": article, "demonstratives": demonstrative, "copulas": copula, "verdicts": verdict, "owners": owner,
	"nouns": declined, "not nouns": noNoun, "verbs": noNoun | copula, "adjectives": noNoun | article,
})

func hasGrammar(language text.Language) bool { return len(rolesIn(language)) > 0 }

var hasArticles = lang.Lazy(func(language text.Language) bool {
	for range list("articles").Words(language) {
		return true
	}
	return false
})

// german capitalizes its nouns.
const german text.Language = "de"

// isUnspaced reports a language that is read as overlapping pairs of characters.
func isUnspaced(language text.Language) bool { return language == "zh" || language == "ja" }

func roleOf(word *text.Word) role {
	roles := rolesIn(word.Language)
	found, listed := roles[word.Text]
	switch {
	case word.Language == text.English:
		if senses()[word.Stem] != nil {
			found |= ambiguous
		}
	case isUnspaced(word.Language):
		// The pair after a noun ends in an adverb of degree or a particle. After a loan word, it starts with one.
		first, size := utf8.DecodeRuneInString(word.Text)
		if word.Language == "ja" {
			found |= roles[string(first)] & copula
			if word.Stop {
				found |= ambiguous // its character may be a noun, or the end of one
			}
		}
		found |= roles[word.Text[size:]] & copula
	case word.Language == lang.Korean && !listed:
		return roleOfEnding(roles, word.Text[len(word.Stem):], 0) | roleOfEnding(roles, word.Text, 1)&^declined
	case !listed && !word.Stop:
		return roleOfEnding(roles, word.Text, 2)
	case found&(copula|verdict) != 0:
		found |= noNoun
	}
	return found
}

// roleOfEnding returns the role of the longest listed ending that leaves so many letters of a word.
func roleOfEnding(roles map[string]role, word string, left int) role {
	var room [64]byte
	for cut := range word {
		if left--; left < 0 {
			if found, listed := roles[string(append(append(room[:0], '-'), word[cut:]...))]; listed {
				return found
			}
		}
	}
	return 0
}
