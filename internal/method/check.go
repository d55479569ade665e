package method

import (
	"github.com/chorus/chorus/internal/clean"
	"github.com/chorus/chorus/internal/option"
)

// Check notes a length that no summary can have.
func (b Budget) Check(c *option.Checker) {
	c.Require(b.Sentences >= 0, "sentences", "must be 1 or more")
	c.Require(b.Words >= 0, "words", "must be 1 or more")
	option.UpTo(c, "ratio", &b.Ratio, 1)
}

// Check notes a parameter that is out of its range.
func (p Params) Check(c *option.Checker) {
	// Past these an iteration no longer reaches its tolerance, and no two sentences share an n-gram.
	const mostDamping, mostNgram = 0.99, 20
	const mostWeight, mostCauses, mostTopics = 1000, 20, 200
	c.Require(0 <= p.Damping && p.Damping <= mostDamping, "damping", "must be above 0 and at most %g", mostDamping)
	c.Require(0 <= p.Tolerance && p.Tolerance < 1, "tolerance", "must be between 0 and 1")
	c.Require(p.Threshold >= 0, "threshold", "must be 0 or more")
	option.UpTo(c, "alpha", p.Alpha, 1)
	c.Require(p.Beta == nil || *p.Beta >= 0, "beta", "must be 0 or more")
	c.Require(0 <= p.BlockNgrams && p.BlockNgrams <= mostNgram, "block_ngrams", "must be between 1 and %d", mostNgram)
	c.OneOf("terms", string(p.Terms), string(clean.Stems), string(clean.Lemmas), string(clean.Words))
	option.UpTo(c, "sentiment_weight", p.ECPE.A, mostWeight)
	option.UpTo(c, "topic_weight", p.ECPE.B, mostWeight)
	option.UpTo(c, "causes", p.ECPE.Causes, mostCauses)
	option.UpTo(c, "topics", p.ECPE.Topics, mostTopics)
}
