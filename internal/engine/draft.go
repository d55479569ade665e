package engine

import (
	"context"
	"errors"

	"github.com/chorus/chorus/codebook"
	"github.com/chorus/chorus/internal/coder"
	"github.com/chorus/chorus/internal/opinion"
	"github.com/chorus/chorus/internal/point"
	"github.com/chorus/chorus/internal/record"
	"github.com/chorus/chorus/internal/redact"
)

// ErrNoPoints says that there is nothing to put in a codebook.
var ErrNoPoints = errors.New("no point is made by two reviews or more; write a codebook by hand, with a name for each point")

// Draft returns as a codebook the points of a whole input: so many complaints, and half as many praises.
// If the run has a codebook, they are those that it lacks, and may be none.
func (e *Engine) Draft(ctx context.Context, in *record.Input, scale opinion.Scale, complaints int) (*codebook.Book, error) {
	a := &e.Annotator
	if a.Reader != nil {
		return a.draftByReader(ctx, in, scale, complaints)
	}
	records, err := e.draftedFrom(ctx, in, scale)
	if err != nil {
		return nil, err
	}
	b, err := a.annotate(ctx, records, scale, &Codebook{})
	if err != nil {
		return nil, err
	}
	found, err := a.discoverPoints(ctx, b)
	if err == nil {
		b.annotations, err = point.NewMatcher(found.All).Match(ctx, b.forPoints(), a.Workers)
	}
	if err != nil {
		return nil, err
	}
	b.indexAnnotations()
	counts, offered := a.count(b), &found
	if a.Coder != nil {
		offered = found.large(counts)
	}
	var chosen []point.Point
	for _, shown := range offered.choose(counts, scale, complaints) {
		for _, p := range found.All {
			if p.ID != shown.Key {
				continue
			}
			if name := redact.Text(p.Name, shown.Private...); name != p.Name {
				p.ID, p.Name = codebook.IDOf(name), name
			}
			chosen = append(chosen, p)
		}
	}
	if chosen == nil && a.Coder == nil {
		return nil, ErrNoPoints
	}
	private := func(document int32) []string { return b.records[document].Private }
	return coder.Drafter{Reviews: b.forPoints(), Analyzer: a.Analyzer, Private: private}.Draft(chosen), ctx.Err()
}

// draftedFrom returns the records in which a run would discover the points of the whole input.
func (e *Engine) draftedFrom(ctx context.Context, in *record.Input, scale opinion.Scale) ([]record.Record, error) {
	several, err := in.Finish(ctx)
	if err != nil {
		return nil, err
	}
	sample := in.Sample(several)
	if err := e.Annotator.checkRatings(ctx, sample.Rated, scale); err != nil || several {
		return sample.Texts, err
	}
	for j := range in.Jobs(ctx) {
		if j.Large != nil {
			for records, err := range j.Large.Batches(ctx, e.Budget) {
				return records, err
			}
		}
		if j.Err != nil || len(j.Groups) == 0 {
			return nil, j.Err
		}
		return record.Distinct(j.Groups[0]), nil
	}
	return nil, ctx.Err()
}
