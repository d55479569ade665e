package engine

import (
	"context"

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
	plan, err := e.plan(ctx, in.Sample(e.needsTexts(several, overall)), scale, overall)
	if err != nil {
		return nil, err
	}
	total, err := e.runGroups(ctx, in, plan, out)
	if err != nil || !plan.Overall {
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
	total, shared := &finding.Counts{}, idsOf(plan.book.Entries)
	for _, p := range plan.book.coded.with(plan.counted()).All {
		shared = append(shared, p.Entry())
	}
	finish := func(result *Result) finished {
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
	return total, parallel.Ordered(ctx, e.limits(), in.Jobs(ctx), work, func(groups []finished) error {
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
