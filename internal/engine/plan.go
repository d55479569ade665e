package engine

import (
	"context"

	"github.com/chorus/chorus/internal/finding"
	"github.com/chorus/chorus/internal/groupname"
	"github.com/chorus/chorus/internal/opinion"
	"github.com/chorus/chorus/internal/parallel"
	"github.com/chorus/chorus/internal/quotability"
	"github.com/chorus/chorus/internal/record"
	"github.com/chorus/chorus/internal/theme"
)

// A Plan is what is settled once for all the groups of a run.
type Plan struct {
	Scale opinion.Scale
	// Several says that the run has more than one group. Points are then discovered for the small ones to share.
	Several bool
	Points  Points
	// Overall says that the run has a Result of all groups together. Themes are then
	// discovered for it, beside the user's, and Quotes are those of all its entries.
	Overall bool
	Themes  Themes
	Quotes  map[opinion.ID][]finding.Sentence `json:"-"`
	// book is what a group counts until it has its own.
	book *Codebook
	// wait returns once Points, Themes, Quotes and book are set. It is nil if they are.
	wait func() error
}

func (p *Plan) settled() error {
	if p.wait == nil {
		return nil
	}
	return p.wait()
}

// counted returns the points that a group with its own must count too.
func (p *Plan) counted() Points {
	if !p.Overall {
		return Points{}
	}
	return p.Points
}

// shared returns the themes and points that every group counts.
func (p *Plan) shared() []opinion.ID {
	ids := idsOf(p.book.Entries)
	for _, point := range p.book.coded.with(p.counted()).All {
		ids = append(ids, point.Entry())
	}
	return ids
}

// needsTexts reports whether plan discovers anything in its sample.
func (e *Engine) needsTexts(several, overall bool) bool {
	return overall || several && e.Annotator.Points > 0
}

// plan returns the settled Plan of a sample.
func (e *Engine) plan(ctx context.Context, sample record.Sample, scale opinion.Scale, overall bool) (*Plan, error) {
	plan := e.startPlan(ctx, sample, scale, overall)
	return plan, plan.settled()
}

// startPlan returns at once, so that the first groups can be read meanwhile. The caller must wait until it is settled.
func (e *Engine) startPlan(ctx context.Context, sample record.Sample, scale opinion.Scale, overall bool) *Plan {
	plan := &Plan{Scale: scale, Several: sample.Several, Overall: overall}
	plan.wait = parallel.Start(func() error { return e.settle(ctx, plan, sample) })
	return plan
}

// settle checks the ratings in a sample, and discovers there the whole run's points
// and themes, with their quotes. The groups then count them exactly.
func (e *Engine) settle(ctx context.Context, plan *Plan, sample record.Sample) error {
	a, overall := &e.Annotator, plan.Overall
	if err := a.checkRatings(ctx, sample.Rated, plan.Scale); err != nil || !e.needsTexts(sample.Several, overall) {
		e.open(plan)
		return err
	}
	b, err := a.split(ctx, sample.Texts, plan.Scale)
	if err == nil && overall {
		plan.Themes, err = a.discover(ctx, b, a.Hidden, commonNames(sample.Texts)...)
	}
	if err == nil {
		err = a.assignThemes(ctx, b, e.open(plan).book)
	}
	if err == nil {
		if plan.Themes = plan.Themes.withWorstShown(b); a.Themes >= fewestRanked {
			// The largest complaints are now shown, so the groups need not count the others.
			if spare := plan.Themes.RunnersUp; a.Hidden > 0 {
				plan.Themes.Hidden = append(plan.Themes.Hidden, spare...)
			}
			plan.Themes.RunnersUp = nil
		}
	}
	if err == nil && a.Points > 0 {
		plan.Points, err = a.discoverPoints(ctx, b)
		defer b.forPoints().Release()
	}
	if e.open(plan); err != nil || !overall {
		return err
	}
	if err := a.assignPoints(ctx, b, plan.book); err != nil {
		return err
	}
	plan.Quotes = a.quotesOf(b, plan.book.Shown, plan.book.counted(), theme.NewQuoter(b.corpus, quotability.New(b.corpus), b.polarityOfSentence))
	return nil
}

// open gives a plan its codebook.
func (e *Engine) open(plan *Plan) *Plan {
	plan.book = (&Codebook{coded: e.Annotator.coded()}).withThemes(e.Annotator.Named, plan.Themes)
	if e.Annotator.question != nil {
		plan.book.matchers = append(plan.book.matchers, e.Annotator.question)
	}
	if len(plan.Points.All) > 0 || e.Annotator.Coder != nil {
		plan.book.setPoints(plan.Points, Points{})
	}
	return plan
}

// commonNames returns the names of the groups that hold a fair part of a sample.
func commonNames(sample []record.Record) (names []string) {
	const smallestShare = 25
	sizes := map[string]int{}
	for _, r := range sample {
		name := groupname.Key(r.Group)
		if sizes[name]++; sizes[name] == len(sample)/smallestShare+1 {
			names = append(names, name)
		}
	}
	return names
}
