package method

import (
	"cmp"
	"math"
	"slices"

	"github.com/chorus/chorus/internal/theme"
)

// Opinions are a group's themes and sentiment, as consensus needs them.
type Opinions struct {
	// Documents counts the group's documents, and those on each side.
	Documents theme.Counts
	// Themes has the counts of each theme; one that is not the group's own has none.
	Themes []theme.Counts
	// Own indexes the group's own themes, in the order that breaks ties.
	Own []int
	// MentionsIn and SideOf describe a sentence.
	MentionsIn func(sentence int) []theme.Mention
	SideOf     func(sentence int) theme.Side
	// Typicality says how well each sentence puts its point, from 0 to 1. It
	// is nil where no quotes were chosen.
	Typicality []float32
}

// A point is one side of one theme, such as "battery, negative".
type point struct {
	theme int32
	side  theme.Side
}

func (o *Opinions) share(p point) float64 {
	return float64(o.Themes[p.theme].On(p.side)) / float64(o.Documents.All)
}

// balance is a side's share of those who take a side.
func balance(counts theme.Counts, side theme.Side) float64 {
	return float64(counts.On(side)) / float64(max(1, counts.Positive+counts.Negative))
}

// widespread reports a point that many make and that is not drowned by its
// opposite: 5% of documents if none disagrees, or 15% if twice as many do. The
// count is taken less its standard error, so that a handful proves nothing.
func (o *Opinions) widespread(p point) bool {
	counts := o.Themes[p.theme]
	count := float64(counts.On(p.side))
	return count >= theme.FewestDocuments && (count-math.Sqrt(count))/float64(o.Documents.All)*balance(counts, p.side) >= 0.045
}

// required returns the points that a summary of so many sentences must make:
// the largest complaint, the largest praise, and as many other complaints
// that very many raise as their side has room for, and one more.
func (o *Opinions) required(sentences int) []point {
	const veryMany = 0.1
	var points []point
	for _, side := range []theme.Side{theme.Negative, theme.Positive} {
		for _, index := range o.Own {
			// A summary of a sentence or two has room only for what most say.
			if p := (point{int32(index), side}); o.widespread(p) && (sentences > 2 || o.share(p) >= 3*veryMany) {
				points = append(points, p)
			}
		}
	}
	slices.SortStableFunc(points, func(a, b point) int { return cmp.Compare(o.share(b), o.share(a)) })
	var largest, others []point
	for _, p := range points {
		if !slices.ContainsFunc(largest, func(other point) bool { return other.side == p.side }) {
			largest = append(largest, p)
		} else if p.side == theme.Negative && o.share(p) >= veryMany && len(others) < o.room(theme.Negative, sentences) {
			others = append(others, p)
		}
	}
	needed := slices.Concat(largest, others)
	return needed[:min(len(needed), sentences-max(1, sentences/4))]
}

// appendPoints appends the distinct points that a sentence makes.
func (o *Opinions) appendPoints(points []point, sentence int) []point {
	for _, mention := range o.MentionsIn(sentence) {
		if p := (point{mention.Theme, mention.Side}); p.side >= theme.Positive && o.Themes[p.theme].All > 0 && !slices.Contains(points, p) {
			points = append(points, p)
		}
	}
	return points
}

// commonness is 1 for a sentence that gives a common opinion on a theme. It is
// less for filler and bare praise, and least for what few would agree with.
func (o *Opinions) commonness(side theme.Side, points []point) float64 {
	const rare = 0.25
	weight := 1.0
	if side == theme.Neutral {
		weight = meritNeutral
	}
	if len(points) == 0 {
		if side >= theme.Positive && balance(o.Documents, side) < rare {
			weight *= meritRare
		}
		return weight * meritVague
	}
	for _, p := range points {
		counts := o.Themes[p.theme]
		few := o.share(p) < 0.05 || counts.On(p.side) < theme.FewestDocuments
		if (balance(counts, p.side) < rare || few && balance(o.Documents, p.side) < rare) && !o.widespread(p) {
			return weight * meritRare
		}
	}
	return weight
}

// worth is the gain of making a point for the first time.
func (o *Opinions) worth(p point) float64 { return pointWorth * math.Sqrt(o.share(p)) }

// room returns how many of a summary's sentences may take a side.
func (o *Opinions) room(side theme.Side, sentences int) int {
	if side < theme.Positive {
		return sentences
	}
	return int(math.Ceil(balance(o.Documents, side)*float64(sentences) - 0.25))
}
