package text

import (
	"slices"
	"strings"
	"sync"
	"unicode"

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
	beforeOrdinal
	afterOrdinal
	nothing
	noFault
	exception
)

var cluesIn = lang.Classes("sentences", map[string]clues{
	"titles": title, "abbreviations": abbreviation, "before numbers": beforeNumber, "openers": opener, "conjunctions": conjunction,
	"unfinished": unfinished, "suffixes": nameSuffix, "pros": prosHeading, "cons": consHeading, "new words": newWord,
	"before ordinals": beforeOrdinal, "after ordinals": afterOrdinal, "nothing": nothing, "no faults": noFault, "exceptions": exception,
})

var englishClues = sync.OnceValue(func() map[string]clues { return cluesIn(English) })

// cluesOf looks up a word as it was written.
func cluesOf(word string) clues { return englishClues()[strings.ToLower(word)] }

// isOpener reports a capitalized word that is seldom anything but a sentence's first.
func isOpener(word string) bool {
	return word != "" && isUpper(word[0]) && word[1:] == strings.ToLower(word[1:]) && cluesOf(word)&opener != 0
}

// cluesAt returns the clues of a token of the document, in English and in the document's language.
func (s *scanner) cluesAt(token int) clues {
	form := &s.forms[s.tokens[token]]
	return form.clues | s.foreign[form.text]
}

// opens reports whether text starts with an opener, in English or in the document's language.
func (s *scanner) opens(text string) bool {
	return isOpener(leadingLetters(text)) || unicode.IsUpper(firstRune(text)) && s.foreignCluesOf(text)&opener != 0
}

// foreignCluesOf looks up the first word of text in the document's language.
func (s *scanner) foreignCluesOf(text string) clues {
	if s.foreign == nil {
		return 0
	}
	text = text[:min(len(text), longestWordBytes)]
	return s.foreign[strings.ToLower(text[:len(text)-len(strings.TrimLeftFunc(text, unicode.IsLetter))])]
}

// endsAtAbbreviation reports a sentence whose full stop the document's own language may read otherwise.
func (s *scanner) endsAtAbbreviation() bool {
	return len(s.foreign) > 0 && slices.ContainsFunc(s.sentences[:len(s.sentences)-1], func(sentence Sentence) bool {
		last := &s.forms[s.tokens[sentence.To-1]]
		return s.text[sentence.End-1] == '.' && (last.kind == Number || s.foreign[last.text]&(title|abbreviation|beforeNumber) != 0)
	})
}

// englishPhrases returns a function that reads a list on its first call.
func englishPhrases(name string) func() []string {
	return sync.OnceValue(func() []string { return slices.Collect(lang.List{Subject: "sentences", Name: name}.Phrases(English)) })
}
