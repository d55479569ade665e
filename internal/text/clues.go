package text

import (
	"slices"
	"strings"
	"sync"

	"github.com/chorus/chorus/internal/lang"
)

// clues are what a word tells of where sentences end. The lists in
// internal/lang explain each.
type clues uint16

const (
	title clues = 1 << iota
	abbreviation
	beforeNumber
	opener
	conjunction
	unfinished
	nameSuffix
	prosHeading
	consHeading
	newWord
)

var cluesIn = lang.Classes("sentences", map[string]clues{
	"titles": title, "abbreviations": abbreviation, "before numbers": beforeNumber, "openers": opener, "conjunctions": conjunction,
	"unfinished": unfinished, "suffixes": nameSuffix, "pros": prosHeading, "cons": consHeading, "new words": newWord,
})

var englishClues = sync.OnceValue(func() map[string]clues { return cluesIn(English) })

// cluesOf looks up a word as it was written.
func cluesOf(word string) clues { return englishClues()[strings.ToLower(word)] }

// isOpener reports a capitalized word that is seldom anything but a sentence's first.
func isOpener(word string) bool {
	return word != "" && isUpper(word[0]) && word[1:] == strings.ToLower(word[1:]) && cluesOf(word)&opener != 0
}

// englishPhrases returns a function that reads a list on its first call.
func englishPhrases(subject, name string) func() []string {
	return sync.OnceValue(func() []string { return slices.Collect(lang.List{Subject: subject, Name: name}.Phrases(English)) })
}
