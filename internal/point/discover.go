package point

import (
	"cmp"
	"context"
	"iter"
	"slices"

	"github.com/chorus/chorus/internal/opinion"
)

// mostPoints is how many complaints, and how many praises, Discover returns besides grave ones.
var mostPoints = [2]int{30, 12}

// A candidate is a point with the clauses of the sample that make it.
type candidate struct {
	Point
	// Rule is the first of its Rules, while it is being made.
	Rule Rule
	// members are in the order of the sample, and have the rule's log-odds.
	members []guess
	// documents counts those in the sample, and reach those that they stand for.
	documents int
	reach     float32
	// likeness is the cosine of a listed point's members with the catalogue's examples, or of another's with each other.
	likeness float32
}

// Discover returns the complaints and then the praises that reviews bear out, the commonest first.
func Discover(ctx context.Context, r *Reviews, workers int) (points []Point, err error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	s := drawSample(r, workers)
	guesses := s.byOutput()
	listed := s.listedCandidates(guesses)
	for _, side := range sides {
		kept := distinct(chooseGrain(listed, side))
		kept = s.withUnlisted(kept, side, guesses[builtin().Any(side)])
		if side == opinion.Negative {
			discount(kept)
		}
		for rank, c := range kept {
			if rank < mostPoints[sideIndex(side)] || c.Grave || c.Rule.Entry == "" {
				c.Rules = slices.Insert(c.Rules, 0, c.Rule)
				points = append(points, c.Point)
			}
		}
	}
	return points, ctx.Err()
}

// gather finds a candidate's members among the clauses that have a guess for it.
func (s *sample) gather(c *candidate, guesses []guess) {
	c.members = c.members[:0]
	rule := c.Rule.scorer()
	for _, g := range guesses {
		if g.logit = rule.logit(s.Reviews, &s.clauses[g.clause], g.logit); g.logit >= c.Rule.Least {
			c.members = append(c.members, g)
		}
	}
	s.count(c)
}

func (s *sample) count(c *candidate) {
	c.documents, c.reach, c.Sureness = 0, 0, 0
	for document, logit := range s.surestByDocument(c.members) {
		c.documents, c.reach, c.Sureness = c.documents+1, c.reach+s.weights[document], c.Sureness+sigmoid(logit)
	}
	c.Sureness /= float32(max(c.documents, 1))
}

// surestByDocument yields each document that has some of the guesses, and the largest of its log-odds.
func (s *sample) surestByDocument(guesses []guess) iter.Seq2[int32, float32] {
	return func(yield func(int32, float32) bool) {
		for at := 0; at < len(guesses); {
			document, surest := s.clauses[guesses[at].clause].document, guesses[at].logit
			for at++; at < len(guesses) && s.clauses[guesses[at].clause].document == document; at++ {
				surest = max(surest, guesses[at].logit)
			}
			if !yield(document, surest) {
				return
			}
		}
	}
}

// trueReach is how many of the documents that it reaches should truly make it.
func (c *candidate) trueReach() float32 { return float32(c.reach * c.Sureness) }

func byReach(a, b *candidate) int {
	return cmp.Or(cmp.Compare(b.reach, a.reach), cmp.Compare(a.ID, b.ID))
}

// Two points say the same if more than mostShared of one's clauses are the other's.
const mostShared = 0.66

// distinct drops each candidate that says the same as one that more documents truly make, and sorts the rest by reach.
func distinct(candidates []*candidate) (kept []*candidate) {
	slices.SortFunc(candidates, func(a, b *candidate) int {
		return cmp.Or(cmp.Compare(b.trueReach(), a.trueReach()), byReach(a, b))
	})
	for _, c := range candidates {
		if !slices.ContainsFunc(kept, func(k *candidate) bool { return (k.Grave || !c.Grave) && c.shareIn(k) > mostShared }) {
			kept = append(kept, c)
		}
	}
	slices.SortFunc(kept, byReach)
	return kept
}

// discount makes a complaint less sure of a place if a larger one has many of its clauses, or if they are unlike the catalogue's examples.
func discount(candidates []*candidate) {
	const fullLikeness, perShared = 0.7, 0.3
	for rank, c := range candidates {
		var shared float32
		for _, larger := range candidates[:rank] {
			shared = max(shared, c.shareIn(larger))
		}
		if c.Sureness *= 1 - float32(perShared*shared); c.Rule.Entry != "" {
			c.Sureness *= 1 - max(0, fullLikeness-c.likeness)
		}
	}
}

// shareIn returns the share of c's members that are also other's.
func (c *candidate) shareIn(other *candidate) float32 {
	shared, rest := 0, other.members
	for _, member := range c.members {
		for len(rest) > 0 && rest[0].clause < member.clause {
			rest = rest[1:]
		}
		if len(rest) > 0 && rest[0].clause == member.clause {
			shared++
		}
	}
	return float32(shared) / float32(len(c.members))
}
