package point

import (
	"cmp"
	"slices"

	"github.com/chorus/chorus/internal/model"
)

// widened gives the largest listed points a second rule, learned from their own clauses. The classifier
// misses the wordings of a field that it never saw, but those lie near the ones that it knows.
func (p *pool) widened(listed []*candidate) []*candidate {
	const mostWidened, fewestToWiden = 14, 3
	// A point whose clauses are unlike its examples would only go further astray.
	const likenessToWiden = 0.72
	for _, c := range listed[:min(len(listed), mostWidened)] {
		if c.Grave || c.documents < fewestToWiden || c.likeness < likenessToWiden {
			continue
		}
		wide := &candidate{Rule: p.ruleAround(c)}
		if p.gather(wide, p.guesses); p.addsTo(c, wide) {
			p.join(c, wide, 0)
		}
	}
	listed = distinct(listed)
	p.explain(listed)
	return listed
}

// ruleAround returns a rule of the centre of a listed point's clauses, and of the words that are mostly theirs and near that centre.
func (p *pool) ruleAround(c *candidate) Rule {
	// A clause makes the point from a cosine of wideAlone with the centre, or of wideWithWord if it has a word of full weight.
	const wideAlone, wideWithWord = 0.59, 0.26
	const leastTelling, fullTelling, leastWordKin, fullWordKin, asIfSure = 0.19, 0.37, 0.3, 0.5, 2
	centre := *builtin().typical(builtin().Index[c.ID])
	for _, member := range c.members {
		centre.Add(sigmoid(member.logit), &p.clauses[member.clause].meaning)
	}
	centre = p.unusual(centre)
	rule := Rule{Bias: -steepness * wideAlone, Centre: new(model.Meaning)}
	rule.Centre.Add(steepness, &centre)
	for _, t := range p.sharesOfTerms(c.members, asIfSure, leastTelling) {
		word := p.terms().all[t.term].word
		meaning := meaningOf(word)
		if kin := meaning.Dot(&centre); kin >= leastWordKin && !isVerdict(&meaning) {
			rule.Words = append(rule.Words, Word{word.Stem, steepness * (wideAlone - wideWithWord) * min(1, t.share/fullTelling) * min(1, kin/fullWordKin)})
		}
	}
	rule.sortWords()
	return rule
}

// addsTo reports whether a wider rule brings a point new clauses, without swamping its own or taking mostly those of other points.
func (p *pool) addsTo(c, wide *candidate) bool {
	const mostTaken, mostGain = 0.65, 2
	var gained, taken float32
	for _, member := range wide.members {
		if _, has := slices.BinarySearchFunc(c.members, member, func(a, b guess) int { return cmp.Compare(a.clause, b.clause) }); !has {
			gained, taken = gained+1, taken+p.explained[member.clause]
		}
	}
	return gained > 0 && taken <= mostTaken*gained && gained <= mostGain*float32(len(c.members))
}
