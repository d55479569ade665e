package point

import (
	"github.com/chorus/chorus/internal/matrix"
	"github.com/chorus/chorus/internal/model"
	"github.com/chorus/chorus/internal/opinion"
)

// A pool is the clauses of a sample that make some complaint, or some praise.
type pool struct {
	*sample
	side    opinion.Polarity
	guesses []guess
	// mass adds up their chances.
	mass    float32
	indexed *terms
	// fewest is how many documents must make a point that the catalogue lacks.
	fewest int
	// stricter is how much more alike their clauses must be than those of a small group's complaint.
	stricter float32
	// sided has for each clause of the sample its chance of that, and explained its largest of making a listed point.
	sided, explained []float32
	// usual is the direction of the mean meaning, which says only what is reviewed.
	usual model.Meaning
}

func (s *sample) newPool(side opinion.Polarity, guesses []guess) *pool {
	p := &pool{sample: s, side: side, guesses: guesses, sided: matrix.Zeros[float32](len(s.clauses)), explained: matrix.Zeros[float32](len(s.clauses))}
	// A few clauses are often alike by chance, and praise is plentiful.
	// Loose clusters abound in a large sample, where the catalogue fills the places anyway.
	const mostStricter, largeSample = 0.07, 3000
	p.stricter = float32(mostStricter * min(1, float32(s.documents)/largeSample))
	if p.fewest = 4 + s.documents/250; side == opinion.Positive {
		p.fewest, p.stricter = 8+s.documents/25, 0.12
	}
	for _, g := range guesses {
		p.sided[g.clause] = sigmoid(g.logit)
		p.mass += p.sided[g.clause]
	}
	return p
}

// explain notes how surely each clause makes one of some points.
func (p *pool) explain(listed []*candidate) {
	for _, c := range listed {
		for _, member := range c.members {
			p.explained[member.clause] = max(p.explained[member.clause], sigmoid(member.logit))
		}
	}
}

// hasRoom reports whether enough clauses are unexplained to hold a point, which spares indexing most well-liked groups.
func (p *pool) hasRoom() bool {
	var open float32
	for _, g := range p.guesses {
		if p.explained[g.clause] == 0 {
			open += p.sided[g.clause]
		}
	}
	// Praise is plentiful, so it is searched only where the catalogue explains little of it.
	return open >= float32(p.fewest) && (p.side == opinion.Negative || open >= p.mass/2)
}

// unusual returns what a meaning says beyond the pool's usual, at length 1.
func (p *pool) unusual(meaning model.Meaning) model.Meaning {
	meaning.Add(-meaning.Dot(&p.usual), &p.usual)
	meaning.Normalize()
	return meaning
}

func (p *pool) explainedShare(c *candidate) (share float32) {
	for _, member := range c.members {
		share += p.explained[member.clause]
	}
	return share / float32(len(c.members))
}
