package method

import (
	"cmp"
	"context"
	"slices"

	"github.com/chorus/chorus/internal/opinion"
)

// mostWeighed is the most sentences that are chosen as a set. A longer summary
// is filled up in order of score.
const mostWeighed = 40

// consensus chooses the set of sentences that best stands for the group:
//
//  1. Estimate how often each word and pair would occur in a summary that a
//     person wrote (consensus_rates.go).
//  2. Shortlist the sentences that would match most of them, less what a reader
//     would object to (consensus_shortlist.go, consensus_opinions.go).
//  3. Take the stances that must be taken, then add the sentence that gains most
//     for its length until the budget is spent.
//  4. Take each back in turn, and keep whichever gives the best expected F1.
func consensus(ctx context.Context, in *Input) (Result, error) {
	summary := in.newSelection()
	most := min(summary.maxSentences, mostWeighed)
	d := &draft{in: in, ceiling: summary.wordsLeft, length: min(float64(most)*usualLength, float64(summary.wordsLeft))}
	d.slots, d.expect = max(1, int(d.length/usualLength)), newExpectations(in, d.length)
	defer d.expect.recycle()
	if in.Opinions != nil {
		in.Opinions.weigh()
	}
	scores, err := d.scoreAlone(ctx)
	if err != nil {
		return Result{}, err
	}
	d.shortlist(scores)
	d.compose(most)
	d.revise()

	for _, c := range d.chosen {
		summary.offer(c.sentence)
	}
	if in.Budget.Words == 0 || 2*d.words < in.Budget.Words || len(d.chosen) == mostWeighed {
		summary.fill(func(yield func(int) bool) {
			for sentence := range in.ranking(scores) {
				// What is cut short or garbled is quoted only if there is nothing else.
				if scores[sentence] == 0 && len(d.candidates) > 0 || !yield(sentence) {
					return
				}
			}
		})
	}
	if len(in.Corpus.Documents) == 1 {
		slices.Sort(summary.chosen)
	} else {
		slices.SortStableFunc(summary.chosen, func(a, b int) int { return cmp.Compare(scores[b], scores[a]) })
	}
	scaleToBest(scores)
	return Result{Chosen: summary.chosen, Scores: scores}, nil
}

// A draft is a summary that can still change.
type draft struct {
	in     *Input
	expect *expectations
	// length and slots are the words and sentences that the summary should
	// come to, and ceiling the words that it may.
	length         float64
	slots, ceiling int

	candidates []candidate
	chosen     []*candidate
	// words and matches are the length of the chosen sentences and their gains.
	words   int
	matches float64
}

func (d *draft) compose(most int) {
	perWord := func(c *candidate, gain float64) float64 { return gain / d.cost(c.words) }
	if d.in.Opinions != nil {
		for _, required := range d.in.Opinions.required(d.slots, d.in.Budget.Words > 0) {
			// The sentence that makes a point mostly speaks for its theme too.
			if !slices.ContainsFunc(d.chosen, func(c *candidate) bool {
				return c.required.Entry.Kind() == opinion.Point && slices.Contains(c.stances, required)
			}) {
				d.addBest(&required, perWord)
			}
		}
	}
	for len(d.chosen) < most {
		if !d.addBest(nil, perWord) {
			return
		}
	}
}

// cost is a sentence's words under a ceiling on them. Otherwise it also takes
// up one of a few places, which a very short sentence would waste.
func (d *draft) cost(words int) float64 {
	if d.in.Budget.Words > 0 {
		return float64(words + 1)
	}
	return float64(words) + usualLength
}

func (d *draft) revise() {
	reference := d.length * terseness
	if d.in.Budget.Words > 0 || len(d.in.Corpus.Documents) == 1 {
		reference = d.length // the words were asked for, or there is a story to tell
	}
	expectedF1 := func(c *candidate, gain float64) float64 {
		// Without the floor, a sentence that says nothing in one word would do best.
		return (d.matches + gain) / (float64(d.words) + max(float64(c.words), shortestWorthy) + reference)
	}
	for range len(d.chosen) {
		first := d.chosen[0]
		d.chosen = d.chosen[1:]
		d.expect.take(first.features, -1)
		d.words, d.matches = d.words-first.words, d.matches-first.gain
		if !d.addBest(first.required, expectedF1) {
			d.add(first, first.gain, first.required)
		}
	}
}

// addBest adds the candidate of the highest value that fits, of those that
// take the required stance if there is one. It reports whether there was any.
func (d *draft) addBest(required *opinion.Stance, value func(*candidate, float64) float64) bool {
	var best *candidate
	var bestGain, bestValue float64
	for index := range d.candidates {
		c := &d.candidates[index]
		if c.words > d.ceiling-d.words || value(c, c.most) <= bestValue {
			continue
		}
		// A sentence that is for a stance must be on its side as a whole.
		if required != nil && (c.side != required.Polarity || !slices.Contains(c.stances, *required)) || slices.Contains(d.chosen, c) {
			continue
		}
		gain := d.gain(c)
		if v := value(c, gain); v > bestValue && d.worthSaying(c) {
			best, bestGain, bestValue = c, gain, v
		}
	}
	if best != nil {
		d.add(best, bestGain, required)
	}
	return best != nil
}

func (d *draft) add(c *candidate, gain float64, required *opinion.Stance) {
	d.expect.take(c.features, 1)
	c.gain, c.required = gain, required
	d.chosen, d.words, d.matches = append(d.chosen, c), d.words+c.words, d.matches+gain
}

// gain is what a candidate would add to the draft.
func (d *draft) gain(c *candidate) float64 {
	gain := d.expect.gain(c.features, c.repeats)
	opinions := d.in.Opinions
	if opinions == nil {
		return gain * c.merit
	}
	merit, onSide := c.merit, 0
	for _, p := range c.stances {
		if slices.ContainsFunc(d.chosen, func(other *candidate) bool { return slices.Contains(other.stances, p) }) {
			merit -= merit * (1 - meritStale) / float64(len(c.stances))
		} else {
			gain += opinions.standingOf(p).worth
		}
	}
	for _, other := range d.chosen {
		if other.side == c.side {
			onSide++
		}
	}
	if onSide >= opinions.room(c.side, max(d.slots, len(d.chosen)+1)) {
		merit *= meritCrowded
	}
	return gain * merit
}

// mostGain is never less than gain, whatever the draft, since a repeated feature is worth less than a new one.
func (d *draft) mostGain(c *candidate) (gain float64) {
	for _, id := range c.features {
		gain += float64(d.expect.features[id].worth)
	}
	for _, p := range c.stances {
		gain += d.in.Opinions.standingOf(p).worth
	}
	return gain * c.merit
}

// worthSaying rules out a candidate whose topical words mostly stand in the
// draft already, and a poor one that would only use up the last of the words.
func (d *draft) worthSaying(c *candidate) bool {
	const mostRepeated, poor = 0.6, 0.25
	var topical, said float64
	for _, id := range c.features {
		if f := &d.expect.features[id]; id < d.expect.stems && f.topical {
			topical++
			said += float64(min(f.taken, 1))
		}
	}
	return said <= mostRepeated*topical && (c.merit >= poor || len(d.chosen) == 0 || d.in.Budget.Words == 0)
}
