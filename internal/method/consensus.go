package method

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/chorus/chorus/internal/text"
	"github.com/chorus/chorus/internal/theme"
)

const (
	// usualLength is the length in words of a sentence in a person's summary.
	usualLength = 13
	// mostWeighed is the most sentences that are chosen as a set. A longer
	// summary is filled up in order of merit.
	mostWeighed = 40
)

// consensus chooses the set of sentences that best stands for the group:
//
//  1. Estimate how often each word and pair would occur in a summary that a
//     person wrote (consensus_rates.go).
//  2. Shortlist the sentences that would match most of them, less what a reader
//     would object to (text.Quotability, consensus_opinions.go).
//  3. Make the points that must be made, then add the sentence that gains most
//     for its length until the budget is spent.
//  4. Take each back in turn, and keep whichever gives the best expected F1.
func consensus(ctx context.Context, in *Input) (Result, error) {
	summary := in.newSelection()
	if summary.maxSentences == 0 {
		return Result{Scores: make([]float64, len(in.Corpus.Sentences))}, nil
	}
	length := min(float64(min(summary.maxSentences, mostWeighed))*k("usual", usualLength), float64(summary.wordsLeft))
	d := &draft{
		in: in, expect: newExpectations(in, length), length: length, wordsLeft: summary.wordsLeft,
		slots: min(summary.maxSentences, mostWeighed, max(1, int(length)/(usualLength-1))),
	}
	if in.Budget.Words == 0 {
		d.slots = min(summary.maxSentences, mostWeighed)
	}
	scores, err := d.shortlist(ctx)
	if err != nil {
		return Result{}, err
	}
	d.compose(min(summary.maxSentences, mostWeighed))
	d.revise()

	for _, c := range d.chosen {
		summary.offer(c.sentence)
	}
	if in.Budget.Words == 0 || 2*d.words < in.Budget.Words || len(d.chosen) == mostWeighed {
		summary.fill(func(yield func(int) bool) {
			for sentence := range in.ranking(scores) {
				// What is cut short or garbled is quoted only if there is nothing else.
				if scores[sentence] == 0 && len(summary.chosen) > 0 && scores[summary.chosen[0]] > 0 || !yield(sentence) {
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
	// length and slots are the words and sentences that the summary should come to.
	length float64
	slots  int

	candidates []candidate
	chosen     []*candidate
	// words and matches are the length of the chosen sentences and their gains.
	words, wordsLeft int
	matches          float64
}

type candidate struct {
	sentence, words int
	features        []int32
	points          []point
	side            theme.Side
	// merit scales the gain by how well the sentence reads and how typical it is.
	merit float64
	// gain is what it added when chosen, and duty the point that it was chosen to make.
	gain float64
	duty *point
}

func (d *draft) compose(limit int) {
	perWord := func(c *candidate, gain float64) float64 { return gain / d.cost(c.words) }
	for _, duty := range d.duties() {
		if !slices.ContainsFunc(d.chosen, func(c *candidate) bool { return slices.Contains(c.points, duty) }) {
			d.addBest(&duty, perWord)
		}
	}
	for len(d.chosen) < limit && d.addBest(nil, perWord) {
	}
}

func (d *draft) duties() []point {
	if d.in.Opinions == nil || k("duty", 1) == 0 {
		return nil
	}
	return d.in.Opinions.required(d.slots)
}

// cost grows more slowly than length, or the shortest sentences would always win.
func (d *draft) cost(words int) float64 {
	if d.in.Budget.Words > 0 {
		return math.Pow(float64(words)+k("c0", 1), k("alpha", 0.8))
	}
	return float64(words) + k("cN", 12)
}

func (d *draft) revise() {
	expectedF1 := func(c *candidate, gain float64) float64 {
		return (d.matches + gain) / (float64(d.words+c.words) + d.length*k("ref", 1))
	}
	for range int(k("passes", 1)) * len(d.chosen) {
		first := d.chosen[0]
		d.chosen = d.chosen[1:]
		d.expect.release(first.features)
		d.words, d.matches = d.words-first.words, d.matches-first.gain
		d.addBest(first.duty, expectedF1)
		if len(d.chosen) == 0 {
			return
		}
	}
}

// addBest adds the candidate of the highest value that fits, of those that
// make the point duty if there is one. It reports whether there was any.
func (d *draft) addBest(duty *point, value func(*candidate, float64) float64) bool {
	var best *candidate
	var bestGain, bestValue float64
	for index := range d.candidates {
		c := &d.candidates[index]
		if c.words > d.wordsLeft-d.words || duty != nil && !slices.Contains(c.points, *duty) || slices.Contains(d.chosen, c) {
			continue
		}
		gain := d.gain(c)
		if v := value(c, gain); v > bestValue && d.worthSaying(c) {
			best, bestGain, bestValue = c, gain, v
		}
	}
	if best == nil {
		return false
	}
	d.expect.take(best.features)
	best.gain, best.duty = bestGain, duty
	d.chosen, d.words, d.matches = append(d.chosen, best), d.words+best.words, d.matches+bestGain
	return true
}

// gain is what a candidate would add to the draft.
func (d *draft) gain(c *candidate) float64 {
	gain := d.expect.take(c.features)
	d.expect.release(c.features)
	opinions := d.in.Opinions
	if opinions == nil {
		return gain * c.merit
	}
	merit, onSide, fresh := c.merit, 0, len(c.points) == 0
	for _, p := range c.points {
		if !slices.ContainsFunc(d.chosen, func(other *candidate) bool { return slices.Contains(other.points, p) }) {
			gain, fresh = gain+k("point", 0.5)*math.Sqrt(opinions.share(p)), true
		}
	}
	for _, other := range d.chosen {
		if other.side == c.side {
			onSide++
		}
	}
	if !fresh {
		merit *= k("stale", 0.75)
	}
	if onSide >= opinions.room(c.side, max(d.slots, len(d.chosen)+1)) {
		merit *= k("room", 0.6)
	}
	return gain * merit
}

// worthSaying rules out a candidate whose topical words mostly stand in the
// draft already, and one that would only fill the last words of a budget.
func (d *draft) worthSaying(c *candidate) bool {
	var topical, said int
	for _, id := range c.features {
		if f := &d.expect.features[id]; id < d.expect.stems && f.topical {
			topical++
			said += int(min(f.taken, 1))
		}
	}
	return float64(said) <= k("said", 0.7)*float64(topical) && (c.merit >= k("floor", 0.3) || len(d.chosen) == 0 || d.in.Budget.Words == 0)
}

// shortlist scores every sentence on its own, and keeps the best as
// candidates, with the best few for each point.
func (d *draft) shortlist(ctx context.Context) ([]float64, error) {
	corpus, opinions := d.in.Corpus, d.in.Opinions
	quotability, scores := text.NewQuotability(corpus), make([]float64, len(corpus.Sentences))
	describe := func(c *candidate, sentence int) {
		c.sentence, c.words = sentence, int(corpus.Sentences[sentence].Length)
		c.features, c.merit = d.expect.appendFeatures(c.features[:0], sentence), math.Pow(quotability.Of(sentence), k("quot", 1))
		if len(corpus.Documents) == 1 {
			c.merit = math.Pow(c.merit, k("aloneQ", 0.3)) * (1 + k("lead", 0.2)/float64(1+sentence))
		}
		if opinions != nil {
			c.points, c.side = opinions.appendPoints(c.points[:0], sentence), opinions.SideOf(sentence)
			c.merit *= opinions.typicality(sentence, c.points)
		}
	}
	var scratch candidate
	for sentence := range scores {
		if sentence%4096 == 0 && ctx.Err() != nil {
			return nil, ctx.Err()
		}
		describe(&scratch, sentence)
		// The small constant ranks by merit where nothing is shared.
		scores[sentence] = (d.gain(&scratch) + 1e-6*scratch.merit) / d.cost(scratch.words)
	}
	general := int(k("short", 60)) + 8*d.slots
	perPoint := int(k("perPoint", 6))
	listed := map[point]int{}
	seen := map[string]bool{}
	looked := 0
	for sentence := range d.in.ranking(scores) {
		if looked++; scores[sentence] == 0 || len(d.candidates) >= general && (opinions == nil || looked > 100*general) {
			break
		}
		wanted := len(d.candidates) < general
		if opinions != nil {
			scratch.points = opinions.appendPoints(scratch.points[:0], sentence)
			wanted = wanted || slices.ContainsFunc(scratch.points, func(p point) bool { return listed[p] < perPoint })
		}
		if !wanted {
			continue
		}
		if words := wording(corpus, sentence); !seen[words] {
			seen[words] = true
			d.candidates = append(d.candidates, candidate{})
			describe(&d.candidates[len(d.candidates)-1], sentence)
			for _, p := range scratch.points {
				listed[p]++
			}
		}
	}
	return scores, nil
}
