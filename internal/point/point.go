// Package point finds the statements that reviewers make, such as "The battery
// runs out quickly", and the clauses that make them.
//
// Discover reads a sample of a group, and returns the entries of a built-in
// catalogue that the group bears out, and the complaints that the catalogue
// lacks, in a reviewer's words. A Matcher then needs only those Points and one
// document at a time. docs/points.md describes the method.
package point

import (
	"cmp"
	"slices"

	"github.com/chorus/chorus/internal/opinion"
)

// FewestDocuments is the size under which a group is better served by the points of its whole file.
const FewestDocuments = 30

// A Point is a complaint or a praise. It is plain data, and survives JSON.
type Point struct {
	// ID is the catalogue's, or else is made from the name.
	ID       string
	Name     string
	Polarity opinion.Polarity
	// Grave marks harm, such as fire or fraud, that matters though few report it.
	Grave bool
	Rule  Rule
}

// Entry returns the ID that the point's annotations carry.
func (p Point) Entry() opinion.ID { return opinion.NewID(opinion.Point, p.ID) }

// A Count is how far a point goes in a group.
type Count struct {
	Documents int
	// Cost adds up how far its documents' ratings lie under the others', in lengths of the scale.
	Cost float64
}

// importance counts each document once, and more as its rating goes the point's way.
func (c Count) importance(side opinion.Polarity) float64 {
	const perScale = 2
	return float64(c.Documents) + perScale*max(0, -float64(side)*c.Cost)
}

// Choose returns the points to show: some complaints, the most important first,
// and then half as many praises. Grave complaints may take a quarter of the
// places from more important ones.
func Choose(points []Point, count func(Point) Count, complaints int) []Point {
	return append(chooseSide(points, count, opinion.Negative, complaints), chooseSide(points, count, opinion.Positive, complaints/2)...)
}

func chooseSide(points []Point, count func(Point) Count, side opinion.Polarity, places int) []Point {
	const fewest = 2
	type ranked struct {
		*Point
		importance float64
	}
	var all []ranked
	for index, p := range points {
		if p.Polarity != side {
			continue
		}
		if c := count(p); c.Documents >= fewest {
			all = append(all, ranked{&points[index], c.importance(side)})
		}
	}
	slices.SortFunc(all, func(a, b ranked) int { return cmp.Or(cmp.Compare(b.importance, a.importance), cmp.Compare(a.ID, b.ID)) })
	reserved := 0
	for _, p := range all {
		if p.Grave && reserved < (places+1)/4 {
			reserved++
		}
	}
	var chosen []Point
	for _, p := range all {
		if p.Grave && reserved > 0 {
			reserved--
		}
		if len(chosen)+reserved < places {
			chosen = append(chosen, *p.Point)
		}
	}
	return chosen
}
