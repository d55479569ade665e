// Package glossary says which words mean the same, within English and across
// the built-in model's languages, and which are kinds of another.
//
// Every word that it knows is glossed by an English one. The table is made by
// training/student from the model's vectors, translations and WordNet, and is
// read where it is embedded.
package glossary

import (
	_ "embed" // the table
	"hash/maphash"
	"slices"
	"strings"
	"sync/atomic"
	"unicode"
	"unicode/utf8"

	"github.com/chorus/chorus/internal/lang"
	"github.com/chorus/chorus/internal/model"
	"github.com/chorus/chorus/internal/text"
	"github.com/chorus/chorus/internal/wordnet"
)

//go:embed glossary.bin
var file string

var records, texts, keys = sections(file)

// Languages are those that have glosses, in the order that a name is tried in.
var Languages = []text.Language{"en", "de", "fr", "es", "it", "pt", "nl", "ru", "tr", "zh", "ja", "ko"}

// A Gloss is an English word or phrase. Zero is none.
type Gloss uint16

// Bits is how many bits a Gloss takes.
const Bits = 14

// Concept returns the gloss that stands for g and its synonyms, or zero if g names nothing that a review is about.
func (g Gloss) Concept() Gloss { return glossAt(g.record()) }

// Broader returns the concept that a concept is a kind of, or zero.
func (g Gloss) Broader() Gloss { return glossAt(g.record()[2:]) }

func (g Gloss) String() string { return texts[glossAt(g.record()[4:]):][:g.record()[6]] }

// Is reports whether g has a trait.
func (g Gloss) Is(trait Trait) bool { return Trait(g.record()[7])&trait != 0 }

// Under reports whether a concept is another, or a kind of it.
func (g Gloss) Under(other Gloss) bool {
	for g != 0 && g != other {
		g = g.Broader()
	}
	return g != 0
}

// Phrases returns the stems of each phrase of several tokens that means a concept.
func (g Gloss) Phrases(language text.Language) (phrases [][]string) {
	if g.Is(Phrased) {
		_, list := keys.Find(string(language), phrasesKey(g))
		for phrase := range strings.Lines(list) {
			phrases = append(phrases, strings.Fields(phrase))
		}
	}
	return phrases
}

// Of returns the gloss of a word, or zero.
func Of(word *text.Word) Gloss {
	switch {
	case word.Kind != text.Letters:
		return 0
	case word.Language == text.English:
		return inEnglish(word.Text, word.Stem)
	case word.Language != "" && !slices.Contains(Languages, word.Language):
		return 0
	}
	form, stem := FormOf(word)
	if form == "" {
		return 0
	}
	// The vectors check a form that may be new. A word that is spelt as an English noun may be a loan, or a false friend.
	const leastCosine, leastForLoan = 0.3, 0.6
	if gloss, near := inOther(form, stem, word.Language); gloss != 0 {
		if near < leastCosine {
			return 0
		}
		return gloss
	}
	loan := inEnglish(form, text.Stem(form, text.English))
	if loan.Concept() != 0 && loan.isSpelt(form) && cosine(form, word.Language, loan) >= leastForLoan {
		return loan
	}
	return 0
}

// Named returns the concept that some lower-case tokens name in any language, or zero. English comes first.
func Named(words ...string) Gloss {
	name := strings.Join(words, "\x00")
	place := &recentNames[maphash.String(nameSeed, name)%uint64(len(recentNames))]
	known := place.Load()
	if known == nil || known.name != name {
		known = &namedConcept{strings.Clone(name), lookUpName(words)}
		place.Store(known)
	}
	return known.concept
}

// Groups mostly have the same themes, and a name may be tried in every language.
var (
	recentNames [8192]atomic.Pointer[namedConcept]
	nameSeed    = maphash.MakeSeed()
)

type namedConcept struct {
	name    string
	concept Gloss
}

func lookUpName(words []string) Gloss {
	form, entry := Join(words), wordnet.Lookup(words[0])
	english := inEnglish(words[0], stemsOf(words, text.English))
	if english != 0 && (len(words) > 1 || english.isSpelt(form) || entry.Frequency > 1) {
		return english.Concept()
	}
	// Another usual English noun is not sought abroad, unless it is a name, as "Plato" is.
	if len(words) == 1 && entry.Part == wordnet.Noun && entry.Frequency > 1 && entry.Category != wordnet.Location && entry.Category != wordnet.Person {
		return 0
	}
	named, highest := Gloss(0), float32(0.45)
	// A rare word may have an English stem by chance: that of "carte" is "cart".
	if english != 0 && cosine(form, text.English, english) > highest {
		named = english
	}
	for _, language := range Languages[1:] {
		if gloss, near := inOther(form, stemsOf(words, language), language); gloss.Concept() != 0 && near > highest {
			named, highest = gloss, near
		}
	}
	return named.Concept()
}

// isSpelt reports whether a word is g, in the singular or the plural.
func (g Gloss) isSpelt(word string) bool {
	return strings.TrimSuffix(g.String(), "s") == strings.TrimSuffix(word, "s")
}

func inEnglish(word, stem string) Gloss { return Key{Text: EnglishKey(word, stem)}.in(text.English) }

// inOther returns a gloss, and how sure it is: a word may share a listed stem by chance, so that takes their cosine.
func inOther(word, stem string, language text.Language) (Gloss, float32) {
	if gloss := (Key{word, true}).in(language); gloss != 0 {
		return gloss, max(0.5, cosine(word, language, gloss))
	}
	gloss := Key{Text: stem}.in(language)
	if gloss == 0 || strings.Contains(stem, " ") {
		return gloss, 1
	}
	return gloss, cosine(word, language, gloss)
}

// EnglishKey is a stem, but keeps a word such as "manager" apart from "manage".
func EnglishKey(word, stem string) string {
	if IsDoer(word) && !IsDoer(stem) && !strings.Contains(stem, " ") {
		return stem + "er"
	}
	return stem
}

// IsDoer reports an English word that ends as "manager" does.
func IsDoer(word string) bool { return strings.HasSuffix(strings.TrimSuffix(word, "s"), "er") }

// FormOf returns what is glossed of a word that is not English, and its stem. A function word has neither.
func FormOf(word *text.Word) (form, stem string) {
	switch first, size := utf8.DecodeRuneInString(word.Text); {
	case word.Language == "ja" && unicode.Is(unicode.Han, first) && len(word.Text) > size && strings.Trim(word.Text[size:], "がはもを") == "":
		return word.Text[:size], word.Text[:size] // a noun of one character, with its particle
	case word.Stop:
		return "", ""
	case word.Language == lang.Korean:
		return word.Stem, word.Stem
	}
	return word.Text, word.Stem
}

// Join returns the text of some tokens, which in Chinese and Japanese are pairs of characters that overlap.
func Join(tokens []string) string {
	var joined strings.Builder
	joined.WriteString(tokens[0])
	for at, token := range tokens[1:] {
		if !Overlap(tokens[at], token) {
			joined.WriteString(" " + token)
		} else {
			joined.WriteString(token[len(token)/2:])
		}
	}
	return joined.String()
}

// Overlap reports whether two tokens are pairs of characters from one run of three.
func Overlap(first, second string) bool {
	const size = len("字")
	return len(first) == 2*size && len(second) == 2*size && first[size:] == second[:size] && model.IsUnspaced(first)
}

func stemsOf(words []string, language text.Language) string {
	var stems strings.Builder
	stems.WriteString(text.Stem(words[0], language))
	for _, word := range words[1:] {
		stems.WriteString(" " + text.Stem(word, language))
	}
	return stems.String()
}

// Pieces returns the built-in model's pieces of a word or phrase.
func Pieces(phrase string, language text.Language) (pieces []int32) {
	for word := range strings.FieldsSeq(phrase) {
		pieces = model.Builtin().Vocabulary.AppendWord(pieces, &text.Word{Text: word, Language: language})
	}
	return pieces
}

func cosine(word string, language text.Language, gloss Gloss) float32 {
	meaning, other := model.Builtin().Meaning(Pieces(word, language)), model.Builtin().Meaning(Pieces(gloss.String(), text.English))
	return meaning.Dot(&other)
}

// EndsWord reports whether a Japanese character and its particle are only the end of the word before.
func EndsWord(before, token string) bool {
	first, _ := utf8.DecodeRuneInString(before)
	return unicode.Is(unicode.Han, first) && Overlap(before, token)
}
