package engine

import (
	"context"

	"github.com/chorus/chorus/internal/groupname"
	"github.com/chorus/chorus/internal/opinion"
	"github.com/chorus/chorus/internal/quotability"
	"github.com/chorus/chorus/internal/record"
	"github.com/chorus/chorus/internal/theme"
)

// A Plan is what is settled once for all the groups of a run.
type Plan struct {
	Scale opinion.Scale
	// Overall says that the run has a Result of all groups together. Themes are
	// then discovered for it, beside the user's, and Quotes are those of both.
	Overall bool
	Themes  Themes
	Quotes  map[opinion.ID][]Sentence `json:"-"`
	// book is what every group counts.
	book *Codebook
}

// plan checks the ratings in a sample, and for an overall Result discovers there the
// run's themes and their quotes. The groups then count them exactly.
func (e *Engine) plan(ctx context.Context, sample record.Sample, scale opinion.Scale, overall bool) (*Plan, error) {
	plan := &Plan{Scale: scale, Overall: overall}
	if err := e.Annotator.checkRatings(ctx, sample.Rated, scale); err != nil || !overall {
		return e.open(plan), err
	}
	b, err := e.Annotator.split(ctx, sample.Texts, scale)
	if err == nil {
		plan.Themes, err = e.Annotator.discover(ctx, b, commonNames(sample.Texts)...)
	}
	if err == nil {
		err = e.Annotator.assign(ctx, b, e.open(plan).book)
	}
	if err != nil {
		return nil, err
	}
	plan.Quotes = typicalQuotes(b, plan.book.Shown, theme.NewQuoter(b.corpus, quotability.New(b.corpus), b.polarityOfSentence))
	return plan, nil
}

// open gives a plan its codebook.
func (e *Engine) open(plan *Plan) *Plan {
	plan.book = new(Codebook).withThemes(e.Annotator.Named, plan.Themes)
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
