package theme

import (
	"strings"

	"github.com/chorus/chorus/internal/text"
)

// WithKeywords returns a user's own theme. keywords are words or phrases
// between commas, and are read as the documents will be.
func WithKeywords(analyzer *text.Analyzer, name, keywords string) Theme {
	theme := Theme{Name: strings.TrimSpace(name), Literal: true}
	for keyword := range strings.FieldsFuncSeq(keywords, func(r rune) bool { return r == ',' || r == '，' || r == '、' }) {
		if phrase := phraseOf(analyzer, keyword); len(phrase) > 0 {
			theme.Phrases = append(theme.Phrases, phrase)
		}
	}
	return theme
}

// About returns the theme of any content word of a query, with its variants.
func About(analyzer *text.Analyzer, query string) Theme {
	theme := Theme{Name: query}
	words := analyzer.Words(query)
	for at, word := range words {
		// "Battery life" does not ask for all that is said of life.
		if (!word.Stop || len(words) == 1) && (at == 0 || !isAttribute(word.Text)) {
			part := named(word.Language, word.Text)
			theme.Phrases, theme.Concepts = append(theme.Phrases, part.Phrases...), append(theme.Concepts, part.Concepts...)
		}
	}
	return theme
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
