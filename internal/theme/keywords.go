package theme

import (
	"cmp"
	"strings"

	"github.com/chorus/chorus/internal/glossary"
	"github.com/chorus/chorus/internal/model"
	"github.com/chorus/chorus/internal/text"
	"github.com/chorus/chorus/internal/wordnet"
)

// WithKeywords returns a user's own theme. keywords are words or phrases
// between commas, and are read as the documents will be.
func WithKeywords(analyzer *text.Analyzer, name, keywords string) Theme {
	theme := Theme{Name: strings.TrimSpace(name), Literal: true, Typed: true}
	for keyword := range strings.FieldsFuncSeq(keywords, func(r rune) bool { return r == ',' || r == '，' || r == '、' }) {
		if phrase := phraseOf(analyzer, keyword); len(phrase) > 0 {
			theme.Phrases = append(theme.Phrases, phrase)
		}
	}
	return theme
}

// Asked returns the theme of a word in a question. One that the dictionary lacks may also be written as two, as "GoPro" is.
func Asked(word *text.Word) Theme {
	const shortest = 2
	theme := named(word.Language, word.Text)
	theme.Typed = true
	for cut := shortest; cut <= len(word.Text)-shortest && !wordnet.Has(word.Text); cut++ {
		if first, second := word.Text[:cut], word.Text[cut:]; wordnet.Has(first) && wordnet.Has(second) {
			theme.Phrases = append(theme.Phrases, []string{first, second})
		}
	}
	return theme
}

// IsAttribute reports a noun that only says how good the noun before it is, as in "battery life".
func IsAttribute(word string) bool { return isAttribute(word) }

// IsFormOf reports whether a word that has the stem of a typed one is also a form of it. The stemmer joins
// "quit" and "quite", or "organ" and "organic", and the dictionary or their meanings tell them apart.
func IsFormOf(typed string, word *text.Word) bool {
	const leastAlike = 0.45
	if typed == word.Text || cmp.Or(word.Language, text.English) != text.English {
		return true
	}
	short, long := typed, word.Text
	if len(long) < len(short) {
		short, long = long, short
	}
	for _, ending := range [...]string{"s", "ed", "ing"} {
		if long == short+ending || long == strings.TrimSuffix(short, "e")+ending {
			return true
		}
	}
	if a, b := wordnet.Lookup(short), wordnet.Lookup(long); !a.Known() || !b.Known() || a.Lemma == b.Lemma {
		return true
	}
	a, b := model.Builtin().Meaning(glossary.Pieces(short, text.English)), model.Builtin().Meaning(glossary.Pieces(long, text.English))
	return a.Dot(&b) >= leastAlike
}

// Called returns the theme that Discover means by a name.
func Called(analyzer *text.Analyzer, name string) (theme Theme) {
	if phrase := phraseOf(analyzer, name); len(phrase) > 0 {
		theme = named("", phrase...)
	}
	theme.Name = strings.TrimSpace(name)
	return theme
}

func phraseOf(analyzer *text.Analyzer, words string) (phrase []string) {
	for _, word := range analyzer.Words(words) {
		phrase = append(phrase, word.Text)
	}
	return phrase
}
