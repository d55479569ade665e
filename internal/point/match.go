package point

import (
	"context"
	"slices"

	"github.com/chorus/chorus/internal/opinion"
	"github.com/chorus/chorus/internal/sentiment"
	"github.com/chorus/chorus/internal/text"
)

// A Rule says which clauses make a point.
type Rule struct {
	// Stems must all be in the clause.
	Stems []string
}

// Reviews are documents with what is already known of them.
type Reviews struct {
	corpus   *text.Corpus
	readings []sentiment.Reading
	rating   func(document int) float32
}

// NewReviews takes a reading of each sentence, or nil, and each document's rating from -1 to 1, or 0 for none.
func NewReviews(corpus *text.Corpus, readings []sentiment.Reading, rating func(document int) float32) *Reviews {
	return &Reviews{corpus, readings, rating}
}

// Discover returns the points that reviews bear out.
func Discover(ctx context.Context, r *Reviews, workers int) (points []Point, err error) {
	analyzer := text.NewAnalyzer()
	for _, entry := range BuiltinCatalogue().Entries {
		p := Point{ID: entry.ID, Name: entry.Name, Polarity: entry.Polarity, Grave: entry.Grave}
		for _, word := range analyzer.Words(entry.Name) {
			if !word.Stop {
				p.Rule.Stems = append(p.Rule.Stems, word.Stem)
			}
		}
		if len(p.Rule.Stems) > 0 {
			points = append(points, p)
		}
	}
	annotations, err := NewMatcher(points).Match(ctx, r, workers)
	counts := map[opinion.ID]int{}
	for _, a := range annotations {
		counts[a.Entry]++
	}
	return Choose(points, func(p Point) Count { return Count{Documents: counts[p.Entry()]} }, 24), err
}

// A Matcher finds the clauses that make some points. It is safe for concurrent use.
type Matcher struct{ points []Point }

// NewMatcher returns a Matcher of all the points. Of two with one ID, the first counts.
func NewMatcher(points ...[]Point) *Matcher {
	m := &Matcher{}
	for _, p := range slices.Concat(points...) {
		if !slices.ContainsFunc(m.points, func(q Point) bool { return q.ID == p.ID }) {
			m.points = append(m.points, p)
		}
	}
	return m
}

// Match returns an annotation for each point that a sentence makes, in the order of their tokens.
func (m *Matcher) Match(ctx context.Context, r *Reviews, _ int) (found []opinion.Annotation, err error) {
	for index, sentence := range r.corpus.Sentences {
		stems := map[string]bool{}
		for _, id := range r.corpus.TokensOf(sentence.Span) {
			stems[r.corpus.Words[id].Stem] = true
		}
		for _, p := range m.points {
			if (r.readings == nil || r.readings[index].Polarity != -p.Polarity) && !slices.ContainsFunc(p.Rule.Stems, func(s string) bool { return !stems[s] }) {
				found = append(found, opinion.Annotation{Entry: p.Entry(), Span: sentence.Span, Sentence: int32(index), Score: float32(p.Polarity), Polarity: p.Polarity})
			}
		}
	}
	return found, ctx.Err()
}
