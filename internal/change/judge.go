package change

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/chorus/chorus/internal/opinion"
	"github.com/chorus/chorus/internal/trend"
)

const (
	// alpha is about the chance, at most, of any change where nothing differs. It is well under
	// one in twenty, since a weekly alarm that cries wolf is soon switched off.
	alpha = 0.03
	// Shares of alpha go to complaints that rise; to each of the three sorts of point
	// that are picked from the recent documents; and to each of praise, falls and spikes.
	onComplaints, onPicked, onOthers = 0.4, 0.15, 0.05
	// onProducts is how much more is spent on rises in one product alone, which needs fewestAlone documents in each period.
	onProducts, fewestAlone = 0.15, 20
	// leastRatio is the least rise or fall worth telling, since among enough documents any difference is more than chance.
	leastRatio = 1.5
	// A point is new, or over, if it is so many times as common on one side. A few matches are always wrong.
	sweeping = 10
)

// A verdict is a point with the spans in which it is more and less common.
type verdict struct {
	index     int
	high, low span
	// logP is corrected for all that was tried.
	logP float64
}

func (f verdict) rose() bool { return f.high == recent }

// changes returns what is more than chance, or else the point that was asked for.
func (s *search) changes(c *counts) (changes []Change) {
	tables := make([][]table, len(s.points))
	var large []stratum
	for _, key := range slices.SortedFunc(maps.Keys(c.strata), byName) {
		t := c.strata[key]
		for index, making := range t.making {
			tables[index] = append(tables[index], table{t.documents, *making})
		}
		if !key.pooled && len(c.strata) > 1 && min(t.documents.in(earlier), t.documents.in(recent)) >= fewestAlone {
			large = append(large, key)
		}
	}
	var verdicts []verdict
	for index := range s.points {
		f := s.judge(index, c.all.of(index), tables[index])
		if f.logP <= math.Log(alpha) && f.isMixOfSmall(c) {
			f.logP = 0
		}
		if f.logP > math.Log(alpha) {
			f = s.judgeAlone(index, c, large)
		}
		if index == s.asked || s.asked < 0 && f.logP <= math.Log(alpha) {
			verdicts = append(verdicts, f)
		}
	}
	// A point has a better name than a burst, which must be far surer to stand for both. The user's name is best.
	sureness := func(f verdict) float64 { return -f.logP / float64(1+one(s.points[f.index].burst)) }
	slices.SortStableFunc(verdicts, func(a, b verdict) int {
		return cmp.Or(one(s.points[b.index].coded)-one(s.points[a.index].coded), cmp.Compare(sureness(b), sureness(a)))
	})
	verdicts = s.distinct(verdicts, c)
	slices.SortStableFunc(verdicts, func(a, b verdict) int { return cmp.Compare(s.urgency(b), s.urgency(a)) })
	for _, f := range verdicts {
		changes = append(changes, s.describe(f, c))
	}
	return changes
}

func byName(a, b stratum) int {
	return cmp.Or(strings.Compare(a.group, b.group), cmp.Compare(a.language, b.language), cmp.Compare(one(a.pooled), one(b.pooled)))
}

func one(is bool) int {
	if is {
		return 1
	}
	return 0
}

// judge returns the surest way in which a point changed, with a logP of 0 if it did not. Bonferroni's correction holds however the tests depend on each other.
func (s *search) judge(index int, all table, strata []table) verdict {
	tries := float64(len(s.points))
	tests := []verdict{{index, recent, earlier, s.logTriesOfRise(index)}, {index, earlier, recent, math.Log(tries / onOthers)}, {index, previous, recent, math.Log(tries / onOthers)}}
	best := verdict{index, recent, earlier, 0}
	for _, f := range tests {
		e := excessOf(strata, f.high, f.low)
		if !e.atLeast(leastRatio) || !excessOf([]table{all}, f.high, f.low).atLeast(leastRatio) {
			continue
		}
		if f.logP += e.logP(); f.logP < best.logP && f.isNews(all, strata) {
			best = f
		}
	}
	return best
}

// judgeAlone is judge for a complaint that rose in one of some large products, and that the others would drown.
func (s *search) judgeAlone(index int, c *counts, large []stratum) verdict {
	best, all := verdict{index, recent, earlier, 0}, c.all.of(index)
	if s.points[index].Polarity != opinion.Negative || surplus(all.share(recent), all.share(earlier)) <= 0 {
		return best
	}
	for _, key := range large {
		own := []table{c.strata[key].of(index)}
		e := excessOf(own, recent, earlier)
		if !e.atLeast(leastRatio) {
			continue
		}
		f := verdict{index, recent, earlier, e.logP() + s.logTriesOfRise(index) + math.Log(float64(len(large))/onProducts)}
		// The counts that are shown are of all products, so they must come with the one that rose.
		if f.logP < min(best.logP, math.Log(alpha)) && f.isNews(own[0], own) &&
			slices.ContainsFunc(placesOf(f, c), func(p Place) bool { return p.Field == "" && p.Value == key.group }) {
			best = f
		}
	}
	return best
}

// logTriesOfRise is the logarithm of what the p-value of a point's rise is multiplied by.
func (s *search) logTriesOfRise(index int) float64 {
	switch p := s.points[index]; {
	case p.tries > 0:
		return math.Log(p.tries / onPicked)
	case p.Polarity == opinion.Positive:
		return math.Log(float64(len(s.points)) / onOthers)
	}
	complaints := 0
	for _, p := range s.points {
		complaints += one(p.tries == 0 && p.Polarity == opinion.Negative)
	}
	return math.Log(float64(complaints) / onComplaints)
}

func excessOf(tables []table, high, low span) *excess {
	e := new(excess)
	for _, t := range tables {
		e.add(contrast{t.share(high), t.share(low)})
	}
	return e
}

// isNews reports whether a change also shows against the last few periods, if those have enough documents.
// Otherwise one that came long ago would be told every week.
func (f verdict) isNews(all table, strata []table) bool {
	const unlikely = 0.05
	if late := all.documents.in(ofLate); f.high == previous || late < all.documents.in(recent) || late == all.documents.in(earlier) {
		return true
	}
	high, low := recent, ofLate
	if !f.rose() {
		high, low = low, high
	}
	return excessOf(strata, high, low).logP() <= math.Log(unlikely)
}

// isMixOfSmall reports whether a change vanishes once the small products, which the test pools, are
// each compared only with themselves, if enough of them have documents in both periods to tell.
func (f verdict) isMixOfSmall(c *counts) bool {
	const fewestExpected = 3
	var tables []table
	for _, key := range slices.SortedFunc(maps.Keys(c.strata), byName) {
		if !key.pooled {
			tables = append(tables, c.strata[key].of(f.index))
		}
	}
	for _, size := range slices.SortedFunc(maps.Keys(c.alike), func(a, b [2]int) int { return slices.Compare(a[:], b[:]) }) {
		tables = append(tables, c.alike[size].of(f.index))
	}
	e := excessOf(tables, f.high, f.low)
	return e.mean >= fewestExpected && !e.atLeast(leastRatio)
}

// distinct drops each verdict whose surplus lies mostly in the documents of surer ones, or that needs those to be more than chance.
func (s *search) distinct(verdicts []verdict, c *counts) (kept []verdict) {
	var told [2][]opinion.ID
	for _, f := range verdicts {
		side, id, all := one(f.rose()), s.points[f.index].Entry(), c.all.of(f.index)
		shared := 0
		for _, set := range c.overlaps[side].Sets {
			if slices.Contains(set.IDs, id) && slices.ContainsFunc(set.IDs, func(other opinion.ID) bool { return slices.Contains(told[side], other) }) {
				shared += set.Documents
			}
		}
		var whole, rest excess
		high, low := all.share(f.high), all.share(f.low)
		whole.add(contrast{high, low})
		rest.add(contrast{trend.Share{Documents: max(0, high.Documents-shared), Of: max(0, high.Of-shared)}, low})
		if shared == 0 || float64(shared) < surplus(high, low)/2 && f.logP+rest.logP()-whole.logP() <= math.Log(alpha) {
			kept, told[side] = append(kept, f), append(told[side], id)
		}
	}
	return kept
}

// surplus is how many more documents the high side has than it would at the low side's rate.
func surplus(high, low trend.Share) float64 {
	return float64(high.Documents) - float64(low.Documents)*float64(high.Of)/float64(max(1, low.Of))
}

// urgency puts first the complaints that grew, then those that shrank, and then praise.
func (s *search) urgency(f verdict) int {
	if s.points[f.index].Polarity == opinion.Negative {
		return 1 + one(f.rose())
	}
	return 0
}

func (s *search) describe(f verdict, c *counts) Change {
	p, all, before := s.points[f.index], c.all.of(f.index), earlier
	change := Change{Point: p.Point, Private: p.private, Kind: Steady}
	if f.logP <= math.Log(alpha) {
		kinds := [2][2]Kind{{Falling, Over}, {Rising, New}}
		change.Kind = kinds[one(f.rose())][one(excessOf([]table{all}, f.high, f.low).atLeast(sweeping))]
		change.P, change.Where = trend.TwoDigits(max(math.Exp(f.logP), vanishing)), placesOf(f, c)
		if f.high == previous && all.documents.in(previous) < all.documents.in(earlier) {
			before, change.From = previous, s.window.starts[justBefore]
		}
	}
	change.Before, change.After = all.share(before), all.share(recent)
	var quotes bestQuotes
	for _, best := range valueOf(&c.quotes, f.index)[f.high.from:f.high.to] {
		quotes.add(best...)
	}
	for _, q := range quotes {
		change.Quotes = append(change.Quotes, q.Sentence)
	}
	change.Rows = slices.DeleteFunc(c.rows[f.index], func(r Row) bool { return r.Date.Before(change.From) })
	slices.SortFunc(change.Rows, func(a, b Row) int {
		return cmp.Or(b.Date.Compare(a.Date), strings.Compare(a.Text, b.Text), strings.Compare(a.Group, b.Group), bySource(a.Source, b.Source))
	})
	return change
}
