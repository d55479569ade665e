package point

import (
	"cmp"
	"context"
	"slices"

	"github.com/chorus/chorus/internal/opinion"
	"github.com/chorus/chorus/internal/parallel"
)

// A Matcher finds the clauses that make some points. It is safe for concurrent use.
type Matcher struct {
	set *ruleSet
	// points has the point of each of the set's rules.
	points []matching
	// wanted marks the classifier's outputs that the rules need, and their parents.
	wanted []bool
	find   Finder
}

type matching struct {
	entry opinion.ID
	side  opinion.Polarity
}

// NewMatcher returns a Matcher of all the points. Of two with one ID, the first counts.
func NewMatcher(points ...[]Point) *Matcher {
	c := BuiltinCatalogue()
	m := &Matcher{set: newRuleSet(), wanted: make([]bool, c.Outputs())}
	for number, list := range points {
		m.set.list = number
		for index := range list {
			p := &list[index]
			entry := p.Entry()
			if slices.ContainsFunc(m.points, func(known matching) bool { return known.entry == entry }) {
				continue
			}
			for at := range p.Rules {
				m.set.add(&p.Rules[at], p.Polarity)
				m.points = append(m.points, matching{entry, p.Polarity})
				if output, listed := c.Index[p.Rules[at].Entry]; listed {
					m.wanted[output], m.wanted[c.Entries[output].Parent] = true, true
				}
			}
		}
	}
	return m
}

// Match returns an annotation for each point that a sentence makes, in the order of their tokens.
func (m *Matcher) Match(ctx context.Context, r *Reviews, workers int) ([]opinion.Annotation, error) {
	const chunkSentences, stepSentences = 2048, 64
	if len(m.points) == 0 && m.find == nil {
		return nil, ctx.Err()
	}
	r.prepare()
	words := m.set.wordsIn(r)
	found := make([][]opinion.Annotation, parallel.Count(len(r.corpus.Sentences), chunkSentences))
	parallel.Chunks(len(r.corpus.Sentences), chunkSentences, workers, func(chunk, from, to int) {
		p := passages.Get()
		defer passages.Put(p)
		for sentences := make([]int32, 0, stepSentences); from < to && ctx.Err() == nil; {
			for sentences = sentences[:0]; from < to && len(sentences) < stepSentences; from++ {
				if r.isSampled == nil || !r.isSampled[from] {
					sentences = append(sentences, int32(from))
				}
			}
			p.cut(r, sentences)
			p.read(r, 0, len(p.clauses), m.wanted)
			found[chunk] = m.appendMatches(found[chunk], r, p, words)
		}
	})
	sampled := m.appendMatches(nil, r, r.sampled, words)
	size := len(sampled)
	for _, part := range found {
		size += len(part)
	}
	if size == len(sampled) {
		return sampled, ctx.Err()
	}
	all := make([]opinion.Annotation, 0, size)
	for _, part := range found {
		for _, match := range part {
			for ; len(sampled) > 0 && sampled[0].From < match.From; sampled = sampled[1:] {
				all = append(all, sampled[0])
			}
			all = append(all, match)
		}
	}
	return append(all, sampled...), ctx.Err()
}

// appendMatches keeps, of a sentence's clauses that make one point, the surest.
func (m *Matcher) appendMatches(found []opinion.Annotation, r *Reviews, p *passage, words []int32) []opinion.Annotation {
	first := len(found)
	if m.find != nil {
		found = m.find(found, p.shown(r))
	}
	m.set.score(r, p, words, func(rule int32, g guess) {
		made, c := m.points[rule], &p.clauses[g.clause]
		score := float32(made.side) * m.set.rules[rule].confidence(g.logit)
		found = append(found, opinion.Annotation{Entry: made.entry, Span: c.Span, Sentence: c.sentence, Score: score, Polarity: made.side})
	})
	added := found[first:]
	slices.SortFunc(added, func(a, b opinion.Annotation) int {
		if a.From != b.From {
			return int(a.From - b.From)
		}
		return cmp.Or(cmp.Compare(a.Entry, b.Entry), cmp.Compare(a.Score, b.Score))
	})
	found = found[:first]
	for _, match := range added {
		rival := len(found) - 1
		for rival >= first && found[rival].Sentence == match.Sentence && found[rival].Entry != match.Entry {
			rival--
		}
		if rival < first || found[rival].Sentence != match.Sentence {
			found = append(found, match)
		} else if float32(match.Polarity)*(match.Score-found[rival].Score) > 0 {
			copy(found[rival:], found[rival+1:])
			found[len(found)-1] = match
		}
	}
	return found
}
