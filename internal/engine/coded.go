package engine

import (
	"slices"

	"github.com/chorus/chorus/internal/finding"
	"github.com/chorus/chorus/internal/opinion"
	"github.com/chorus/chorus/internal/point"
)

// coded returns the points of the user's codebook, if there is one.
func (a *Annotator) coded() Points {
	if a.Coder == nil {
		return Points{}
	}
	return Points{All: a.Coder.Points}
}

// with returns two sets of points as one.
func (found Points) with(more Points) *Points {
	return &Points{slices.Concat(found.All, more.All), more.Private}
}

// every returns all the points, however few make them: complaints and then praises, the most important first.
func (found *Points) every(counts *finding.Counts, scale opinion.Scale) (all []finding.Point) {
	ranked := found.ranked(counts, scale)
	rare := slices.DeleteFunc(found.entries(found.All), func(p finding.Point) bool { return finding.FindPoint(ranked, p.ID).ID == p.ID })
	slices.SortStableFunc(rare, func(a, b finding.Point) int { return counts.Of(b.ID).Documents - counts.Of(a.ID).Documents })
	all = slices.Concat(ranked, rare)
	slices.SortStableFunc(all, func(a, b finding.Point) int { return int(a.Polarity - b.Polarity) })
	return all
}

// large returns the points that are grave, or that a fair part of the documents on their side make.
func (found *Points) large(counts *finding.Counts) *Points {
	const fewest, smallestShare = 3, 50
	return &Points{slices.DeleteFunc(slices.Clone(found.All), func(p point.Point) bool {
		return !p.Grave && counts.Of(p.Entry()).Documents < max(fewest, counts.On(p.Polarity)/smallestShare)
	}), found.Private}
}

// choosePoints gives a Result the points to show: all of the user's, with others apart, or else the most important.
func (a *Annotator) choosePoints(r *Result) {
	book := r.Codebook
	switch {
	case a.reading != nil && a.reading.shown > 0:
		r.Points = book.coded.choose(r.Counts, r.Scale, a.reading.shown)
	case a.Coder != nil:
		r.Coded, r.Points = true, book.coded.every(r.Counts, r.Scale)
		if a.Points > 0 {
			r.Uncoded = book.own.large(r.Counts).choose(r.Counts, r.Scale, a.Points)
		}
	case a.Points > 0:
		r.Points = book.own.choose(r.Counts, r.Scale, a.Points)
	default:
		return
	}
	r.ranked = book.coded.with(book.own).ranked(r.Counts, r.Scale)
	r.Unexplained = new(r.Counts.Negative - r.Counts.Unhappy.OnAny(finding.IDsOn(opinion.Negative, r.Points)))
}
