package main

import (
	"cmp"
	"fmt"
	"log"
	"path/filepath"
	"slices"
	"strings"

	"github.com/chorus/chorus"
	"github.com/chorus/chorus/input"
	"github.com/chorus/chorus/internal/text"
	"github.com/chorus/chorus/metric"
)

// articleVariants start with the article's own pipeline, and leave its steps out one by one.
var articleVariants = []struct {
	name string
	opts chorus.Options
}{
	{"The article's: spelling, synset-path, textrank", chorus.Options{Method: "textrank", Similarity: "synset-path", Spelling: true, Themes: new(0)}},
	{"Without spelling", chorus.Options{Method: "textrank", Similarity: "synset-path", Themes: new(0)}},
	{"With synset in place of synset-path", chorus.Options{Method: "textrank", Similarity: "synset", Spelling: true, Themes: new(0)}},
	{"Plain textrank", chorus.Options{Method: "textrank", Themes: new(0)}},
	{"consensus", chorus.Options{}},
	{"random", chorus.Options{Method: "random", Themes: new(0)}},
}

// An article is the review article's pipeline on its own data. The page shows
// none of the reviews' text, which is not ours to publish.
type article struct {
	Reviews, Products int
	byProduct         map[string][]string
	summaries         [][]chorus.Summary // by variant, then product
}

// Article summarizes every product in every variant.
func (l *lab) Article() (*article, error) {
	log.Print("reading datafiniti.csv")
	export, err := input.Open(l.ctx, []string{filepath.Join(l.data, "reviews", "datafiniti.csv")}, nil, input.Options{})
	if err != nil {
		return nil, err
	}
	defer export.Close()
	documents, err := export.All(l.ctx)
	if err != nil {
		return nil, err
	}
	a := &article{Reviews: len(documents), byProduct: map[string][]string{}}
	for _, document := range documents {
		a.byProduct[document.Group] = append(a.byProduct[document.Group], document.Text)
	}
	a.Products = len(a.byProduct)
	for _, variant := range articleVariants {
		result, err := chorus.Summarize(l.ctx, documents, variant.opts)
		if err != nil {
			return nil, err
		}
		a.summaries = append(a.summaries, result.Groups)
	}
	return a, nil
}

// Variants compares the variants, as means over the products.
func (a *article) Variants() string {
	table := newTable(1, "Pipeline", "Words", "Sentences shared with the first", "Likeness to the reviews", "Repetition")
	var scorer metric.Scorer
	for v, variant := range articleVariants {
		var words, shared, likeness, repetition float64
		for p, summary := range a.summaries[v] {
			var sentences []metric.Text
			for _, sentence := range summary.Sentences {
				sentences = append(sentences, scorer.Tokenize(sentence.Text))
				words += float64(text.CountWords(sentence.Text))
				if slices.ContainsFunc(a.summaries[0][p].Sentences, func(s chorus.Sentence) bool { return s.Text == sentence.Text }) {
					shared++
				}
			}
			whole, reviews := metric.Join(sentences...), a.byProduct[summary.Group]
			for _, review := range reviews {
				likeness += 100 * scorer.RougeN(whole, scorer.Tokenize(review), 2).F1 / float64(len(reviews))
			}
			for i, sentence := range sentences {
				for _, earlier := range sentences[:i] {
					repetition += 100 * scorer.UnitOverlap(sentence, earlier) / float64(len(sentences)*(len(sentences)-1)/2)
				}
			}
		}
		mean := func(sum float64) string { return fmt.Sprintf("%.1f", sum/float64(a.Products)) }
		table.Add(variant.name, mean(words), mean(shared), mean(likeness), mean(repetition))
	}
	return draw(table)
}

// Largest lists the rows that the article's pipeline quotes for the n largest products.
func (a *article) Largest(n int) string {
	table := newTable(0, "Reviews", "Sentences", "Rows quoted")
	products := slices.SortedStableFunc(slices.Values(a.summaries[0]), func(x, y chorus.Summary) int {
		return cmp.Compare(len(a.byProduct[y.Group]), len(a.byProduct[x.Group]))
	})
	for _, product := range products[:min(n, len(products))] {
		var rows []string
		for _, sentence := range product.Sentences {
			rows = append(rows, fmt.Sprint(sentence.Row))
		}
		table.Add(fmt.Sprint(len(a.byProduct[product.Group])), fmt.Sprint(product.SentenceCount), strings.Join(rows, ", "))
	}
	return draw(table)
}
