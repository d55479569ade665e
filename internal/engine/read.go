package engine

import (
	"context"
	"iter"

	"github.com/chorus/chorus/internal/finding"
	"github.com/chorus/chorus/internal/opinion"
	"github.com/chorus/chorus/internal/point"
	"github.com/chorus/chorus/internal/record"
	"github.com/chorus/chorus/internal/text"
)

// A Read is some records with their sentences judged, for a caller that counts points in its own way.
type Read struct {
	annotator *Annotator
	batch     *batch
}

// Read splits records and judges their sentences, as a run does.
func (a *Annotator) Read(ctx context.Context, records []record.Record, scale opinion.Scale) (Read, error) {
	b, err := a.annotate(ctx, records, scale, &Codebook{})
	return Read{a, b}, err
}

// Corpus has a document for each record.
func (r Read) Corpus() *text.Corpus { return r.batch.corpus }

// Discover returns the points that the records bear out.
func (r Read) Discover(ctx context.Context) (Points, error) {
	return r.annotator.discoverPoints(ctx, r.batch)
}

// Sampled shows visit each clause that Discover read, in order.
func (r Read) Sampled(visit func(*point.Clause)) {
	point.NewMatcher().With(func(_ []opinion.Annotation, clauses iter.Seq[*point.Clause]) []opinion.Annotation {
		for c := range clauses {
			visit(c)
		}
		return nil
	}).MatchSample(r.batch.forPoints())
}

// Coded returns the points of the user's codebook, which Discover leaves out.
func (a *Annotator) Coded() []point.Point { return a.coded().All }

// Match returns the clauses that make some points, in the order of their tokens.
func (r Read) Match(ctx context.Context, points *point.Matcher) ([]opinion.Annotation, error) {
	defer r.batch.forPoints().Release()
	return r.annotator.matchPoints(ctx, r.batch, points)
}

// Quote returns a sentence with its source.
func (r Read) Quote(sentence int32) finding.Sentence { return r.batch.quote(int(sentence)) }
