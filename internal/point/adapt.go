package point

import "math"

// The classifier knows a complaint in the words of the fields that taught it. A group has its own: a word whose other
// clauses make the complaint tells of it too. These weights join the two, as fitted by logistic regression on
// reviews of fields that the classifier had not seen.
const (
	perLogit, perWord, ownShare                                             = 0.52, 3.8, 0.5
	tonePerRating, tonePerSentiment, tonePerAny, tonePerBest, tonePerLength = -0.25, -0.87, 0.07, -0.25, 0.14
	usualBias, perUsual, perMass, perLikeness, perFit, perLead              = -4.46, -0.32, 0.18, 0.56, 1.26, 0.47
)

// leastAdapted is about where F1 is best. The mean chance of the documents that it takes in is twice as high.
const leastAdapted = -1

func sqrt(x float32) float32 { return float32(math.Sqrt(float64(x))) }

// seed is the part that a guess plays in what a group's words are taken to mean.
func seed(logit float32) float32 { return sigmoid(logit + 0.5) }

// adapted returns a clause's log-odds less the rule's bias, given the classifier's bare ones. A clause is evidence of its own words, too.
func adapted(c *clause, bare float32, called call) float32 {
	word := called.word
	if called.guessed != unguessed {
		word = max(word, float32(perWord*ownShare*sqrt(seed(called.guessed))))
	}
	return c.tone + float32(perLogit*bare) + word
}

// toneOf is what a clause adds to the log-odds of every adapted rule. The surer its best entry, the less it is any other.
func (r *Reviews) toneOf(c *clause, anyLogit, best float32) float32 {
	var terms float32
	for _, id := range r.corpus.TokensOf(c.Span) {
		if r.cutter.isTerm(id) {
			terms++
		}
	}
	tone := float32(tonePerRating*r.rating(int(c.document))) + float32(tonePerAny*min(anyLogit, 2)) + float32(tonePerBest*best) + float32(tonePerLength*log(1+terms))
	if r.readings == nil {
		return tone - tonePerSentiment*usualSentiment
	}
	return tone + float32(tonePerSentiment*r.readings[c.sentence].Score)
}

// adapt fits a candidate's rule to the group, from the classifier's guesses for its entry, their mass, and how well its name fits the field.
func (p *pool) adapt(c *candidate, entry int, guesses []guess, mass, fit float32) {
	// An entry that always comes second is only like the one that is meant. One whose sentences seldom complain is only a subject.
	const perFelt, usualFelt = 1, 0.7
	var lead, felt float32
	for _, g := range guesses {
		lead += float32(sigmoid(g.logit) * (g.logit - p.clauses[g.clause].surest) / mass)
		felt += float32(sigmoid(g.logit) * p.feeling(p.side, &p.clauses[g.clause]) / mass)
	}
	c.Rule.Adapted, c.Rule.Least = true, leastAdapted
	c.Rule.Bias = usualBias + float32(perUsual*log(builtin().stored.typical.last(entry))) + float32(perMass*log((mass+1)/p.mass)) +
		float32(perLikeness*c.likeness) + float32(perFit*log(fit+0.05)) + float32(perLead*lead) + float32(perFelt*min(0, felt-usualFelt))
	for _, t := range p.tellingTerms(guesses) {
		p.addWord(c, t.term, float32(perWord*sqrt(t.share)))
	}
}

// tellingTerms returns the terms that tell most of an entry, each with the share of its uses that make it.
func (p *pool) tellingTerms(guesses []guess) []termShare {
	const doubt, leastShare = 2, 0.04
	return p.sharesOfTerms(guesses, seed, func(tally float32, t *term) float32 { return tally / float32(t.uses+doubt) }, leastShare)
}
