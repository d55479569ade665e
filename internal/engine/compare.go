package engine

import (
	"context"
	"slices"

	"github.com/chorus/chorus/internal/finding"
	"github.com/chorus/chorus/internal/opinion"
	"github.com/chorus/chorus/internal/parallel"
	"github.com/chorus/chorus/internal/record"
	"github.com/chorus/chorus/internal/trend"
)

// A Comparison is two sets of documents, counted on one codebook.
type Comparison struct {
	A, B, Both finding.Counts
	Codebook   *Codebook
	// Entries are found in both sets together, the most talked of first.
	Entries []finding.Entry
	// Points are those that a Result of both would show, and any other that differs.
	Points []finding.Point
	// Shifts are the differences that are more than chance, with A as Before.
	Shifts []trend.Shift
	// TooFew says that a side is too small to test.
	TooFew bool
	// Evidence has a Result for each batch of A and of B, if the Chooser asks for it.
	Evidence [2][]*Result
}

// Compare sets the first inA documents of an Input that is in memory against the rest.
func (e *Engine) Compare(ctx context.Context, in *record.Input, inA int, scale opinion.Scale) (*Comparison, error) {
	records := in.Held()
	e, end, err := e.WithReader(ctx, func() record.Sample { return record.SampleOf(records, true) }, scale)
	defer end()
	if err != nil {
		return nil, err
	}
	plan, err := e.plan(ctx, record.SampleOf(records, true), scale, true)
	if groups := record.GroupsOf(records); err == nil && len(groups) == 1 && e.Annotator.Points > 0 {
		err = e.adoptPoints(ctx, plan, groups[0])
	}
	if err != nil {
		return nil, err
	}
	c := &Comparison{Codebook: plan.book}
	both := &c.Both
	if c.Evidence[0], err = e.countAll(ctx, plan, records[:inA], &c.A); err != nil {
		return nil, err
	}
	if c.Evidence[1], err = e.countAll(ctx, plan, records[inA:], &c.B); err != nil {
		return nil, err
	}
	c.TooFew = min(c.A.Documents, c.B.Documents) < trend.FewestDocuments
	both.Tally.Add(&c.A.Tally)
	both.Tally.Add(&c.B.Tally)
	c.Entries = both.ByDocuments(plan.book.Shown)
	together := &Result{Scale: scale, Codebook: plan.book, Counts: both}
	e.Annotator.choosePoints(together)
	ranked, shown := plan.book.coded.with(plan.Points).every(both, scale), slices.Concat(together.Points, together.Uncoded)
	c.Shifts = trend.Differences(c.A.Tally, c.B.Tally, append(finding.StancesOf(together.ranked), trend.EverySide(idsOf(plan.book.Shown))...))
	c.Points = slices.DeleteFunc(ranked, func(p finding.Point) bool {
		return !slices.ContainsFunc(shown, func(other finding.Point) bool { return other.ID == p.ID }) &&
			!slices.ContainsFunc(c.Shifts, func(shift trend.Shift) bool { return shift.Entry == p.ID })
	})
	return c, nil
}

// adoptPoints gives a plan the points of its only group, so that the two sides add up to the group's summary.
func (e *Engine) adoptPoints(ctx context.Context, plan *Plan, group []record.Record) error {
	b, err := e.Annotator.annotate(ctx, record.Distinct(slices.Clone(group)), plan.Scale, &Codebook{})
	if err == nil {
		plan.Points, err = e.Annotator.discoverPoints(ctx, b)
	}
	e.open(plan)
	return err
}

// countAll adds records to total, on the plan's codebook alone.
func (e *Engine) countAll(ctx context.Context, plan *Plan, records []record.Record, total *finding.Counts) (evidence []*Result, err error) {
	work := func(ctx context.Context, j record.Job) (*Result, error) {
		var distinct []record.Record
		for _, group := range j.Groups {
			distinct = append(distinct, record.Distinct(group)...)
		}
		b, err := e.Annotator.annotate(ctx, distinct, plan.Scale, plan.book)
		if err != nil {
			return nil, err
		}
		result := &Result{Codebook: plan.book, Counts: e.Annotator.count(b)}
		if input := e.Chooser.Request; e.Chooser.Evidence {
			input.Corpus = b.corpus
			result.Evidence, err = e.Chooser.evidence(ctx, b, &input, make([]float64, len(b.corpus.Sentences)))
		}
		return result, err
	}
	err = parallel.Ordered(ctx, e.limits(), record.JobsOf(record.GroupsOf(records)), work, func(result *Result) error {
		if total.Add(result.Counts); result.Evidence != nil {
			evidence = append(evidence, result)
		}
		return nil
	})
	return evidence, err
}
