package point

import (
	"cmp"
	"slices"
	"sync"

	"github.com/chorus/chorus/internal/lang"
	"github.com/chorus/chorus/internal/matrix"
	"github.com/chorus/chorus/internal/model"
	"github.com/chorus/chorus/internal/opinion"
	"github.com/chorus/chorus/internal/parallel"
	"github.com/chorus/chorus/internal/text"
)

// An anchor is a term around which a point may lie.
type anchor struct {
	term   int32
	centre model.Meaning
	// near has the pool's guesses that are within reach of the centre.
	near []guess
	// promise grows with its clauses that are unexplained, and with how alike they are.
	promise, alike float32
	// sided is the share of its uses that take the side.
	sided float32
}

// anchors returns the most promising.
func (p *pool) anchors() (anchors []*anchor) {
	const leastChance, mostForCommon = 0.3, 0.07
	fewest := p.fewest * 2 / 3
	var sided []int32
	along := make([]float32, len(p.clauses))
	for _, g := range p.guesses {
		along[g.clause] = p.usual.Dot(&p.meanings[g.clause])
	}
	for index := range p.terms().all {
		t := &p.terms().all[index]
		if len(t.clauses) < fewest {
			continue
		}
		var explained float32
		sided = sided[:0]
		for _, clause := range t.clauses {
			if p.sided[clause] >= leastChance && (len(sided) == 0 || p.clauses[clause].document != p.clauses[sided[len(sided)-1]].document) {
				sided, explained = append(sided, clause), explained+p.explained[clause]
			}
		}
		count := float32(len(sided))
		if len(sided) < fewest || count < leastSided*float32(t.uses) || explained > mostExplained*count {
			continue
		}
		a := anchor{term: int32(index), sided: count / float32(t.uses)}
		// This is the sum of what is unusual in each clause, with the usual taken out once for all.
		var usual float32
		for _, clause := range sided {
			weight := 1 / sqrt(max(1-float32(along[clause]*along[clause]), 1e-6))
			a.centre.Add(weight, &p.meanings[clause])
			usual += float32(weight * along[clause])
		}
		a.centre.Add(-usual, &p.usual)
		length := a.centre.Normalize()
		a.alike = (float32(length*length)/count - 1) / (count - 1)
		a.promise = (count - explained) * count / float32(t.uses) * a.alike * a.alike
		// A word that many documents use is a subject, unless its clauses are much alike.
		share := float32(t.uses) / float32(p.documents)
		if a.alike >= leastAlike+p.stricter+min(mostForCommon, float32(share*share)) && !isVerdict(new(meaningOf(t.word))) {
			anchors = append(anchors, new(a))
		}
	}
	slices.SortStableFunc(anchors, func(a, b *anchor) int { return cmp.Compare(b.promise, a.promise) })
	// Naming takes time, and a small group has room for few points.
	anchors = anchors[:min(len(anchors), 4+p.documents/50, mostAnchors)]
	p.findNear(anchors)
	return anchors
}

// findNear compares each clause with all the anchors at once.
func (p *pool) findNear(anchors []*anchor) {
	const leastReach, block = 0.3, 16
	if len(anchors) == 0 {
		return
	}
	centres := matrix.New(model.MeaningSize, parallel.Count(len(anchors), matrix.Lanes)*matrix.Lanes)
	for column, a := range anchors {
		setColumn(&centres, column, a.centre[:])
	}
	var meanings, cosines matrix.Matrix
	for guesses := range slices.Chunk(p.guesses, block) {
		meanings.Resize(len(guesses), model.MeaningSize)
		for row, g := range guesses {
			copy(meanings.Row(row), p.meanings[g.clause][:])
		}
		cosines.Reset(len(guesses), centres.Cols)
		cosines.AddProduct(meanings, centres)
		for row, g := range guesses {
			for column, cosine := range cosines.Row(row)[:len(anchors)] {
				if cosine >= leastReach {
					anchors[column].near = append(anchors[column].near, g)
				}
			}
		}
	}
}

// grow returns the point around an anchor, or nil if too few make it or its sentences do not take the side.
// It takes on the words that the anchor's neighbours share and that are near their meaning, and then the clauses that have those.
func (p *pool) grow(a *anchor) *candidate {
	const leastNeighbours, discount, leastKin, fullKin, leastFelt = 0.15, 0.7, 0.35, 0.45, 0.1
	const weight = Steepness * (nearAlone - nearWithWord)
	c := &candidate{Polarity: p.side, Rule: Rule{Bias: -Steepness * nearAlone, Centre: new(model.Meaning)}}
	p.addWord(c, a.term, weight)
	c.Rule.Centre.Add(Steepness, &a.centre)
	c.Rule.Least = -weight
	p.gather(c, a.near)
	neighbours := c.members
	c.Rule.Least, c.members = 0, slices.DeleteFunc(slices.Clone(neighbours), func(g guess) bool { return g.logit < 0 })
	centre := p.unusual(p.meanOf(c.members))
	chance := func(logit float32) float32 { return sigmoid(logit + weight/2) }
	for _, t := range p.sharesOfTerms(neighbours, chance, func(tally float32, t *term) float32 { return (tally - discount) / float32(len(t.clauses)+1) }, leastNeighbours) {
		if meaning := meaningOf(p.terms().all[t.term].word); t.term != a.term && meaning.Dot(&centre) >= leastKin && !isVerdict(&meaning) {
			p.addWord(c, t.term, weight*min(1, meaning.Dot(&centre)/fullKin))
		}
	}
	*c.Rule.Centre = model.Meaning{}
	c.Rule.Centre.Add(Steepness, &centre)
	p.gather(c, a.near)
	var felt float32
	for _, member := range c.members {
		felt += p.feeling(p.side, &p.clauses[member.clause]) / float32(len(c.members))
	}
	if c.documents < p.fewest || felt < leastFelt {
		return nil
	}
	return c
}

func (p *pool) addWord(c *candidate, term int32, weight float32) {
	c.terms, c.Rule.Words = append(c.terms, term), append(c.Rule.Words, Word{p.terms().all[term].word.Stem, weight})
}

// gather finds the members of a candidate with a Centre among some of the pool's guesses.
func (p *pool) gather(c *candidate, guesses []guess) {
	c.members = nil
	for _, g := range guesses {
		var best float32
		for _, index := range p.terms().in(g.clause) {
			if at := slices.Index(c.terms, index); at >= 0 {
				best = max(best, c.Rule.Words[at].Weight)
			}
		}
		if g.logit = c.Rule.byNearness(&p.meanings[g.clause], g.logit) + best; g.logit >= c.Rule.Least {
			c.members = append(c.members, g)
		}
	}
	p.count(c)
}

// feeling is how far a clause's sentence takes a side, from -1 to 1. It is 1 if sentences were not read.
func (r *Reviews) feeling(side opinion.Polarity, c *clause) float32 {
	if r.readings == nil {
		return 1
	}
	return float32(side) * r.readings[c.sentence].Score
}

func meaningOf(word *text.Word) model.Meaning {
	var room [8]int32
	return model.Builtin().Meaning(model.Builtin().Vocabulary.AppendWord(room[:0], word))
}

// verdicts are the meanings of words such as "terrible", which serve for all the model's languages.
var verdicts = sync.OnceValue(func() (meanings []model.Meaning) {
	for word := range (lang.List{Subject: "points", Name: "verdicts"}).Words(text.English) {
		meanings = append(meanings, meaningOf(&text.Word{Text: word}))
	}
	return meanings
})

func isVerdict(meaning *model.Meaning) bool {
	const leastVerdict = 0.5
	all := verdicts()
	for index := range all {
		if all[index].Dot(meaning) >= leastVerdict {
			return true
		}
	}
	return false
}
