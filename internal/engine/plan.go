package engine

import (
	"context"

	"github.com/chorus/chorus/internal/finding"
	"github.com/chorus/chorus/internal/groupname"
	"github.com/chorus/chorus/internal/opinion"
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
}

// counted returns the points that a group with its own must count too.
func (p *Plan) counted() Points {
	if !p.Overall {
		return Points{}
	}
	return p.Points
}

// needsTexts reports whether plan discovers anything in its sample.
func (e *Engine) needsTexts(several, overall bool) bool {
	return overall || several && e.Annotator.Points > 0
}

// plan checks the ratings in a sample, and discovers there the whole run's points
// and themes, with their quotes. The groups then count them exactly.
func (e *Engine) plan(ctx context.Context, sample record.Sample, scale opinion.Scale, overall bool) (*Plan, error) {
	a, plan := &e.Annotator, &Plan{Scale: scale, Several: sample.Several, Overall: overall}
	if err := a.checkRatings(ctx, sample.Rated, scale); err != nil || !e.needsTexts(sample.Several, overall) {
		return e.open(plan), err
	}
	b, err := a.split(ctx, sample.Texts, scale)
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
	}
	if e.open(plan); err != nil || !overall {
		return plan, err
	}
	if err := a.assignPoints(ctx, b, plan.book); err != nil {
		return nil, err
	}
	plan.Quotes = a.quotesOf(b, plan.book.Shown, plan.book.counted(), theme.NewQuoter(b.corpus, quotability.New(b.corpus), b.polarityOfSentence))
	return plan, nil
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
