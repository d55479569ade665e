package main

import (
	"strings"
	"testing"

	"github.com/chorus/chorus/internal/glossary"
	"github.com/chorus/chorus/internal/text"
	"github.com/chorus/chorus/internal/wordnet"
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

func TestGivenWordsNameTheirConcepts(t *testing.T) {
	analyzer := text.NewAnalyzer()
	for line := range strings.Lines(givenWords) {
		cells := strings.Split(strings.TrimSuffix(line, "\n"), "\t")
		for _, cell := range cells[1:] {
			word, _, _ := strings.Cut(cell, "|")
			// An English word is read as one, and two others mean something else in another language.
			if line[0] == '#' || word == "" || wordnet.Lookup(word).Frequency >= 1 || word == "tela" || word == "motorista" {
				continue
			}
			var tokens []string
			for _, token := range analyzer.Words(word) {
				tokens = append(tokens, token.Text)
			}
			if got, want := glossary.Named(tokens...), glossary.Named(strings.Split(cells[0], "-")...); got != want {
				t.Errorf("%q means %q, want %q", word, got, want)
			}
		}
	}
}
