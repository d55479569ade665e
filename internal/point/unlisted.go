package point

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/chorus/chorus/internal/matrix"
	"github.com/chorus/chorus/internal/model"
	"github.com/chorus/chorus/internal/opinion"
	"github.com/chorus/chorus/internal/text"
)

var (
	leastAny, leastNear, steepness float32 = -3, 0.5, 12
	wordWeight, mostExplained      float32 = 1.5, 0.5
	leastTight, leastMeanAny       float32 = 0.6, -1.2
	unlistedOn                     float32 = 1
)

const mostSeeds, mostUnlisted = 96, 8

// A pool is the clauses of a sample that seem to make some complaint, or some praise.
type pool struct {
	*sample
	side    opinion.Polarity
	guesses []guess
	// open are the guesses whose clauses no listed point explains, and meanings their meanings less the mean.
	open      []guess
	meanings  matrix.Matrix
	mean      model.Meaning
	explained []bool
	// stems are those of the open clauses, in order of first use.
	stems []stemUse
}

// A stemUse is a stem and the rows of a pool's open clauses that have it, one for each document.
type stemUse struct {
	stem string
	rows []int32
}

// withUnlisted adds to some points those that the catalogue lacks: tight clusters of meaning among the clauses that they leave unexplained.
func (s *sample) withUnlisted(listed []*candidate, side opinion.Polarity, guesses []guess) []*candidate {
	if unlistedOn == 0 { // KNOB
		return listed // KNOB
	} // KNOB
	p := s.newPool(listed, side, guesses)
	if len(p.open) < 2*p.fewestUnlisted() {
		return listed
	}
	p.measure()
	var found []*candidate
	for _, centre := range p.settle(p.seeds()) {
		c := p.candidateAt(&centre)
		if c == nil || slices.ContainsFunc(found, func(f *candidate) bool { return c.shareIn(f) > mostShared/2 }) || !p.name(c) {
			continue
		}
		if found = append(found, c); len(found) == mostUnlisted {
			break
		}
	}
	return s.distinct(append(listed, found...))
}

// fewestUnlisted is higher than for the catalogue's points, since a few clauses are often alike by chance.
func (s *sample) fewestUnlisted() int { return 4 + s.documents/300 }

func (s *sample) newPool(listed []*candidate, side opinion.Polarity, guesses []guess) *pool {
	p := &pool{sample: s, side: side, guesses: guesses, explained: make([]bool, len(s.clauses))}
	for _, c := range listed {
		for _, member := range c.members {
			p.explained[member] = true
		}
	}
	for _, g := range guesses {
		if g.logit >= leastAny && !p.explained[g.clause] {
			p.open = append(p.open, g)
		}
	}
	return p
}

func (p *pool) measure() {
	for _, g := range p.guesses {
		p.mean.Add(1/float32(len(p.guesses)), &p.clauses[g.clause].meaning)
	}
	p.meanings = matrix.New(len(p.open), model.MeaningSize)
	places := map[string]int{}
	for row, g := range p.open {
		c := &p.clauses[g.clause]
		copy(p.meanings.Row(row), c.meaning[:])
		for _, id := range p.corpus.TokensOf(c.Span) {
			word := p.corpus.Words[id]
			if word.Stop || word.Kind != text.Letters {
				continue
			}
			place, known := places[word.Stem]
			if !known {
				place, places[word.Stem], p.stems = len(p.stems), len(p.stems), append(p.stems, stemUse{stem: word.Stem})
			}
			if use := &p.stems[place]; !known || p.clauses[p.open[use.rows[len(use.rows)-1]].clause].document != c.document {
				use.rows = append(use.rows, int32(row))
			}
		}
	}
	p.meanings.AddToRows(-1, p.mean[:])
}

// A centre is a direction from the pool's mean, and how much lies that way.
type centre struct {
	direction model.Meaning
	mass      float32
}

func byMass(a, b centre) int { return cmp.Compare(b.mass, a.mass) }

// seeds returns the mean directions of the stems whose clauses are many and alike.
func (p *pool) seeds() (seeds []centre) {
	for _, use := range p.stems {
		if len(use.rows) < max(3, p.fewestUnlisted()/2) {
			continue
		}
		var seed centre
		for _, row := range use.rows {
			seed.direction.Add(1, (*model.Meaning)(p.meanings.Row(int(row))))
		}
		uses := float32(len(use.rows))
		length := seed.direction.Normalize()
		alike := (float32(length*length)/uses - 1) / (uses - 1)
		seed.mass = alike * log(uses)
		seeds = append(seeds, seed)
	}
	slices.SortStableFunc(seeds, byMass)
	return seeds[:min(len(seeds), mostSeeds)]
}

// settle moves each centre to the mean of the clauses near it (mean shift), and returns those that have enough, the heaviest first.
func (p *pool) settle(centres []centre) []centre {
	const rounds = 3
	var directions, nearness matrix.Matrix
	for round := 0; round < rounds && len(centres) > 0; round++ {
		directions.Reset(model.MeaningSize, (len(centres)+matrix.Lanes-1)/matrix.Lanes*matrix.Lanes)
		for column := range centres {
			for row, x := range centres[column].direction {
				directions.Data[row*directions.Stride+column] = x
			}
		}
		nearness.Reset(p.meanings.Rows, directions.Cols)
		nearness.AddProduct(p.meanings, directions)
		clear(centres)
		for row := range nearness.Rows {
			for column, near := range nearness.Row(row)[:len(centres)] {
				if near > leastNear-0.1 {
					weight := float32(sigmoid(steepness*(near-leastNear)) * sigmoid(p.open[row].logit+1))
					centres[column].direction.Add(weight, (*model.Meaning)(p.meanings.Row(row)))
					centres[column].mass += weight
				}
			}
		}
		centres = slices.DeleteFunc(centres, func(c centre) bool { return c.mass < float32(p.fewestUnlisted())/4 })
		for index := range centres {
			centres[index].direction.Normalize()
		}
	}
	slices.SortStableFunc(centres, byMass)
	return centres[:min(len(centres), 4*mostUnlisted)]
}

func (p *pool) aim(c *candidate, direction *model.Meaning) {
	c.Rule.Centre = new(model.Meaning)
	c.Rule.Centre.Add(steepness, direction)
	c.Rule.Bias = leastMatch - float32(steepness*(leastNear+p.mean.Dot(direction)))
}

// candidateAt returns the point at a centre, if it is a tight cluster of specific statements that no listed point has.
func (p *pool) candidateAt(at *centre) *candidate {
	c := &candidate{Point: Point{Polarity: p.side}}
	p.aim(c, &at.direction)
	var near []guess
	for _, g := range p.guesses {
		if c.Rule.logit(p.Reviews, &p.clauses[g.clause], g.logit) >= leastMatch-wordWeight {
			near = append(near, g)
		}
	}
	p.gather(c, near)
	c.Rule.Words = p.tellingWords(c)
	if p.gather(c, near); c.documents < p.fewestUnlisted() {
		return nil
	}
	var explained, specific float32
	var sum model.Meaning
	for _, g := range near {
		if _, member := slices.BinarySearch(c.members, g.clause); member {
			if p.explained[g.clause] {
				explained++
			}
			specific += min(g.logit, 1)
			sum.Add(1, &p.clauses[g.clause].meaning)
		}
	}
	size := float32(len(c.members))
	sum.Add(-size, &p.mean)
	tight := sum.Normalize() / size
	if Debug != nil { // KNOB
		c.Note = fmt.Sprintf("NEW expl %.2f tight %.2f any %.2f %v", explained/size, tight, specific/size, c.Rule.Words) // KNOB
	} // KNOB
	if explained/size > mostExplained || tight < leastTight || specific/size < leastMeanAny {
		return nil
	}
	return c
}

// tellingWords returns the stems whose open clauses are mostly a candidate's.
func (p *pool) tellingWords(c *candidate) map[string]float32 {
	const fewest, leastShare = 3, 0.4
	isMember := make([]bool, len(p.open))
	for _, member := range c.members {
		if row, open := slices.BinarySearchFunc(p.open, member, func(g guess, clause int32) int { return int(g.clause - clause) }); open {
			isMember[row] = true
		}
	}
	words := map[string]float32{}
	for _, use := range p.stems {
		inside := 0
		for _, row := range use.rows {
			if isMember[row] {
				inside++
			}
		}
		if share := float32(inside) / float32(len(use.rows)+1); inside >= fewest && share >= leastShare {
			words[use.stem] = wordWeight * share
		}
	}
	return words
}
