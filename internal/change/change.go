// Package change finds the points that are new, rising, falling or over since a date.
//
//	gather    keep samples of all the documents and of the latest   (input.go)
//	discover  in each sample                                        (search.go)
//	count     every point in both periods, by product and by field  (count.go)
//	test      each point, with the mix of products held fixed       (judge.go, exact.go)
//	locate    the values of a field that hold most of a change      (where.go)
package change

import (
	"context"
	"errors"
	"time"

	"github.com/chorus/chorus/internal/engine"
	"github.com/chorus/chorus/internal/finding"
	"github.com/chorus/chorus/internal/opinion"
	"github.com/chorus/chorus/internal/point"
	"github.com/chorus/chorus/internal/record"
	"github.com/chorus/chorus/internal/trend"
)

// A Query says which documents are recent, and whose rows are wanted.
type Query struct {
	// Since starts the recent period. Failing that it has the last so many Days, or else a length that suits the dates.
	Since time.Time
	Days  int
	// Point is the id or name of the only point to report, changed or not.
	Point string
	// Rows asks for the rows of every change.
	Rows bool
}

// A Result is what changed between two periods.
type Result struct {
	Before, After Period
	// Changes has the complaints that grew first, and the surest first within each sort.
	Changes []Change
	// Tested counts the points that were compared.
	Tested int
	// Undated counts the records in neither period, and Unmatched the recent documents with no earlier ones of their product and language.
	Undated, Unmatched int
}

// A Period is the documents from one date to another.
type Period struct {
	First, Last time.Time
	Documents   int
	Ratings     opinion.Ratings
}

// A Kind says which way a point went.
type Kind string

// The kinds. Only a point that was asked for can be Steady.
const (
	New     Kind = "new"
	Rising  Kind = "rising"
	Falling Kind = "falling"
	Over    Kind = "over"
	Steady  Kind = "steady"
)

// A Change is a point whose share of the documents differs between the periods.
type Change struct {
	point.Point
	Private []string
	Kind    Kind
	// From is zero, unless Before counts only the documents from that date on.
	From          time.Time
	Before, After trend.Share
	// P is corrected for all that was tried.
	P      float64
	Where  []Place
	Quotes []finding.Sentence
	Rows   []Row
}

// A Row is a document that makes a point, with the sentence that does so most surely.
type Row struct {
	finding.Sentence
	Group  string
	Date   time.Time
	Recent bool
}

// ErrNoDates is for documents of which none has a date.
var ErrNoDates = errors.New("no review has a date, so changes cannot be found; name the column of dates with --date")

// Find compares the recent documents of an Input with the earlier ones.
func Find(ctx context.Context, e *engine.Engine, in *Input, scale opinion.Scale, query Query) (*Result, error) {
	window, err := in.window(query)
	if err != nil {
		return nil, err
	}
	if _, err := in.records.Finish(ctx); err != nil {
		return nil, err
	}
	run, end, err := e.WithReader(ctx, func() record.Sample { return in.records.Sample(true) }, scale)
	defer end()
	if err != nil {
		return nil, err
	}
	if run != e { // a language model's codebook is of all periods, and may lack what is new
		run.Annotator.Points = e.Annotator.Points
	}
	s := &search{engine: run, scale: scale, window: window}
	if err := s.discover(ctx, in); err != nil {
		return nil, err
	}
	if err := s.want(query); err != nil {
		return nil, err
	}
	counts, err := s.countAll(ctx, in.records)
	if err != nil {
		return nil, err
	}
	r := &Result{Tested: len(s.points), Undated: in.undated, Unmatched: counts.unmatched}
	r.Before, r.After = counts.period(earlier), counts.period(recent)
	r.Before.First, r.Before.Last, r.After.First, r.After.Last = window.first, window.lastBefore, window.since, window.last
	if err := window.check(r.Before.Documents, r.After.Documents); err != nil {
		return nil, err
	}
	r.Changes = s.changes(counts)
	return r, nil
}
