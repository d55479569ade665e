package method

import (
	"context"
	"math"
	"slices"

	"github.com/chorus/chorus/internal/opinion"
	"github.com/chorus/chorus/internal/parallel"
	"github.com/chorus/chorus/internal/quotability"
)

// A candidate is a sentence that a draft may take.
type candidate struct {
	sentence, words int
	features        []int32
	repeats         []uint16
	stances         []opinion.Stance
	side            opinion.Polarity
	// merit scales the gain by how well the sentence reads and how typical it is.
	merit float64
	// most bounds its gain, so that one that cannot be the best is not weighed.
	most float64
	// gain is what it added when chosen, and required the stance that it was chosen to take.
	gain     float64
	required *opinion.Stance
}

// describe makes c the candidate of a sentence, reusing its slices.
func (d *draft) describe(c *candidate, sentence int) {
	c.sentence, c.words = sentence, int(d.in.Corpus.Sentences[sentence].Length)
	c.features, c.merit = d.expect.appendFeatures(c.features[:0], sentence), d.in.Quotability.Of(sentence)
	if len(d.in.Corpus.Documents) == 1 {
		// Its summary keeps its order, so a sentence need not stand quite alone.
		c.merit = math.Pow(c.merit, 0.2) * (1 + leadBonus/float64(1+sentence))
	}
	if opinions := d.in.Opinions; opinions != nil {
		c.stances, c.side = opinions.appendStances(c.stances[:0], sentence), opinions.PolarityOf(sentence)
		if c.merit *= opinions.commonness(c.side, c.stances); len(c.stances) > 0 && opinions.Typicality != nil {
			c.merit *= 1 - meritTypical/2 + meritTypical*float64(opinions.Typicality[sentence])
		}
	}
}

// scoreAlone scores each sentence as a summary by itself. Only one that may
// not be quoted scores 0.
func (d *draft) scoreAlone(ctx context.Context) ([]float64, error) {
	if d.in.Quotability == nil {
		d.in.Quotability = quotability.New(d.in.Corpus)
	}
	scores := make([]float64, len(d.in.Corpus.Sentences))
	parallel.Chunks(len(scores), 4096, d.in.Workers, func(_, from, to int) {
		if ctx.Err() != nil {
			return
		}
		c := candidate{features: make([]int32, 0, 64)}
		for sentence := from; sentence < to; sentence++ {
			d.describe(&c, sentence)
			gain := float64(d.expect.alone(c.features)) + 1e-6
			for _, p := range c.stances {
				gain += d.in.Opinions.standingOf(p).worth
			}
			scores[sentence] = gain * c.merit / d.cost(c.words)
		}
	})
	return scores, ctx.Err()
}

// shortlist makes candidates of the best sentences, and of the best few for each stance.
func (d *draft) shortlist(scores []float64) {
	general := 30 + 6*d.slots
	d.candidates = make([]candidate, 0, min(len(scores), 2*general))
	room := make([]int32, 0, min(2*len(d.in.Corpus.Tokens), 64*general))
	list := func(sentence int) {
		// The room that the last one did not need is for the next.
		c := candidate{features: slices.Grow(room, 2*len(d.in.Corpus.TokensOf(d.in.Corpus.Sentences[sentence].Span)))}
		d.describe(&c, sentence)
		c.most, c.repeats, room = d.mostGain(&c), d.expect.repeatsIn(c.features), c.features[len(c.features):]
		d.candidates = append(d.candidates, c)
	}
	for sentence := range d.in.ranking(scores) {
		if scores[sentence] == 0 || len(d.candidates) == general {
			break
		}
		if !d.listsCopyOf(sentence, scores) {
			list(sentence)
		}
	}
	if d.in.Opinions != nil && len(d.candidates) == general {
		for _, sentence := range d.bestForStances(scores) {
			if scores[sentence] > 0 && !slices.ContainsFunc(d.candidates, func(c candidate) bool { return c.sentence == sentence }) {
				list(sentence)
			}
		}
	}
}

// bestForStances returns the best few sentences that take each stance and are on its side.
func (d *draft) bestForStances(scores []float64) []int {
	const perStance = 5
	opinions := d.in.Opinions
	best := make([][2][]int, len(opinions.Shown))
	var stances []opinion.Stance
	for sentence, score := range scores {
		stances = opinions.appendStances(stances[:0], sentence)
		for _, p := range stances {
			entry, side := opinions.placeOf(p)
			leaders := &best[entry][side]
			place := len(*leaders)
			for place > 0 && scores[(*leaders)[place-1]] < score {
				place--
			}
			if place < perStance && (place == 0 || scores[(*leaders)[place-1]] != score) && d.in.allows(sentence) && opinions.PolarityOf(sentence) == p.Polarity {
				*leaders = slices.Insert((*leaders)[:min(len(*leaders), perStance-1)], place, sentence)
			}
		}
	}
	var sentences []int
	for _, sides := range best {
		sentences = append(append(sentences, sides[0]...), sides[1]...)
	}
	return sentences
}

// listsCopyOf reports whether the same tokens are listed already. Copies score
// the same, so they come together.
func (d *draft) listsCopyOf(sentence int, scores []float64) bool {
	corpus := d.in.Corpus
	for _, c := range slices.Backward(d.candidates) {
		if scores[c.sentence] != scores[sentence] {
			break
		}
		if slices.Equal(corpus.TokensOf(corpus.Sentences[c.sentence].Span), corpus.TokensOf(corpus.Sentences[sentence].Span)) {
			return true
		}
	}
	return false
}
