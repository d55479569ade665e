// Package wordnet answers questions about English words from tables made of
// Princeton's WordNet 3.0 (see data/LICENSE). The tables are searched where
// they are embedded, so there is nothing to load.
//
// WordNet holds nouns, verbs, adjectives and adverbs only: "the" is unknown,
// and "in" is an inch. Leave out stop words first.
package wordnet

import (
	_ "embed" // the tables
	"encoding/binary"
	"strings"

	"github.com/chorus/chorus/internal/wordnet/table"
)

//go:generate go run ./generate /usr/share/wordnet data

var (
	// lemmas maps a lemma to a sense for each of its parts of speech: the
	// first synset (4 bytes), its category (1) and the lemma's tag count (2).
	//
	//go:embed data/lemmas.bin
	lemmas table.Table
	// exceptions maps an irregular form to runs of: part, length, lemma.
	//
	//go:embed data/exceptions.bin
	exceptions table.Table
)

const senseSize = 7

// A Part is a part of speech, or a set of them.
type Part uint8

// The parts of speech.
const (
	Noun Part = 1 << iota
	Verb
	Adjective
	Adverb
)

// An Entry is what is known of a word. It is zero for an unknown word.
type Entry struct {
	// Lemma, Part and Synset are those of the word's likeliest reading.
	Lemma  string
	Synset Synset
	Part   Part
	// Parts holds every part of speech that the word can be.
	Parts Part
	// Category is that of the word's first sense as a noun, if it can be one.
	Category Category
	// Frequency estimates how often this form occurs in WordNet's tagged
	// corpus of some 250,000 words. It is above zero for every known word.
	Frequency float32
	// NounShare is the share of Frequency in which the word is a noun.
	NounShare float32
}

// Known reports whether WordNet has the word.
func (e Entry) Known() bool { return e.Parts != 0 }

// An inflection is one of the detachment rules of WordNet's morphy.
type inflection struct {
	suffix, ending string
	part           Part
}

var (
	endingInS = [...]inflection{
		{"s", "", Noun | Verb}, {"ies", "y", Noun | Verb}, {"es", "", Verb},
		{"ses", "s", Noun}, {"xes", "x", Noun}, {"zes", "z", Noun}, {"ches", "ch", Noun}, {"shes", "sh", Noun},
	}
	otherEndings = [...]inflection{
		{"ed", "e", Verb}, {"ed", "", Verb}, {"ing", "e", Verb}, {"ing", "", Verb}, {"men", "man", Noun},
		{"er", "", Adjective}, {"er", "e", Adjective}, {"est", "", Adjective}, {"est", "e", Adjective},
	}
)

// Lookup returns the entry of a lower-case word in any inflected form. It does not allocate.
func Lookup(word string) Entry {
	s := search{word: word}
	s.try(word, "", Noun|Verb|Adjective|Adverb)
	var irregular Part
	for _, rest := exceptions.Find(word, ""); rest != ""; {
		part, end := Part(rest[0]), 2+int(rest[1])
		// A form listed as its own lemma, such as "seed", only turns the rules off.
		if lemma := rest[2:end]; lemma != word {
			s.try(lemma, "", part)
		}
		irregular, rest = irregular|part, rest[end:]
	}
	for _, rule := range rulesFor(word) {
		if base, found := strings.CutSuffix(word, rule.suffix); found && len(base)+len(rule.ending) > 1 {
			s.try(base, rule.ending, rule.part&^irregular)
		}
	}
	if s.Known() {
		s.NounShare /= s.Frequency
	}
	return s.Entry
}

// Has reports Lookup(word).Known(), at less cost.
func Has(word string) bool {
	if strings.ContainsFunc(word, func(r rune) bool { return r > 'z' }) {
		return false
	}
	_, senses := lemmas.Find(word, "")
	return senses != "" || Lookup(word).Known()
}

func rulesFor(word string) []inflection {
	switch {
	case strings.HasSuffix(word, "ss"):
		return nil
	case strings.HasSuffix(word, "s"):
		return endingInS[:]
	}
	return otherEndings[:]
}

// A search gathers the readings of a word.
type search struct {
	Entry
	word           string
	best, bestNoun float32
}

// try adds the readings of the lemma base+ending as any of parts.
func (s *search) try(base, ending string, parts Part) {
	lemma, senses := lemmas.Find(base, ending)
	for ; senses != ""; senses = senses[senseSize:] {
		synset := synsetAt(senses)
		part := synset.part()
		if parts&part == 0 {
			continue
		}
		// Half a tag keeps the words that the corpus never used.
		tags := float32(binary.LittleEndian.Uint16([]byte(senses[5:senseSize]))) + 0.5
		frequency := float32(tags * formShare(s.word, lemma, part))
		s.Parts |= part
		s.Frequency += frequency
		if frequency > s.best {
			s.best, s.Lemma, s.Part, s.Synset = frequency, lemma, part, synset
		}
		if part == Noun {
			s.NounShare += frequency
			if frequency > s.bestNoun {
				s.bestNoun, s.Category = frequency, Category(senses[4])
			}
		}
	}
}

// formShare is roughly how much of a lemma's use falls to one of its forms.
// Tags are counted by lemma, so without it "building" would be as often a verb
// as all of "build".
func formShare(word, lemma string, part Part) float32 {
	switch inflected := word != lemma; {
	case part == Noun && inflected:
		return 0.3
	case part == Noun:
		return 0.7
	case part != Verb && inflected:
		return 0.05
	case part != Verb:
		return 0.95
	case !inflected:
		return 0.35
	case strings.HasSuffix(word, "ing"):
		return 0.15
	case strings.HasSuffix(word, "s"):
		return 0.1
	}
	return 0.4
}
