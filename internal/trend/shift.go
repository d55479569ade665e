package trend

import (
	"cmp"
	"math"
	"slices"

	"github.com/chorus/chorus/internal/opinion"
)

const (
	// alpha bounds the chance that shifts finds anything where nothing differs.
	alpha = 0.05
	// minRatio is the least rise or fall worth telling, since among enough
	// documents any difference is more than chance.
	minRatio = 1.2
	// minDocuments is the fewest documents on either side of a split.
	minDocuments = 10
	// spikesAlpha is the part of alpha that is spent on spikes, where there can be any.
	spikesAlpha = 0.2
	// longestSpike, in periods, keeps the search linear.
	longestSpike = 36
)

// FewestDocuments is the size below which a side of a comparison is not tested.
const FewestDocuments = minDocuments

// EverySide returns the ways to count each of some themes: complaints, praise and all mentions.
func EverySide(ids []opinion.ID) []opinion.Stance {
	stances := make([]opinion.Stance, 0, 3*len(ids))
	for _, id := range ids {
		for _, side := range [...]opinion.Polarity{opinion.Negative, opinion.Positive, opinion.Unknown} {
			stances = append(stances, opinion.Stance{Entry: id, Polarity: side})
		}
	}
	return stances
}

// A Share is some of a number of documents.
type Share struct{ Documents, Of int }

func (s Share) rate() float64 { return float64(s.Documents) / float64(s.Of) }

func (s Share) without(part Share) Share { return Share{s.Documents - part.Documents, s.Of - part.Of} }

// A Shift is an entry whose share of the documents is different in a run of
// periods: one that lasts to the end, or a spike, which has passed.
type Shift struct {
	Entry opinion.ID
	// Polarity is Unknown for its mentions on any side.
	Polarity opinion.Polarity
	// After counts the periods from From up to To. Later counts the rest, and is zero unless this is a spike.
	From, To             int
	Before, After, Later Share
	// P is the p-value, corrected for all that was tried.
	P float64
	// Main marks the one shift that says most of its entry. Complaints call for
	// action, so it is theirs unless praise moved over twice as far; mentions come last.
	Main bool
}

func (s Shift) size() float64 { return math.Abs(s.After.rate() - s.Before.rate()) }

// Differences returns the Shifts from a to b, whatever their mix, the largest first.
func Differences(a, b opinion.Tally, stances []opinion.Stance) []Shift {
	return shifts([]Period{{Tally: a}, {Tally: b}}, stances)
}

// shifts tries each stance, of which an entry's stand together, in each run of periods. It returns
// those that differ by more than chance, the largest first.
//
// The test is Fisher's exact one, with Bonferroni's correction for the number
// of stances and runs. That holds however the tests depend on each
// other, and so also for the run that looks best.
func shifts(periods []Period, stances []opinion.Stance) []Shift {
	s := newSeries(periods, len(stances))
	var found []Shift
	main := -1
	for _, stance := range stances {
		s.load(periods, stance.Entry, stance.Polarity)
		shift, ok := s.shift()
		if !ok {
			continue
		}
		shift.Entry, shift.Polarity, shift.P = stance.Entry, stance.Polarity, TwoDigits(shift.P)
		if main < 0 || found[main].Entry != shift.Entry {
			main, shift.Main = len(found), true
		} else if shift.Polarity == opinion.Positive && shift.size() > 2*found[main].size() {
			found[main].Main, main, shift.Main = false, len(found), true
		}
		found = append(found, shift)
	}
	slices.SortStableFunc(found, func(a, b Shift) int { return cmp.Compare(b.size(), a.size()) })
	return found
}

// A run is the periods from one up to another.
type run struct{ from, to int }

// A series is one way to count one entry, as sums of the periods before each index.
type series struct {
	seen []Share
	// fixedMix is the count less what the mix of strata explains of it: the numerator of the
	// Mantel-Haenszel test. Strata only lessen its variance, so a test of it errs on the safe side.
	fixedMix []float64

	// lasting and spikes are the runs to try, and their p-values are multiplied by the corrections.
	lasting, spikes                    []run
	lastingCorrection, spikeCorrection float64
}

// newSeries returns a series to load so many times.
func newSeries(periods []Period, loads int) *series {
	end := len(periods)
	s := &series{seen: make([]Share, end+1), fixedMix: make([]float64, end+1)}
	for index := range periods {
		s.seen[index+1].Of = s.seen[index].Of + periods[index].Documents
	}
	enough := func(from, to int) bool { return s.seen[to].Of-s.seen[from].Of >= minDocuments }
	for from := range periods {
		if !enough(0, from) || !enough(from, end) || periods[from].Documents == 0 {
			continue
		}
		s.lasting = append(s.lasting, run{from, end})
		for to := from + 1; to <= from+longestSpike && enough(to, end); to++ {
			if enough(from, to) && periods[to-1].Documents > 0 {
				s.spikes = append(s.spikes, run{from, to})
			}
		}
	}
	if s.lastingCorrection = float64(loads * len(s.lasting)); len(s.spikes) > 0 {
		s.lastingCorrection /= 1 - spikesAlpha
		s.spikeCorrection = float64(loads*len(s.spikes)) / spikesAlpha
	}
	return s
}

func (s *series) load(periods []Period, id opinion.ID, side opinion.Polarity) {
	var expected int
	for index := range periods {
		s.seen[index+1].Documents = s.seen[index].Documents + periods[index].Of(id).On(side)
		expected += periods[index].Expected.Of(id).On(side)
		s.fixedMix[index+1] = float64(expected) / parts
	}
	usual := float64(expected) / parts / float64(max(1, s.seen[len(periods)].Of))
	for index, seen := range s.seen {
		s.fixedMix[index] = float64(seen.Documents) - (s.fixedMix[index] - float64(usual*float64(seen.Of)))
	}
}

// shift returns the spike or else the lasting change that is more than chance.
func (s *series) shift() (Shift, bool) {
	end := len(s.seen) - 1
	lasting, lastingScore := s.sharpest(s.lasting)
	best, p := lasting, math.Inf(1)
	if lastingScore > 0 {
		p = s.lastingCorrection * fisher(s.split(lasting))
	}
	// A spike must fit better, and its end too must be more than chance.
	if spike, score := s.sharpest(s.spikes); score > lastingScore {
		during, later := s.atFixedMix(spike), s.atFixedMix(run{spike.to, end})
		if float64(len(s.lasting))*fisher(during, later) <= alpha {
			best, p = spike, min(p, s.spikeCorrection*fisher(s.split(spike)))
		}
	}
	before, after, later := s.counted(run{0, best.from}), s.counted(best), s.counted(run{best.to, end})
	return Shift{From: best.from, To: best.to, Before: before, After: after, Later: later, P: p}, p <= alpha
}

func (s *series) counted(r run) Share { return s.seen[r.to].without(s.seen[r.from]) }

func (s *series) atFixedMix(r run) Share {
	of := s.counted(r).Of
	return Share{min(max(0, int(math.Round(s.fixedMix[r.to]-s.fixedMix[r.from]))), of), of}
}

// split returns the shares, at a fixed mix, outside a run and inside it.
func (s *series) split(r run) (outside, inside Share) {
	inside = s.atFixedMix(r)
	outside = s.seen[len(s.seen)-1].without(inside)
	outside.Documents = min(max(0, outside.Documents), outside.Of)
	return outside, inside
}

// sharpest returns the run with the greatest χ², of those with a change worth telling.
func (s *series) sharpest(runs []run) (best run, greatest float64) {
	all := s.seen[len(s.seen)-1]
	usual := all.rate()
	for _, r := range runs {
		// The factors of χ² that are the same for every run are left out.
		inside := float64(s.seen[r.to].Of - s.seen[r.from].Of)
		excess := s.fixedMix[r.to] - s.fixedMix[r.from] - float64(usual*inside)
		if score := excess * excess / (inside * (float64(all.Of) - inside)); score > greatest && s.worthTelling(r, excess > 0) {
			best, greatest = r, score
		}
	}
	return best, greatest
}

// worthTelling reports whether a run is well above, or else well below, what comes before and
// after it: at a fixed mix, and also as counted, since those are the shares that are shown.
func (s *series) worthTelling(r run, above bool) bool {
	apart := func(inside, outside Share) bool {
		if !above {
			inside, outside = outside, inside
		}
		return inside.Documents > 0 && inside.rate() >= minRatio*outside.rate()
	}
	for _, other := range [...]run{{0, r.from}, {r.to, len(s.seen) - 1}} {
		if other.from < other.to && (!apart(s.counted(r), s.counted(other)) || !apart(s.atFixedMix(r), s.atFixedMix(other))) {
			return false
		}
	}
	return true
}
