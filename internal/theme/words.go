package theme

import (
	"slices"
	"strings"
	"sync"

	"github.com/chorus/chorus/internal/lang"
	"github.com/chorus/chorus/internal/text"
)

func list(name string) lang.List { return lang.List{Subject: "themes", Name: name} }

type familyTable struct {
	// phrases is indexed by a family's number, and is nil at 0.
	phrases [][][]string
	numbers map[string]int
}

var families = sync.OnceValue(func() familyTable {
	table := familyTable{make([][][]string, 1), map[string]int{}}
	for line := range list("synonyms").Lines(text.English) {
		var family [][]string
		for phrase := range strings.FieldsSeq(line) {
			family = append(family, strings.Split(phrase, "-"))
			table.numbers[text.Stem(phrase, text.English)] = len(table.phrases)
		}
		table.phrases = append(table.phrases, family)
	}
	return table
})

// familyNumber returns the family of an English stem, or of a hyphenated phrase's, or 0.
func familyNumber(stem string) int { return families().numbers[stem] }

var (
	// isAttribute reports a noun that only says how good the noun before it is.
	isAttribute      = lang.Set(list("attributes").Words)
	isGeneric        = lang.Set(list("generic").Words)
	isOftenPointedAt = lang.Set(list("often pointed at").Words)
	followsNoun      = lang.Set(list("after nouns").Words)
	featureLeads     = sync.OnceValue(func() []string { return slices.Collect(list("before features").Words(text.English)) })
)

// A role is what a word tells of the word beside it.
type role uint8

const (
	// An article comes before a noun.
	article role = 1 << iota
	// A demonstrative comes before the name of the thing under review.
	demonstrative
	// A copula follows what is being judged.
	copula
	// A verdict comes before what is being judged.
	verdict
	// An owner comes before what the writer has.
	owner
)

var rolesIn = lang.Classes("themes", map[string]role{
	"articles": article, "demonstratives": demonstrative, "copulas": copula, "verdicts": verdict, "owners": owner,
})

func hasGrammar(language text.Language) bool { return len(rolesIn(language)) > 0 }

func roleOf(word *text.Word) role {
	if word.Language == "zh" || word.Language == "ja" {
		// The pair after a noun ends in an adverb of degree, or a particle.
		if len(word.Text) == 6 && followsNoun(word.Text[3:]) {
			return copula
		}
		return 0
	}
	return rolesIn(word.Language)[word.Text]
}
