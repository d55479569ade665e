package theme

import (
	"context"
	"strings"

	"github.com/chorus/chorus/internal/text"
)

// WithKeywords returns a user's own theme. keywords are words or phrases
// between commas, and are read as the documents will be.
func WithKeywords(analyzer *text.Analyzer, name, keywords string) Theme {
	theme := Theme{Name: strings.TrimSpace(name)}
	for keyword := range strings.FieldsFuncSeq(keywords, func(r rune) bool { return r == ',' || r == '，' || r == '、' }) {
		var phrase []string
		for _, word := range wordsOf(analyzer, keyword) {
			phrase = append(phrase, word.Text)
		}
		if len(phrase) > 0 {
			theme.Phrases = append(theme.Phrases, phrase)
		}
	}
	return theme
}

// About returns the theme of any content word of a query, with its variants.
func About(analyzer *text.Analyzer, query string) Theme {
	theme := Theme{Name: query}
	words := wordsOf(analyzer, query)
	for at, word := range words {
		// "Battery life" does not ask for all that is said of life.
		if (!word.Stop || len(words) == 1) && (at == 0 || !isAttribute(word.Text)) {
			theme.Phrases = append(theme.Phrases, Named(word.Language, word.Text).Phrases...)
		}
	}
	return theme
}

func wordsOf(analyzer *text.Analyzer, phrase string) (words []*text.Word) {
	// Analyze fails only on cancellation, or on gigabytes.
	corpus, _ := analyzer.Analyze(context.Background(), []string{phrase}, 1)
	for _, id := range corpus.Tokens {
		if corpus.Words[id].Kind != text.Punctuation {
			words = append(words, corpus.Words[id])
		}
	}
	return words
}
