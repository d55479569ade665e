package point

import (
	"slices"

	"github.com/chorus/chorus/internal/model"
	"github.com/chorus/chorus/internal/opinion"
	"github.com/chorus/chorus/internal/text"
)

// A Clause is a part of a sentence as the classifier read it.
type Clause struct {
	text.Span
	Sentence int32
	Meaning  *model.Meaning
	// Odds leaves out the outputs that are far from likely.
	Odds []Odds
}

// Odds are the log-odds that a clause makes one of the catalogue's outputs.
type Odds struct {
	Output int32
	Logit  float32
}

// A Finder appends the points that a clause makes by some other means than Rules.
// It is called on several goroutines, and must not keep the Clause.
type Finder func(found []opinion.Annotation, c *Clause) []opinion.Annotation

// With returns a Matcher that also asks find about each clause, in the same reading.
func (m *Matcher) With(find Finder) *Matcher {
	with := *m
	with.find, with.wanted = find, slices.Repeat([]bool{true}, len(m.wanted))
	return &with
}

// MatchSample is Match for only the sentences that Discover read.
func (m *Matcher) MatchSample(r *Reviews) []opinion.Annotation {
	return m.appendMatches(nil, r, &r.sampled)
}

// Corpus returns the reviews' text.
func (r *Reviews) Corpus() *text.Corpus { return r.corpus }

// Typical returns the mean meaning of the examples of an entry of the catalogue.
func Typical(entry int) *model.Meaning { return builtin().typical(entry) }

// appendFound shows a Finder each clause of a passage.
func (p *passage) appendFound(found []opinion.Annotation, find Finder) []opinion.Annotation {
	if find == nil {
		return found
	}
	ends, odds := make([]int32, len(p.clauses)+1), make([]Odds, len(p.guesses))
	for _, g := range p.guesses {
		ends[g.clause+1]++
	}
	for index := range p.clauses {
		ends[index+1] += ends[index]
	}
	// Each clause's start moves on to its end.
	for _, g := range p.guesses {
		odds[ends[g.clause]] = Odds{g.entry, g.logit}
		ends[g.clause]++
	}
	shown, start := new(Clause), int32(0)
	for index := range p.clauses {
		c := &p.clauses[index]
		*shown, start = Clause{c.Span, c.sentence, &c.meaning, odds[start:ends[index]]}, ends[index]
		found = find(found, shown)
	}
	return found
}
