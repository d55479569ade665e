package engine

import (
	"cmp"
	"context"
	"sync"

	"github.com/chorus/chorus/internal/finding"
	"github.com/chorus/chorus/internal/opinion"
	"github.com/chorus/chorus/internal/parallel"
	"github.com/chorus/chorus/internal/record"
	"github.com/chorus/chorus/internal/trend"
)

// Run passes out the Result of each group of in, in order of their keys. It returns
// that of them all, or nil if there is one group or opinions are not counted.
func (e *Engine) Run(ctx context.Context, in *record.Input, scale opinion.Scale, out Output) (*Result, error) {
	several, err := in.Finish(ctx)
	if err != nil {
		return nil, err
	}
	e, end, err := e.WithReader(ctx, func() record.Sample { return in.Sample(true) }, scale)
	defer end()
	if err != nil {
		return nil, err
	}
	overall := several && e.Annotator.CountsOpinions() && !e.SkipOverall
	var sample record.Sample
	if e.Annotator.CountsOpinions() {
		sample = in.Sample(e.needsTexts(several, overall))
	}
	plan := e.startPlan(ctx, sample, scale, overall)
	// Where memory is short, there is no room for the sample beside the groups.
	if !in.FitsInMemory() || e.Annotator.Workers == 1 {
		if err := plan.settled(); err != nil {
			return nil, err
		}
	}
	total, err := e.runGroups(ctx, in, plan, out)
	if err = cmp.Or(plan.settled(), err); err != nil || !plan.Overall {
		return nil, err
	}
	return e.newResult(scale, plan.book, total, plan.Quotes), nil
}

// A finished group is what is left of it while it waits for its turn.
type finished struct {
	emit   func() error
	counts *finding.Counts
}

// runGroups summarizes each group, and returns their counts on the plan's codebook.
func (e *Engine) runGroups(ctx context.Context, in *record.Input, plan *Plan, out Output) (*finding.Counts, error) {
	total, sharedIDs := &finding.Counts{}, sync.OnceValue(plan.shared)
	finish := func(result *Result) finished {
		shared := sharedIDs()
		if plan.Overall {
			result.Shared = plan.book.Shown
		}
		emit := out.Prepare(result)
		if !plan.Overall {
			result.Counts.Timeline = trend.Timeline{}
		}
		result.Counts.Keep(shared)
		result.Counts.Unhappy.Keep(shared)
		result.Counts.Scores.Complaining.Keep(shared)
		result.Counts.Questions.Keep(shared)
		result.Counts.Timeline.Keep(shared)
		return finished{emit, result.Counts}
	}
	work := func(ctx context.Context, j record.Job) (groups []finished, err error) {
		if j.Large != nil {
			result, err := e.summarizeLarge(ctx, plan, j.Large, out.MoreEvidence)
			if err != nil {
				return nil, err
			}
			return []finished{finish(result)}, nil
		}
		results, err := e.summarizeGroups(ctx, plan, j.Groups)
		if err != nil {
			return nil, err
		}
		for _, result := range results {
			groups = append(groups, finish(result))
		}
		return groups, j.Err
	}
	limits := e.limits()
	// Groups that were packed or on disk take their full size from the time that they are queued.
	if !in.FitsInMemory() {
		limits.Ahead = 12 << 20 * limits.Workers
	}
	return total, parallel.Ordered(ctx, limits, in.Jobs(ctx), work, func(groups []finished) error {
		for _, group := range groups {
			total.AddGroup(group.counts)
			if err := group.emit(); err != nil {
				return err
			}
		}
		if out.Progress != nil {
			out.Progress(total.Records(), in.Len())
		}
		return nil
	})
}

func (e *Engine) limits() parallel.Limits[record.Job] {
	return parallel.Limits[record.Job]{Workers: e.Annotator.Workers, Weight: e.Budget.Ranked, Weigh: func(j record.Job) int { return j.Weight }}
}
