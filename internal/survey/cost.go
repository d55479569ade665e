package survey

import (
	"cmp"
	"math"
	"slices"

	"github.com/chorus/chorus/internal/opinion"
)

// Scores adds up the rated documents by the set of complaints that each makes, which is all that a regression on those needs.
type Scores struct {
	All opinion.Set
	// Complaining leaves out the documents that make none.
	Complaining opinion.Overlaps
}

// fullScore is the best score, of which the worst is 0. The usual scales have their steps at whole numbers.
const fullScore = 36000

// Count adds a document with a rating. On the scale of an NPS, all that counts is whether it is a promoter's or a detractor's.
func (s *Scores) Count(complaints []opinion.ID, rating float64, scale opinion.Scale) {
	score := int64(math.Round(fullScore * (rating - scale.Min) / (scale.Max - scale.Min)))
	if HasNPS(scale) {
		score = fullScore / 2 * int64(1+promotion(scale.StepOf(rating)))
	}
	one := opinion.Set{IDs: complaints, Documents: 1, Sum: score, Squares: score * score}
	s.All.Add(one)
	s.Complaining.AddSet(one)
}

// Add adds other to s.
func (s *Scores) Add(other *Scores) {
	s.All.Add(other.All)
	s.Complaining.Add(&other.Complaining)
}

// A Cost is how much lower a score is for a complaint, with the others held fixed: in points of NPS, or else of the scale.
type Cost struct {
	// Each is for a document that makes it, and All for the group, given how many of its documents do.
	Each, All Interval
}

const (
	// fewestToCost is the rated documents that must make a complaint, and must not, for its interval to hold.
	fewestToCost = 8
	// There is a term for a complaint that fewestToHold make, and for one in every documentsPerTerm at most.
	fewestToHold, documentsPerTerm, mostTerms = 2, 5, 63
)

// Costs regresses the scores on some complaints, the most important first, and returns the costs that can be told.
// The group has ratings in all, since one with no text is in its score but in no regression.
func (s *Scores) Costs(complaints []opinion.ID, tally *opinion.Tally, scale opinion.Scale) map[opinion.ID]Cost {
	making := func(id opinion.ID) int { return int(tally.Of(id).Ratings.Count) }
	fewerSide := func(id opinion.ID) int { return min(making(id), s.All.Documents-making(id)) }
	if !slices.ContainsFunc(complaints, func(id opinion.ID) bool { return fewerSide(id) >= fewestToCost }) {
		return nil
	}
	terms := slices.DeleteFunc(slices.Clone(complaints), func(id opinion.ID) bool { return making(id) < fewestToHold })
	terms = terms[:min(len(terms), s.All.Documents/documentsPerTerm, mostTerms)]
	length := scale.Max - scale.Min
	if HasNPS(scale) {
		length = 200
	}
	f, costs := fit(s.cells(terms), 1+len(terms)), map[opinion.ID]Cost{}
	for index, id := range terms {
		if fewerSide(id) < fewestToCost || f.confounded[1+index] {
			continue
		}
		loss, margin := -f.slopes[1+index], t95(fewerSide(id)-1)*math.Sqrt(f.variances[1+index])
		each := Interval{loss, loss - margin, loss + margin}
		costs[id] = Cost{each.times(length), each.times(length * float64(making(id)) / float64(tally.Ratings.Count))}
	}
	return costs
}

// cells joins the sets that have the same terms, in an order that does not depend on how they were added up.
func (s *Scores) cells(terms []opinion.ID) (cells []cell) {
	bitOf := make(map[opinion.ID]uint64, len(terms))
	for index, id := range terms {
		bitOf[id] = 2 << index
	}
	all := append(make([]cell, 0, 1+len(s.Complaining.Sets)), cell{1, s.All})
	for _, set := range s.Complaining.Sets {
		c := cell{1, set}
		for _, id := range set.IDs {
			c.terms |= bitOf[id]
		}
		all = append(all, c)
		all[0].Add(opinion.Set{Documents: -set.Documents, Sum: -set.Sum, Squares: -set.Squares})
	}
	slices.SortFunc(all, func(a, b cell) int { return cmp.Compare(a.terms, b.terms) })
	cells = all[:0]
	for _, c := range all {
		if last := len(cells) - 1; last >= 0 && cells[last].terms == c.terms {
			cells[last].Add(c.Set)
		} else if c.Documents > 0 {
			cells = append(cells, c)
		}
	}
	return cells
}

// t95 is z95 for Student's t, by the series of Abramowitz and Stegun, 26.7.5. From 7 degrees of freedom it errs by under 0.001.
func t95(freedom int) float64 {
	const z, z2 = z95, z95 * z95
	n := float64(freedom)
	return z + z*(z2+1)/4/n + z*(5*z2*z2+16*z2+3)/96/(n*n) + z*(3*z2*z2*z2+19*z2*z2+17*z2-15)/384/(n*n*n)
}
