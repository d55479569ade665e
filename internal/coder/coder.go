// Package coder finds the clauses that make the points of a codebook, which are given in words alone.
package coder

import (
	"context"
	"slices"
	"strings"

	"github.com/chorus/chorus/codebook"
	"github.com/chorus/chorus/internal/opinion"
	"github.com/chorus/chorus/internal/point"
	"github.com/chorus/chorus/internal/text"
)

// A Coder matches one book. It is safe for concurrent use.
type Coder struct {
	// Points are the book's, in its order. They have no Rules.
	Points []point.Point
	codes  []code
}

type code struct {
	point.Point
	said []point.Clause
}

// New returns the Coder of a book that has no mistake.
func New(book *codebook.Book, analyzer *text.Analyzer) (*Coder, error) {
	c := &Coder{}
	for _, p := range book.Points {
		own := code{Point: point.Point{ID: p.ID, Name: p.Name, Polarity: opinion.PolarityNamed(string(p.Polarity)), Sureness: 1}}
		corpus, err := analyzer.Analyze(context.Background(), slices.Concat([]string{p.Name}, p.Means, p.Examples), 1)
		if err != nil {
			return nil, err
		}
		_, err = point.NewMatcher().With(func(found []opinion.Annotation, c *point.Clause) []opinion.Annotation {
			own.said = append(own.said, point.Clause{Meaning: new(*c.Meaning)})
			return found
		}).Match(context.Background(), point.NewReviews(corpus, nil, func(int) float32 { return 0 }), 1)
		if err != nil {
			return nil, err
		}
		c.Points, c.codes = append(c.Points, own.Point), append(c.codes, own)
	}
	return c, nil
}

// Finder returns the means to find the book's points in a corpus.
func (c *Coder) Finder(*text.Corpus) point.Finder {
	return func(found []opinion.Annotation, clause *point.Clause) []opinion.Annotation {
		for _, p := range c.codes {
			sided := slices.ContainsFunc(clause.Odds, func(o point.Odds) bool { return int(o.Output) == point.BuiltinCatalogue().Any(p.Polarity) })
			if sided && slices.ContainsFunc(p.said, func(said point.Clause) bool { return said.Meaning.Dot(clause.Meaning) > 0.55 }) {
				found = append(found, opinion.Annotation{Entry: p.Entry(), Span: clause.Span, Sentence: clause.Sentence, Score: float32(p.Polarity) / 2, Polarity: p.Polarity})
			}
		}
		return found
	}
}

// Lacking returns those of some points, just discovered in r, that the book does not have in any words.
func (c *Coder) Lacking(found []point.Point, r *point.Reviews) []point.Point {
	// A point is in the book if so many of its sentences make one of the book's.
	const mostCoded = 0.5
	found = slices.DeleteFunc(found, func(p point.Point) bool {
		return slices.ContainsFunc(c.Points, func(own point.Point) bool {
			return own.Entry() == p.Entry() || own.Polarity == p.Polarity && strings.EqualFold(own.Name, p.Name)
		})
	})
	type side struct {
		sentence int32
		polarity opinion.Polarity
	}
	coded := map[side]bool{}
	for _, a := range point.NewMatcher().With(c.Finder(r.Corpus())).MatchSample(r) {
		coded[side{a.Sentence, a.Polarity}] = true
	}
	surplus := map[opinion.ID]float32{}
	for _, a := range point.NewMatcher(found).MatchSample(r) {
		if surplus[a.Entry] -= mostCoded; coded[side{a.Sentence, a.Polarity}] {
			surplus[a.Entry]++
		}
	}
	return slices.DeleteFunc(found, func(p point.Point) bool { return surplus[p.Entry()] > 0 })
}
