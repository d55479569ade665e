package point

import (
	"cmp"
	"context"
	"iter"
	"slices"

	"github.com/chorus/chorus/internal/matrix"
	"github.com/chorus/chorus/internal/opinion"
)

// mostPoints is how many complaints, and how many praises, Discover returns besides grave ones.
var mostPoints = [2]int{30, 12}

// A candidate is a point with the clauses of the sample that make it.
type candidate struct {
	Point
	// Rule is the first of its Rules, while it is being made.
	Rule Rule
	// terms has the pool's index of each of the Rule's words.
	terms []int32
	// members are in the order of the sample, and have the rule's log-odds.
	members []guess
	// documents counts those in the sample, and reach those that they stand for.
	documents int
	reach     float32
	// likeness is the cosine of a listed point's guesses with the catalogue's examples.
	likeness float32
	vague    bool
}

// Discover returns the complaints and then the praises that reviews bear out, the commonest first.
func Discover(ctx context.Context, r *Reviews, workers int) ([]Point, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return drawSample(r, workers).discover(), ctx.Err()
}

func (s *sample) discover() (points []Point) {
	guesses := s.byOutput()
	masses := massesOf(guesses)
	fields := builtin().mixOfFields(masses)
	for _, side := range sides {
		p := s.newPool(side, guesses[builtin().Any(side)])
		kept := p.withUnlisted(distinct(chooseGrain(p.listedCandidates(guesses, masses, &fields), side)))
		if side == opinion.Negative {
			p.discount(kept)
		}
		for rank, c := range kept {
			if rank < mostPoints[sideIndex(side)] || c.Grave || c.Rule.Entry == "" {
				c.Rules = slices.Insert(c.Rules, 0, c.Rule)
				points = append(points, c.Point)
			}
		}
	}
	return points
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
const mostShared = 0.8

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

// discount makes a complaint less sure of a place if it is vague, or if those ahead of it have many of its clauses.
func (p *pool) discount(candidates []*candidate) {
	const perShared, ifVague = 0.5, 0.6
	taken := matrix.Zeros[bool](len(p.clauses))
	order := slices.Clone(candidates)
	for _, c := range order {
		if c.vague {
			c.Sureness *= ifVague
		}
	}
	slices.SortStableFunc(order, func(a, b *candidate) int {
		return cmp.Compare(float32(b.trueReach()*b.Sureness), float32(a.trueReach()*a.Sureness))
	})
	for _, c := range order {
		var shared float32
		for _, member := range c.members {
			if taken[member.clause] {
				shared++
			}
			taken[member.clause] = true
		}
		c.Sureness *= 1 - float32(perShared*shared/float32(len(c.members)))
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
