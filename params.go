package chorus

import (
	"github.com/chorus/chorus/internal/clean"
	"github.com/chorus/chorus/internal/method"
)

// Past these limits an iteration no longer reaches its tolerance, and no two
// sentences share an n-gram.
const (
	mostDamping = 0.99
	mostNgram   = 20
)

// params returns the options that tune the methods.
func (o *Options) params() method.Params {
	return method.Params{
		Damping: o.Damping, Tolerance: o.Tolerance, Threshold: o.Threshold, Alpha: o.Alpha, Beta: o.Beta,
		Terms: clean.Form(o.Terms), Spelling: o.Spelling, BlockNgrams: o.BlockNgrams,
		ECPE: method.ECPEParams{A: o.SentimentWeight, B: o.TopicWeight, Causes: o.Causes, Topics: o.Topics},
	}
}

func (o *Options) checkParams(c *checker) {
	c.require(0 <= o.Damping && o.Damping <= mostDamping, "damping", "must be above 0 and at most %g", mostDamping)
	c.require(0 <= o.Tolerance && o.Tolerance < 1, "tolerance", "must be between 0 and 1")
	c.require(o.Threshold >= 0, "threshold", "must be 0 or more")
	c.require(o.Alpha == nil || 0 <= *o.Alpha && *o.Alpha <= 1, "alpha", "must be between 0 and 1")
	c.require(o.Beta == nil || *o.Beta >= 0, "beta", "must be 0 or more")
	c.require(0 <= o.BlockNgrams && o.BlockNgrams <= mostNgram, "block_ngrams", "must be between 1 and %d", mostNgram)
	c.oneOf("terms", o.Terms, string(clean.Stems), string(clean.Lemmas), string(clean.Words))
}
