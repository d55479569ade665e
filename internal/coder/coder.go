// Package coder matches what users ask for in words: the points of a codebook, and a question.
//
// A point is one or more statements (statement.go), which its examples teach (examples.go). Each gives
// a clause some signals, whose weighted sum is the log-odds that it makes the point (find.go).
// Nothing is learned from the other reviews or the other points. docs/codebooks.md has the figures.
package coder

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"sync"

	"github.com/chorus/chorus/codebook"
	"github.com/chorus/chorus/internal/model"
	"github.com/chorus/chorus/internal/opinion"
	"github.com/chorus/chorus/internal/point"
	"github.com/chorus/chorus/internal/text"
	"github.com/chorus/chorus/internal/theme"
)

// A Coder matches one book. It is safe for concurrent use.
type Coder struct {
	// Points are the book's, in its order. They have no Rules.
	Points []point.Point
	// Weights and Trace are for fitting, and are set before the first use.
	Weights *Weights
	Trace   func(*Verdict)
	// traceExample is told of each sentence that counts because a point has it as an example.
	traceExample func(point int, sentence int32)

	// compiled is put off, since options are also checked by making a Coder.
	compiled func() *book
}

// A book is a codebook that is ready for use.
type book struct {
	weights *Weights
	codes   []code
	lexicon lexicon
	// phrases finds keywords, and counter-examples of a few words. It is nil if there are none.
	phrases *theme.Matcher
}

// A code is a point that is ready for use.
type code struct {
	entry opinion.ID
	side  opinion.Polarity
	// least is the log-odds from which a clause makes it.
	least      float32
	statements []*statement
	// examples and counters have the clauses of each kind that tell most.
	examples []model.Meaning
	counters []counter
	// keywords and barred are the IDs of its phrases.
	keywords, barred opinion.ID
}

// matchStep is the log-odds between one codebook.Match and the next.
const matchStep = 0.5

func leastOf(match codebook.Match) float32 {
	all := codebook.Matches()
	return matchStep * float32(slices.Index(all, codebook.Normal)-slices.Index(all, cmp.Or(match, codebook.Normal)))
}

// New returns the Coder of a book that has no mistake. It keeps nothing that the caller may change.
func New(from *codebook.Book, analyzer *text.Analyzer) *Coder {
	c, points := &Coder{Weights: &fitted}, slices.Clone(from.Points)
	for index := range points {
		p := &points[index]
		p.Means, p.Keywords, p.Examples, p.CounterExamples = slices.Clone(p.Means), slices.Clone(p.Keywords), slices.Clone(p.Examples), slices.Clone(p.CounterExamples)
		c.Points = append(c.Points, point.Point{ID: p.ID, Name: p.Name, Polarity: opinion.PolarityNamed(string(p.Polarity)), Sureness: 1})
	}
	c.compiled = sync.OnceValue(func() *book { return c.compile(points, analyzer) })
	return c
}

func (c *Coder) compile(points []codebook.Point, analyzer *text.Analyzer) *book {
	b := &book{weights: c.Weights, codes: make([]code, len(points))}
	var phrases []theme.Theme
	addPhrases := func(name string, texts []string) opinion.ID {
		own := theme.WithKeywords(analyzer, name, strings.Join(texts, ","))
		if len(own.Phrases) > 0 {
			phrases = append(phrases, own)
		}
		return own.ID()
	}
	for index, p := range points {
		own := &b.codes[index]
		own.entry, own.side, own.least = c.Points[index].Entry(), c.Points[index].Polarity, leastOf(p.Match)
		own.statements = b.statementsOf(p, own.side, analyzer)
		short := b.learn(index, p, analyzer)
		own.keywords, own.barred = addPhrases("+"+p.ID, p.Keywords), addPhrases("-"+p.ID, short)
	}
	if phrases != nil {
		b.phrases = theme.NewMatcher(phrases)
	}
	return b
}

// analyze splits a few texts of a book. Only a context that ends could make it fail.
func analyze(analyzer *text.Analyzer, texts []string) *text.Corpus {
	corpus, _ := analyzer.Analyze(context.Background(), texts, 1)
	return corpus
}

// Lacking returns those of some points, just discovered in r, that the book does not have in any words.
func (c *Coder) Lacking(found []point.Point, r *point.Reviews) []point.Point {
	// A point is in the book if more than this share of its sentences make any of the book's on its side.
	const mostCoded = 0.6
	found = slices.DeleteFunc(found, func(p point.Point) bool {
		return slices.ContainsFunc(c.Points, func(own point.Point) bool {
			return own.Entry() == p.Entry() || own.Polarity == p.Polarity && strings.EqualFold(own.Name, p.Name)
		})
	})
	if len(found) == 0 {
		return nil
	}
	type side struct {
		sentence int32
		polarity opinion.Polarity
	}
	matched, wanted, coded := point.NewMatcher(found).MatchSample(r), make([]bool, len(r.Corpus().Sentences)), map[side]bool{}
	for _, a := range matched {
		wanted[a.Sentence] = true
	}
	for _, a := range point.NewMatcher().With(c.finderAmong(r, wanted)).MatchSample(r) {
		coded[side{a.Sentence, a.Polarity}] = true
	}
	surplus := map[opinion.ID]float32{}
	for _, a := range matched {
		if surplus[a.Entry] -= mostCoded; coded[side{a.Sentence, a.Polarity}] {
			surplus[a.Entry]++
		}
	}
	return slices.DeleteFunc(found, func(p point.Point) bool { return surplus[p.Entry()] > 0 })
}
