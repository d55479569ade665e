package chorus

import (
	"math"

	"github.com/chorus/chorus/internal/option"
)

// Limits on options, far above what a reader can use.
const mostThemes, mostKeywordBytes, mostWorkers = 200, 1 << 16, 1024

// An OptionError reports an option that cannot be used.
type OptionError struct {
	// Option is its name in JSON. Its flag has hyphens for the underscores.
	Option  string
	Problem string
}

// Error returns the option's name and its problem.
func (e *OptionError) Error() string { return e.Option + " " + e.Problem }

func errorOf(c option.Checker) error {
	if c.Option == "" {
		return nil
	}
	return new(OptionError(c))
}

func (o *Options) validate() error {
	var c option.Checker
	c.OneOf("method", o.Method, Methods()...)
	c.OneOf("similarity", o.Similarity, Similarities()...)
	c.OneOf("polarity", string(o.Polarity), string(Positive), string(Negative), string(Neutral))
	o.length().Check(&c)
	option.UpTo(&c, "themes", o.Themes, mostThemes)
	option.UpTo(&c, "points", o.Points, mostThemes)
	c.Require(len(o.Keywords) <= mostThemes, "keywords", "can name at most %d themes", mostThemes)
	c.Require(0 <= o.Workers && o.Workers <= mostWorkers, "workers", "must be between 1 and %d", mostWorkers)
	c.Require(o.Memory == 0 || o.Memory >= leastMemory, "memory", "must be at least %s", leastMemory)
	c.Require(o.RatingScale == Scale{} || math.Abs(o.RatingScale.Max-o.RatingScale.Min) > 0, "rating_scale", "must run from the worst rating to the best")
	o.params().Check(&c)
	o.Models.Reader.check(&c)
	c.OneOf("device", o.Device, "cpu", "cuda")
	c.Require(0 <= o.Beams && o.Beams <= MaxBeams, "beams", "must be between 1 and %d", MaxBeams)
	if o.Codebook != nil {
		err := o.Codebook.Check()
		c.Require(err == nil, "codebook", "has a mistake: %v", err)
	}
	size := len(o.About) + len(o.Theme)
	for name, words := range o.Keywords {
		size += len(name) + len(words)
	}
	c.Require(size <= mostKeywordBytes, "keywords", "and about can hold at most %d bytes together", mostKeywordBytes)
	return errorOf(c)
}
