package chorus

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/chorus/chorus/internal/clean"
)

// Limits on options, far above what a reader can use.
const (
	mostThemes       = 200
	mostKeywordBytes = 1 << 16
	mostWeight       = 1000
	mostCauses       = 20
	mostTopics       = 200
	mostWorkers      = 1024
	// Past these an iteration no longer reaches its tolerance, and no two sentences share an n-gram.
	mostDamping = 0.99
	mostNgram   = 20
)

// An OptionError reports an option that cannot be used.
type OptionError struct {
	// Option is its name in JSON. Its flag has hyphens for the underscores.
	Option  string
	Problem string
}

// Error returns the option's name and its problem.
func (e *OptionError) Error() string { return e.Option + " " + e.Problem }

// A checker keeps the first problem found.
type checker struct{ err error }

func (c *checker) require(holds bool, option, problem string, args ...any) {
	if !holds && c.err == nil {
		c.err = &OptionError{option, fmt.Sprintf(problem, args...)}
	}
}

// oneOf lets an option be empty, for its default.
func (c *checker) oneOf(option, value string, choices ...string) {
	if value != "" && !slices.Contains(choices, value) {
		c.require(false, option, "must be one of %s, not %q", strings.Join(choices, ", "), value)
	}
}

// within reports whether an option is left out, or lies from 0 to most.
func within[T int | float64](value *T, most T) bool {
	return value == nil || 0 <= *value && *value <= most
}

func (o *Options) validate() error {
	var c checker
	c.oneOf("method", o.Method, Methods()...)
	c.oneOf("similarity", o.Similarity, Similarities()...)
	c.oneOf("polarity", string(o.Polarity), string(Positive), string(Negative), string(Neutral))
	c.require(o.Sentences >= 0, "sentences", "must be 1 or more")
	c.require(o.Words >= 0, "words", "must be 1 or more")
	c.require(0 <= o.Ratio && o.Ratio <= 1, "ratio", "must be between 0 and 1")
	c.require(within(o.Themes, mostThemes), "themes", "must be between 0 and %d", mostThemes)
	c.require(within(o.Points, mostThemes), "points", "must be between 0 and %d", mostThemes)
	c.require(len(o.Keywords) <= mostThemes, "keywords", "can name at most %d themes", mostThemes)
	c.require(0 <= o.Workers && o.Workers <= mostWorkers, "workers", "must be between 1 and %d", mostWorkers)
	c.require(o.Memory == 0 || o.Memory >= leastMemory, "memory", "must be at least %s", leastMemory)
	c.require(o.RatingScale == Scale{} || math.Abs(o.RatingScale.Max-o.RatingScale.Min) > 0, "rating_scale", "must run from the worst rating to the best")
	o.checkParams(&c)
	c.oneOf("device", o.Device, "cpu", "cuda")
	c.require(0 <= o.Beams && o.Beams <= MaxBeams, "beams", "must be between 1 and %d", MaxBeams)
	c.require(within(o.SentimentWeight, mostWeight), "sentiment_weight", "must be between 0 and %d", mostWeight)
	c.require(within(o.TopicWeight, mostWeight), "topic_weight", "must be between 0 and %d", mostWeight)
	c.require(within(o.Causes, mostCauses), "causes", "must be between 0 and %d", mostCauses)
	c.require(within(o.Topics, mostTopics), "topics", "must be between 0 and %d", mostTopics)
	size := len(o.About) + len(o.Theme)
	for name, words := range o.Keywords {
		size += len(name) + len(words)
	}
	c.require(size <= mostKeywordBytes, "keywords", "and about can hold at most %d bytes together", mostKeywordBytes)
	return c.err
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
