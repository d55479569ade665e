package method

import (
	"cmp"
	"math"
	"slices"

	"github.com/chorus/chorus/internal/opinion"
	"github.com/chorus/chorus/internal/theme"
)

// Opinions are a group's themes and sentiment, as consensus needs them.
type Opinions struct {
	// Tally counts the group's documents, and those on each of Shown.
	Tally opinion.Tally
	// Shown are the group's own entries, in the order that breaks ties.
	Shown []opinion.ID
	// AnnotationsIn and PolarityOf describe a sentence.
	AnnotationsIn func(sentence int) []opinion.Annotation
	PolarityOf    func(sentence int) opinion.Polarity
	// Typicality says how well each sentence puts its stance, from 0 to 1. It
	// is nil where no quotes were chosen.
	Typicality []float32
	// complaints are the points that a summary must make, the most important first.
	complaints []opinion.Stance
	// standings has the praise and the complaint of each of Shown, once weigh is called.
	standings [][2]standing
}

// A standing is what the counts make of a stance.
type standing struct {
	// worth is the gain of taking it for the first time.
	worth float64
	// rare marks one that few would agree with.
	rare bool
}

// rareBalance is the share of those who take a side below which they are few.
const rareBalance = 0.25

// weigh works out the standings, which every sentence would otherwise ask for again.
func (o *Opinions) weigh() {
	o.standings = make([][2]standing, len(o.Shown))
	for index, id := range o.Shown {
		counts := o.Tally.Of(id)
		for side, polarity := range [...]opinion.Polarity{opinion.Positive, opinion.Negative} {
			p := opinion.Stance{Entry: id, Polarity: polarity}
			few := o.share(p) < 0.05 || counts.On(polarity) < theme.FewestDocuments
			outnumbered := balance(counts, polarity) < rareBalance || few && balance(o.Tally.Counts, polarity) < rareBalance
			o.standings[index][side] = standing{pointWorth * math.Sqrt(o.share(p)), outnumbered && !o.widespread(p)}
		}
	}
}

// placeOf returns where a stance is in standings.
func (o *Opinions) placeOf(p opinion.Stance) (entry, side int) {
	return slices.Index(o.Shown, p.Entry), one(p.Polarity == opinion.Negative)
}

func (o *Opinions) standingOf(p opinion.Stance) standing {
	entry, side := o.placeOf(p)
	return o.standings[entry][side]
}

// SetComplaints takes the group's complaints, the most important first, and requires
// the main ones: up to two that more than a handful make, however few that is of all.
func (o *Opinions) SetComplaints(ranked []opinion.ID) {
	const most, fewest = 2, 4
	for _, id := range ranked[:min(len(ranked), most)] {
		if o.Tally.Of(id).Negative >= fewest {
			o.Shown, o.complaints = append(o.Shown, id), append(o.complaints, opinion.Stance{Entry: id, Polarity: opinion.Negative})
		}
	}
}

func (o *Opinions) share(p opinion.Stance) float64 {
	return float64(o.Tally.Of(p.Entry).On(p.Polarity)) / float64(o.Tally.Documents)
}

// balance is a side's share of those who take a side.
func balance(counts opinion.Counts, side opinion.Polarity) float64 {
	return float64(counts.On(side)) / float64(max(1, counts.Positive+counts.Negative))
}

// widespread reports a stance that many take and that is not drowned by its
// opposite: 5% of documents if none disagrees, or 15% if twice as many do. The
// count is taken less its standard error, so that a handful proves nothing.
func (o *Opinions) widespread(p opinion.Stance) bool {
	if slices.Contains(o.complaints, p) {
		return true
	}
	counts := o.Tally.Of(p.Entry)
	count := float64(counts.On(p.Polarity))
	return count >= theme.FewestDocuments && (count-math.Sqrt(count))/float64(o.Tally.Documents)*balance(counts, p.Polarity) >= 0.045
}

// required returns the stances that a summary of so many sentences must take:
// the main complaints, or failing points the largest on a theme; the largest praise;
// and as many other complaints that very many raise as their side has room for, and one more.
// A ceiling on words leaves room for a second complaint only if very many make it.
func (o *Opinions) required(sentences int, ceiling bool) []opinion.Stance {
	const veryMany = 0.1
	var stances []opinion.Stance
	for _, side := range []opinion.Polarity{opinion.Negative, opinion.Positive} {
		for _, id := range o.Shown {
			// A summary of a sentence or two has room only for what most say.
			if p := (opinion.Stance{Entry: id, Polarity: side}); id.Kind() == opinion.Theme && o.widespread(p) && (sentences > 2 || o.share(p) >= 3*veryMany) {
				stances = append(stances, p)
			}
		}
	}
	slices.SortStableFunc(stances, func(a, b opinion.Stance) int { return cmp.Compare(o.share(b), o.share(a)) })
	var largest, others []opinion.Stance
	for index, p := range o.complaints {
		switch {
		case index == 0 && (sentences > 2 || o.share(p) >= 3*veryMany):
			largest = append(largest, p)
		case sentences > 4 && (!ceiling || o.share(p) >= veryMany):
			others = append(others, p)
		}
	}
	for _, p := range stances {
		if !slices.ContainsFunc(largest, func(other opinion.Stance) bool { return other.Polarity == p.Polarity }) {
			largest = append(largest, p)
		} else if p.Polarity == opinion.Negative && o.share(p) >= veryMany && len(others) < o.room(opinion.Negative, sentences) {
			others = append(others, p)
		}
	}
	needed := slices.Concat(largest, others)
	return needed[:min(len(needed), sentences-max(1, sentences/4))]
}

// appendStances appends the distinct stances that a sentence takes.
func (o *Opinions) appendStances(stances []opinion.Stance, sentence int) []opinion.Stance {
	for _, mention := range o.AnnotationsIn(sentence) {
		if p := mention.Stance(); p.Polarity.TakesSide() && slices.Contains(o.Shown, p.Entry) && !slices.Contains(stances, p) {
			stances = append(stances, p)
		}
	}
	return stances
}

// commonness is 1 for a sentence that gives a common opinion on a theme. It is
// less for filler and bare praise, and least for what few would agree with.
func (o *Opinions) commonness(side opinion.Polarity, stances []opinion.Stance) float64 {
	weight := 1.0
	if side == opinion.Neutral {
		weight = meritNeutral
	}
	if len(stances) == 0 {
		if side.TakesSide() && balance(o.Tally.Counts, side) < rareBalance {
			weight *= meritRare
		}
		return weight * meritVague
	}
	for _, p := range stances {
		if o.standingOf(p).rare {
			return weight * meritRare
		}
	}
	return weight
}

// room returns how many of a summary's sentences may take a side.
func (o *Opinions) room(side opinion.Polarity, sentences int) int {
	if !side.TakesSide() {
		return sentences
	}
	return int(math.Ceil(balance(o.Tally.Counts, side)*float64(sentences) - 0.25))
}
