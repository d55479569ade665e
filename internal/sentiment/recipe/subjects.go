package main

import (
	"maps"
	"slices"
	"strings"

	"github.com/chorus/chorus/internal/wordnet"
)

// subjectWords returns a test for the names of things. Ratings would teach that
// "tent" is a complaint, from dresses that fit like one, and every review of a
// tent would then lean. Words of the made-up lists and patterns are exempt, as those show their use.
func subjectWords(g grammar) func(word string) bool {
	madeUp := g.words(slices.DeleteFunc(slices.Collect(maps.Keys(g)), func(list string) bool {
		return list == bandFacts || strings.HasPrefix(list, "written_")
	})...)
	return func(word string) bool { return !madeUp[word] && namesThing(wordnet.Lookup(word)) }
}

func namesThing(entry wordnet.Entry) bool {
	switch entry.Category {
	case wordnet.Animal, wordnet.Artifact, wordnet.Body, wordnet.Communication, wordnet.Food, wordnet.Group, wordnet.Location,
		wordnet.Object, wordnet.Person, wordnet.Plant, wordnet.Quantity, wordnet.Substance, wordnet.Time:
		return entry.Part == wordnet.Noun
	}
	return false
}
