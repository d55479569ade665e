package point

import (
	"cmp"
	"context"
	"slices"
	"sync"

	"github.com/chorus/chorus/internal/opinion"
	"github.com/chorus/chorus/internal/parallel"
)

// A Matcher finds the clauses that make some points. It is safe for concurrent use.
type Matcher struct {
	// rules are in the order of their outputs.
	rules []matching
	// wanted marks the classifier's columns that the rules need.
	wanted columns
}

// A matching is a point's rule, ready for use.
type matching struct {
	*Rule
	output int32
	entry  opinion.ID
	side   opinion.Polarity
}

// NewMatcher returns a Matcher of all the points. Of two with one ID, the first counts.
func NewMatcher(points ...[]Point) *Matcher {
	m := &Matcher{}
	for _, list := range points {
		for index := range list {
			p, c := &list[index], builtin()
			entry := p.Entry()
			if slices.ContainsFunc(m.rules, func(rule matching) bool { return rule.entry == entry }) {
				continue
			}
			for at := range p.Rules {
				output, listed := c.Index[p.Rules[at].Entry]
				if !listed {
					output = c.Any(p.Polarity)
				}
				m.rules, m.wanted[c.columnOf(output)] = append(m.rules, matching{&p.Rules[at], int32(output), entry, p.Polarity}), true
			}
		}
	}
	slices.SortStableFunc(m.rules, func(a, b matching) int { return cmp.Or(cmp.Compare(a.output, b.output), cmp.Compare(a.entry, b.entry)) })
	return m
}

var passages = sync.Pool{New: func() any { return new(passage) }}

// Match returns an annotation for each point that a sentence makes, in the order of their tokens.
func (m *Matcher) Match(ctx context.Context, r *Reviews, workers int) ([]opinion.Annotation, error) {
	const chunkSentences, stepSentences = 2048, 64
	if len(m.rules) == 0 {
		return nil, ctx.Err()
	}
	if r.whole != nil {
		found := m.appendMatches(nil, r, r.whole)
		slices.SortStableFunc(found, func(a, b opinion.Annotation) int { return cmp.Compare(a.From, b.From) })
		return found, ctx.Err()
	}
	r.prepare()
	found := make([][]opinion.Annotation, parallel.Count(len(r.corpus.Sentences), chunkSentences))
	parallel.Chunks(len(r.corpus.Sentences), chunkSentences, workers, func(chunk, from, to int) {
		p := passages.Get().(*passage)
		defer passages.Put(p)
		for sentences := make([]int32, 0, stepSentences); from < to && ctx.Err() == nil; {
			for sentences = sentences[:0]; from < to && len(sentences) < stepSentences; from++ {
				sentences = append(sentences, int32(from))
			}
			p.clauses, p.guesses = p.clauses[:0], p.guesses[:0]
			p.read(r, sentences, &m.wanted)
			found[chunk] = m.appendMatches(found[chunk], r, p)
		}
	})
	return slices.Concat(found...), ctx.Err()
}

// appendMatches keeps, of a sentence's clauses that make one point, the surest.
func (m *Matcher) appendMatches(found []opinion.Annotation, r *Reviews, p *passage) []opinion.Annotation {
	for _, g := range p.guesses {
		at, _ := slices.BinarySearchFunc(m.rules, g.entry, func(rule matching, output int32) int { return int(rule.output - output) })
		for ; at < len(m.rules) && m.rules[at].output == g.entry; at++ {
			rule, c := &m.rules[at], &p.clauses[g.clause]
			logit := rule.logit(r, c, g.logit)
			if logit < rule.Least {
				continue
			}
			match := opinion.Annotation{Entry: rule.entry, Span: c.Span, Sentence: c.sentence, Score: float32(rule.side) * sigmoid(logit), Polarity: rule.side}
			rival := len(found) - 1
			for rival >= 0 && found[rival].Sentence == c.sentence && found[rival].Entry != rule.entry {
				rival--
			}
			if rival < 0 || found[rival].Sentence != c.sentence {
				found = append(found, match)
			} else if sigmoid(logit) > float32(rule.side)*found[rival].Score {
				found = append(slices.Delete(found, rival, rival+1), match)
			}
		}
	}
	return found
}
