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
	// News marks a point that the catalogue lacks, and that is common enough to be told beside larger ones.
	News bool
	// Sureness is the mean chance, in discovery's sample, that a document counted for the point makes it and no larger one.
	Sureness float32
	// A clause makes the point if it meets any of the Rules.
	Rules []Rule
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
	const perScale = 4
	return float64(c.Documents) + float64(perScale*max(0, -float64(side)*c.Cost))
}

// hurtsLike reports whether each document costs at least a quarter of what each of another count's does, if those cost anything.
// A cluster that costs less is more often a subject that people mention than a complaint.
func (c Count) hurtsLike(other Count) bool {
	return other.Cost <= 0 || 4*c.Cost*float64(other.Documents) >= other.Cost*float64(c.Documents)
}

// Choose returns the points to show: some complaints, the most important first, and
// then half as many praises. Of two complaints that are near in importance, the surer gets a place.
// The last places go to a grave complaint, and to one or two that are News.
func Choose(points []Point, count func(Point) Count, complaints int) []Point {
	return append(chooseSide(points, count, opinion.Negative, complaints), chooseSide(points, count, opinion.Positive, complaints/2)...)
}

func chooseSide(points []Point, count func(Point) Count, side opinion.Polarity, places int) []Point {
	const fewest = 2
	type ranked struct {
		*Point
		Count
		importance, merit float64
	}
	var all []ranked
	for index, p := range points {
		if p.Polarity != side {
			continue
		}
		if c := count(p); c.Documents >= fewest {
			next := ranked{&points[index], c, c.importance(side), c.importance(side)}
			if side == opinion.Negative {
				next.merit *= float64(p.Sureness * p.Sureness)
			}
			all = append(all, next)
		}
	}
	slices.SortFunc(all, func(a, b ranked) int { return cmp.Or(cmp.Compare(b.merit, a.merit), cmp.Compare(a.ID, b.ID)) })
	shown, rest := all[:min(places, len(all))], all[min(places, len(all)):]
	// About a third of the places may be given up, from the last.
	last, kept := len(shown)-1, max(2, places-(places+1)/3)
	reserve := func(deserves func(ranked) bool) {
		for last >= kept && (shown[last].Grave || shown[last].News) {
			last--
		}
		if at := slices.IndexFunc(rest, deserves); at >= 0 && last >= kept {
			shown[last] = rest[at]
			rest = slices.Delete(rest, at, at+1)
		}
	}
	if side == opinion.Negative {
		const plain, veryPlain = 0.45, 0.55
		var usual Count
		for _, p := range shown {
			usual.Documents, usual.Cost = usual.Documents+p.Documents, usual.Cost+p.Cost
		}
		news := func(p ranked) bool { return p.News && p.hurtsLike(usual) }
		reserve(func(p ranked) bool { return p.Grave })
		reserve(func(p ranked) bool { return news(p) && p.Sureness >= plain })
		reserve(func(p ranked) bool { return news(p) && p.Sureness >= veryPlain })
	}
	slices.SortStableFunc(shown, func(a, b ranked) int { return cmp.Compare(b.importance, a.importance) })
	chosen := make([]Point, len(shown))
	for index, p := range shown {
		chosen[index] = *p.Point
	}
	return chosen
}
