package point

import (
	"cmp"
	"fmt"
	"slices"
	"sync"

	"github.com/chorus/chorus/internal/lang"
	"github.com/chorus/chorus/internal/model"
	"github.com/chorus/chorus/internal/opinion"
	"github.com/chorus/chorus/internal/text"
)

var (
	// An anchor's clauses mostly take the side, are alike, and are little explained by the catalogue.
	leastSided, leastAlike, mostExplained float32 = 0.4, 0.4, 0.6
	// A clause makes the point from a cosine of nearAlone with its centre, or of nearWithWord if it has one of its words.
	nearAlone, nearWithWord, steepness float32 = 0.66, 0.42, 12
	// A word from this cosine with a verdict is one.
	leastVerdict                                 float32 = 0.5
	leastSame, perShare, leastFelt, mostToExtend float32 = 0.9, 0.25, 0.2, 0.7
	alikeToName                                  float32 = 0.44
	alikeToSureness                                   float32 = 0.15
	unlistedOn                                   float32 = 1 // KNOB
)

const fewestForNews = 10

const mostAnchors, mostUnlisted = 12, 6

// A pool is the clauses of a sample that make some complaint, or some praise.
type pool struct {
	*sample
	side    opinion.Polarity
	guesses []guess
	// fewest is how many documents must make a point that the catalogue lacks.
	fewest int
	// sided has for each clause of the sample its chance of that, and explained its largest of making a listed point.
	sided, explained []float32
	// usual is the direction of the mean meaning, which says only what is reviewed.
	usual model.Meaning
}

// An anchor is a term around which a point may lie.
type anchor struct {
	term   *term
	centre model.Meaning
	// promise grows with its clauses that are unexplained, and with how alike they are.
	promise, alike float32
}

// withUnlisted adds to some points those that the catalogue lacks. Each grows from an anchor: clusters of
// meaning alone drift to whole subjects, and to bare verdicts.
func (s *sample) withUnlisted(listed []*candidate, side opinion.Polarity, guesses []guess) []*candidate {
	if unlistedOn == 0 { // KNOB
		return listed // KNOB
	} // KNOB
	if s.documents < fewestForWords {
		return listed
	}
	p := s.newPool(listed, side, guesses)
	var found, grown []*candidate
	for _, a := range p.anchors() {
		c := p.grow(&a)
		if c == nil || slices.ContainsFunc(grown, func(g *candidate) bool { return c.shareIn(g) > mostShared/2 }) {
			continue
		}
		if same := p.sameAs(c, listed); same != nil {
			grown = append(grown, c)
			p.extend(same, c)
			continue
		}
		explained := p.explainedShare(c)
		if len(found) == mostUnlisted || explained > mostExplained || a.alike < alikeToName {
			continue
		}
		says, named := p.name(c)
		if !named {
			continue
		}
		if grown = append(grown, c); explained > mostExplained/3 && p.repeats(c, says, listed) {
			continue
		}
		if c.Sureness = min(c.Sureness, a.alike+alikeToSureness); c.documents < max(fewestForNews, p.documents/100) {
			c.Sureness = min(c.Sureness, leastSureness)
		}
		listed = slices.DeleteFunc(listed, func(l *candidate) bool { return !l.Grave && l.shareIn(c) > mostShared })
		found = append(found, c)
	}
	listed = append(listed, found...)
	slices.SortFunc(listed, byReach)
	return listed
}

// repeats reports whether a cluster's name makes an entry, among those that it says, whose family is well borne out here.
// The cluster then extends that entry, if it is listed.
func (p *pool) repeats(c *candidate, says []int, listed []*candidate) bool {
	const wellBorneOut = 0.68
	for _, l := range listed {
		entry := builtin().Index[l.ID]
		if l.likeness >= wellBorneOut && slices.Contains(says, builtin().Entries[entry].Parent) {
			if slices.Contains(says, entry) {
				p.extend(l, c)
			}
			return true
		}
	}
	return false
}

func (s *sample) newPool(listed []*candidate, side opinion.Polarity, guesses []guess) *pool {
	p := &pool{sample: s, side: side, guesses: guesses, sided: make([]float32, len(s.clauses)), explained: make([]float32, len(s.clauses))}
	// A few clauses are often alike by chance, and praise is plentiful.
	if p.fewest = 5 + s.documents/250; side == opinion.Positive {
		p.fewest = 8 + s.documents/25
	}
	for _, c := range listed {
		for _, member := range c.members {
			p.explained[member.clause] = max(p.explained[member.clause], sigmoid(member.logit))
		}
	}
	for _, g := range guesses {
		p.sided[g.clause] = sigmoid(g.logit)
	}
	p.usual = s.meanOf(guesses)
	return p
}

// unusual returns what a meaning says beyond the pool's usual, at length 1.
func (p *pool) unusual(meaning model.Meaning) model.Meaning {
	meaning.Add(-meaning.Dot(&p.usual), &p.usual)
	meaning.Normalize()
	return meaning
}

// anchors returns the most promising.
func (p *pool) anchors() (anchors []anchor) {
	const leastChance = 0.25
	fewest := p.fewest * 2 / 3
	var sided []int32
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
		if len(sided) < fewest || count < leastSided*float32(len(t.clauses)) || explained > mostToExtend*count {
			continue
		}
		a := anchor{term: t}
		for _, clause := range sided {
			a.centre.Add(1, new(p.unusual(p.clauses[clause].meaning)))
		}
		length := a.centre.Normalize()
		a.alike = (float32(length*length)/count - 1) / (count - 1)
		if a.promise = (count - explained) * count / float32(len(t.clauses)) * a.alike * a.alike; a.alike >= leastAlike+min(0.2, float32(len(t.clauses))/float32(2*p.documents)) && !isVerdict(new(meaningOf(t.word))) {
			anchors = append(anchors, a)
		}
	}
	slices.SortStableFunc(anchors, func(a, b anchor) int { return cmp.Compare(b.promise, a.promise) })
	return anchors[:min(len(anchors), mostAnchors)]
}

// grow returns the point around an anchor, or nil if too few make it or its sentences do not take the side.
// It takes on the words that the anchor's neighbours share and that are near their meaning, and then the clauses that have those.
func (p *pool) grow(a *anchor) *candidate {
	const leastShare, reach, leastKin, fullKin = 0.3, 0.3, 0.35, 0.5
	var near []guess
	for _, g := range p.guesses {
		if a.centre.Dot(&p.clauses[g.clause].meaning) >= reach {
			near = append(near, g)
		}
	}
	weight := steepness * (nearAlone - nearWithWord)
	c := &candidate{Point: Point{Polarity: p.side}, Rule: Rule{Bias: -steepness * nearAlone, Centre: new(model.Meaning), Words: []Word{{a.term.word.Stem, weight}}}}
	c.Rule.Centre.Add(steepness, &a.centre)
	c.Rule.Least = -weight
	p.gather(c, near)
	neighbours := c.members
	c.Rule.Least, c.members = 0, slices.DeleteFunc(slices.Clone(neighbours), func(g guess) bool { return g.logit < 0 })
	centre := p.unusual(p.meanOf(c.members))
	for _, t := range p.sharesOfTerms(neighbours, weight/2, leastShare) {
		word := p.terms().all[t.term].word
		if meaning := meaningOf(word); word != a.term.word && meaning.Dot(&centre) >= leastKin && !isVerdict(&meaning) {
			c.Rule.Words = append(c.Rule.Words, Word{word.Stem, weight * min(1, meaning.Dot(&centre)/fullKin)})
		}
	}
	c.Rule.sortWords()
	*c.Rule.Centre = model.Meaning{}
	c.Rule.Centre.Add(steepness, &centre)
	p.gather(c, near)
	var felt float32
	for _, member := range c.members {
		felt += p.feeling(&p.clauses[member.clause]) / float32(len(c.members))
	}
	if Debug != nil { // KNOB
		c.Note = fmt.Sprintf("NEW x%.2f alike %.2f %s", p.explainedShare(c), a.alike, a.term.word.Text) // KNOB
	} // KNOB
	if c.documents < p.fewest || felt < leastFelt {
		return nil
	}
	return c
}

// feeling is how far a clause's sentence takes the pool's side, from -1 to 1. It is 1 if sentences were not read.
func (p *pool) feeling(c *clause) float32 {
	if p.readings == nil {
		return 1
	}
	return float32(p.side) * p.readings[c.sentence].Score
}

func (p *pool) explainedShare(c *candidate) (share float32) {
	for _, member := range c.members {
		share += p.explained[member.clause]
	}
	return share / float32(len(c.members))
}

// sameAs returns the listed point that a cluster is a way of making, if there is one.
func (p *pool) sameAs(c *candidate, listed []*candidate) (same *candidate) {
	mean, nearest := p.meanOf(c.members), leastSame
	for _, l := range listed {
		first, shared := builtin().Index[l.ID], float32(perShare*c.shareIn(l))
		for entry := first; entry <= first+builtin().Entries[first].Children; entry++ {
			if near := builtin().typical(entry).Dot(&mean) + shared; near > nearest {
				same, nearest = l, near
			}
		}
	}
	if same != nil && Debug != nil { // KNOB
		same.Note += fmt.Sprintf(" +[%.2f %s]", nearest, c.Note[4:]) // KNOB
	} // KNOB
	return same
}

// extend gives a listed point a cluster's rule and members as well.
func (p *pool) extend(listed, c *candidate) {
	if listed.Grave {
		return
	}
	listed.Rules, listed.members = append(listed.Rules, c.Rule), append(listed.members, c.members...)
	slices.SortFunc(listed.members, func(a, b guess) int { return cmp.Or(cmp.Compare(a.clause, b.clause), cmp.Compare(b.logit, a.logit)) })
	listed.members = slices.CompactFunc(listed.members, func(a, b guess) bool { return a.clause == b.clause })
	p.count(listed)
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
	all := verdicts()
	for index := range all {
		if all[index].Dot(meaning) >= leastVerdict {
			return true
		}
	}
	return false
}
