package point

import (
	"cmp"
	"context"
	"slices"

	"github.com/chorus/chorus/internal/opinion"
)

// The most complaints and praises that Discover returns, besides grave ones.
var mostPoints = [2]int{24, 10}

// A candidate is a point with the clauses of the sample that make it.
type candidate struct {
	Point
	// entry is its index in the catalogue, if it has one.
	entry int
	// members are in the order of the sample.
	members []int32
	// documents counts those in the sample, and reach those that they stand for.
	documents int
	reach     float32
	// sureness is the mean over documents of the largest chance that one of its clauses makes the point.
	sureness float32
	Note     string
}

// Discover returns the complaints and then the praises that reviews bear out, the commonest first.
func Discover(ctx context.Context, r *Reviews, workers int) (points []Point, err error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	s := drawSample(r, workers)
	guesses := s.byOutput()
	listed := s.listedCandidates(guesses)
	for _, side := range [...]opinion.Polarity{opinion.Negative, opinion.Positive} {
		kept := s.distinct(chooseGrain(listed, side))
		kept = s.withUnlisted(kept, side, guesses[builtin().Any(side)])
		for rank, c := range kept {
			if rank < mostPoints[sideIndex(side)] || c.Grave {
				points = append(points, c.Point)
				if Debug != nil { // KNOB
					Debug[c.ID] = c.Note // KNOB
				} // KNOB
			}
		}
	}
	return points, ctx.Err()
}

// gather finds a candidate's members among the clauses that have a guess for it.
func (s *sample) gather(c *candidate, guesses []guess) {
	c.members, c.documents, c.reach, c.sureness = c.members[:0], 0, 0, 0
	document, surest := int32(-1), float32(0)
	for _, g := range guesses {
		clause := &s.clauses[g.clause]
		logit := c.Rule.logit(s.Reviews, clause, g.logit)
		if logit < leastMatch {
			continue
		}
		if c.members = append(c.members, g.clause); clause.document != document {
			c.documents, c.reach, document, surest = c.documents+1, c.reach+s.weights[clause.document], clause.document, 0
		}
		if chance := sigmoid(logit); chance > surest {
			c.sureness, surest = c.sureness+(chance-surest), chance
		}
	}
	c.sureness /= float32(max(c.documents, 1))
}

func byReach(a, b *candidate) int { return cmp.Or(cmp.Compare(b.reach, a.reach), cmp.Compare(a.ID, b.ID)) }

var mostShared = float32(0.5)

// distinct sorts candidates by reach, and drops each whose clauses mostly make a commoner one too.
func (s *sample) distinct(candidates []*candidate) (kept []*candidate) {
	slices.SortFunc(candidates, byReach)
	for _, c := range candidates {
		if !slices.ContainsFunc(kept, func(k *candidate) bool { return (k.Grave || !c.Grave) && c.shareIn(k) > mostShared }) {
			kept = append(kept, c)
		}
	}
	return kept
}

// shareIn returns the share of c's members that are also other's.
func (c *candidate) shareIn(other *candidate) float32 {
	shared, rest := 0, other.members
	for _, member := range c.members {
		for len(rest) > 0 && rest[0] < member {
			rest = rest[1:]
		}
		if len(rest) > 0 && rest[0] == member {
			shared++
		}
	}
	return float32(shared) / float32(len(c.members))
}
