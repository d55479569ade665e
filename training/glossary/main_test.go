package main

import (
	"strings"
	"testing"

	"github.com/chorus/chorus/internal/glossary"
)

// It fails when a list has changed and the table has not been made again.
func TestTheShippedTableHoldsTheLists(t *testing.T) {
	named := func(phrase string) glossary.Gloss { return glossary.Named(strings.Fields(phrase)...) }
	for family := range linesOf(synonyms) {
		for _, word := range family {
			if got := named(word).String(); got != family[0] {
				t.Errorf("%q means %q, want %q", word, got, family[0])
			}
		}
	}
	for line := range linesOf(kinds) {
		for _, word := range line[1:] {
			if broad := strings.Trim(line[0], ": "); broad != "" && word[0] != '*' && !named(word).Under(named(broad)) {
				t.Errorf("%q is no kind of %s", word, broad)
			}
		}
	}
}
