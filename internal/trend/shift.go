package trend

import (
	"cmp"
	"math"
	"slices"

	"github.com/chorus/chorus/internal/opinion"
)

const (
	// alpha bounds the chance that Shifts finds anything where nothing differs.
	alpha = 0.05
	// minRatio is the least rise or fall worth telling, since among enough
	// documents any difference is more than chance.
	minRatio = 1.2
	// minDocuments is the fewest documents on either side of a split.
	minDocuments = 10
)

// sides are the ways to count an entry: complaints, praise and all mentions.
var sides = [...]opinion.Polarity{opinion.Negative, opinion.Positive, opinion.Unknown}

// A Share is some of a number of documents.
type Share struct{ Documents, Of int }

func (s Share) rate() float64 { return float64(s.Documents) / float64(s.Of) }

// A Shift is an entry whose share of the documents differs across a split.
type Shift struct {
	Entry opinion.ID
	// Polarity is Unknown for its mentions on any side.
	Polarity opinion.Polarity
	// Split is the first tally of After.
	Split         int
	Before, After Share
	// P is the p-value, corrected for all that was tried.
	P float64
	// Main marks the one shift that says most of its entry. Complaints call for
	// action, so it is theirs unless praise moved over twice as far; mentions come last.
	Main bool
}

// Shifts tries each of ids, on each side, at each split of tallies into earlier
// and later. It returns those that differ by more than chance, the largest first.
//
// The test is Fisher's exact one, with Bonferroni's correction for the number
// of entries, sides and splits. That holds however the tests depend on each
// other, and so also for the split that looks best.
func Shifts(tallies []*opinion.Tally, ids []opinion.ID) []Shift {
	// sums[i] is all that comes before tally i.
	sums := make([]opinion.Tally, len(tallies)+1)
	for i := range tallies {
		sums[i+1].Add(&sums[i])
		sums[i+1].Add(tallies[i])
	}
	total := &sums[len(tallies)]
	var splits []int
	for i := range tallies {
		if min(sums[i].Documents, total.Documents-sums[i].Documents) >= minDocuments {
			splits = append(splits, i)
		}
	}
	tests := float64(len(ids) * len(sides) * len(splits))
	var shifts []Shift
	for _, id := range ids {
		main := -1
		for _, side := range sides {
			shift, ok := sharpest(sums, splits, id, side)
			if !ok {
				continue
			}
			if shift.P = tests * fisher(shift.Before, shift.After); shift.P > alpha {
				continue
			}
			if main < 0 || side == opinion.Positive && shift.size() > 2*shifts[main].size() {
				main = len(shifts)
			}
			shifts = append(shifts, shift)
		}
		if main >= 0 {
			shifts[main].Main = true
		}
	}
	slices.SortStableFunc(shifts, func(a, b Shift) int { return cmp.Compare(b.size(), a.size()) })
	return shifts
}

func (s Shift) size() float64 { return math.Abs(s.After.rate() - s.Before.rate()) }

// sharpest returns the split with the greatest χ², of those with a change worth telling.
func sharpest(sums []opinion.Tally, splits []int, id opinion.ID, side opinion.Polarity) (best Shift, ok bool) {
	total := &sums[len(sums)-1]
	var greatest float64
	for _, split := range splits {
		before := Share{sums[split].Of(id).On(side), sums[split].Documents}
		after := Share{total.Of(id).On(side) - before.Documents, total.Documents - before.Of}
		shift := Shift{Entry: id, Polarity: side, Split: split, Before: before, After: after}
		// The factors of χ² that are the same for every split are left out.
		score := shift.size() * shift.size() * float64(before.Of) * float64(after.Of)
		if score > greatest && max(before.rate(), after.rate()) >= minRatio*min(before.rate(), after.rate()) {
			best, greatest = shift, score
		}
	}
	return best, greatest > 0
}

// fisher returns the two-sided p-value of Fisher's exact test: with both
// margins fixed, the chance of a table no more likely than the one seen.
// It walks the hypergeometric distribution outward from its mode, by the ratio
// of neighbouring terms, until they vanish.
func fisher(a, b Share) float64 {
	const (
		vanishing = 1e-300
		tie       = 1 + 1e-7
	)
	hits := a.Documents + b.Documents
	// ratio is P(k+1) / P(k), where k of the hits fall in a.
	ratio := func(k int) float64 {
		return float64(hits-k) * float64(a.Of-k) / (float64(k+1) * float64(b.Of-hits+k+1))
	}
	walk := func(visit func(k int, weight float64)) {
		mode := (hits + 1) * (a.Of + 1) / (a.Of + b.Of + 2)
		for k, weight := mode, 1.0; weight > vanishing; k, weight = k+1, weight*ratio(k) {
			visit(k, weight)
		}
		for k, weight := mode-1, 1/ratio(mode-1); weight > vanishing; k, weight = k-1, weight/ratio(k-1) {
			visit(k, weight)
		}
	}
	var seen, all, tail float64
	walk(func(k int, weight float64) {
		if all += weight; k == a.Documents {
			seen = weight
		}
	})
	walk(func(_ int, weight float64) {
		if weight <= seen*tie {
			tail += weight
		}
	})
	return tail / all
}
