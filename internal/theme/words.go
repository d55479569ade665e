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

// genericIn holds the nouns that reviews use whatever they are about, and in
// languages that inflect much, their stems too.
var genericIn = lang.Lazy(func(language text.Language) map[string]bool {
	words := map[string]bool{}
	for word := range list("generic").Words(language) {
		if words[word] = true; language != text.English {
			words[text.Stem(word, language)] = true
		}
	}
	return words
})

// familyNumber returns the family of an English stem, or of a hyphenated phrase's, or 0.
func familyNumber(stem string) int { return families().numbers[stem] }

var (
	// isAttribute reports a noun that only says how good the noun before it is.
	isAttribute      = lang.Set(list("attributes").Words)
	isOftenPointedAt = lang.Set(list("often pointed at").Words)
	featureLeads     = sync.OnceValue(func() []string { return slices.Collect(list("before features").Words(text.English)) })
)
