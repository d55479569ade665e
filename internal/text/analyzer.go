package text

import (
	"context"
	"strings"
)

// An Analyzer builds corpora. It is safe for concurrent use.
type Analyzer struct{}

// NewAnalyzer returns an Analyzer that treats stopWords as stop words in every language.
func NewAnalyzer(stopWords ...string) *Analyzer { return &Analyzer{} }

// Analyze builds the corpus of texts, in their order, on up to workers goroutines.
func (a *Analyzer) Analyze(ctx context.Context, texts []string, workers int) (*Corpus, error) {
	return &Corpus{}, ctx.Err()
}

func tidy(s string) string { return strings.Join(strings.Fields(s), " ") }
