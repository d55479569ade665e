// Package theme finds what a group of reviews talks about, and who says what.
//
// Discover names the themes of a corpus. A Matcher finds their mentions, in
// every language of the glossary. Which words make a mention follows from a
// theme's name alone, so a count means the same in every group and the counts
// of groups add up.
package theme

import (
	"github.com/chorus/chorus/internal/glossary"
	"github.com/chorus/chorus/internal/opinion"
	"github.com/chorus/chorus/internal/text"
)

// A Theme is a name and the words that mention it.
type Theme struct {
	Name string
	// Language is that of its name; it is matched in any language.
	Language text.Language
	// Concepts are mentioned by each word that means one, or a kind of one.
	Concepts []glossary.Gloss `json:",omitempty"`
	// Phrases are runs of lower-case tokens, matched by their stems. One of a single word is for what the glossary lacks.
	Phrases [][]string
	// Literal phrases count in every sense, as a user's own keywords do.
	Literal bool
	// Typed phrases are a user's, and match only the forms of their words.
	Typed bool `json:",omitempty"`
}

// named returns the theme that a word, or a few words, stand for.
func named(language text.Language, words ...string) Theme {
	theme := Theme{Name: glossary.Join(words), Language: language}
	if len(words) == 2 && isAttribute(words[1]) {
		words = words[:1] // "battery life" is all that is said of the battery
	}
	if concept := glossary.Named(words...); concept != 0 {
		theme.Concepts = []glossary.Gloss{concept}
	}
	theme.Phrases = [][]string{words}
	return theme
}

// ID follows from the name, as the words that mention a theme do.
func (t Theme) ID() opinion.ID { return opinion.NewID(opinion.Theme, t.Name) }
