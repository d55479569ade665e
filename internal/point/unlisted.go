package point

import (
	"cmp"
	"slices"

	"github.com/chorus/chorus/internal/model"
	"github.com/chorus/chorus/internal/opinion"
)

const (
	// An anchor has leastSided of its clauses on the pool's side, with a mean cosine of leastAlike, and the catalogue explains at most mostToExtend.
	leastSided, leastAlike, mostToExtend = 0.4, 0.3, 0.7
	// More is asked of one that is to be a point of its own, since a single phrase must be true of all its clauses.
	alikeToName, mostExplained = 0.34, 0.6
	// A clause makes the point from a cosine of nearAlone with its centre, or of nearWithWord if it has one of its words.
	nearAlone, nearWithWord, steepness = 0.64, 0.38, 12
)

const mostAnchors, mostUnlisted = 24, 10

// A pool is the clauses of a sample that make some complaint, or some praise.
type pool struct {
	*sample
	side    opinion.Polarity
	guesses []guess
	// fewest is how many documents must make a point that the catalogue lacks.
	fewest int
	// stricter is how much more alike their clauses must be than those of a small group's complaint.
	stricter float32
	// sided has for each clause of the sample its chance of that, and explained its largest of making a listed point.
	sided, explained []float32
	// usual is the direction of the mean meaning, which says only what is reviewed.
	usual model.Meaning
}

// withUnlisted adds to some points those that the catalogue lacks. Each grows from an anchor: clusters of
// meaning alone drift to whole subjects, and to bare verdicts.
func (s *sample) withUnlisted(listed []*candidate, side opinion.Polarity, guesses []guess) []*candidate {
	const fewestForPraise = 200
	if s.documents < fewestForWords || side == opinion.Positive && s.documents < fewestForPraise {
		return listed
	}
	const leastKindred, alikeToSureness, mostSureness, fewestForNews = 0.55, 0.15, 0.9, 12
	p := s.newPool(listed, side, guesses)
	if !p.hasRoom() {
		return listed
	}
	if side == opinion.Negative {
		listed = p.widened(listed)
	}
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
		if kin := slices.IndexFunc(found, func(f *candidate) bool { return f.Rule.Centre.Dot(c.Rule.Centre) >= leastKindred*steepness*steepness }); kin >= 0 {
			grown = append(grown, c)
			p.extend(found[kin], c)
			continue
		}
		explained := p.explainedShare(c)
		if len(found) == mostUnlisted || explained > mostExplained || a.alike < alikeToName+p.stricter {
			continue
		}
		says, named := p.name(c)
		if !named {
			continue
		}
		if grown = append(grown, c); explained > mostExplained/3 && p.repeats(c, says, listed) {
			continue
		}
		c.likeness = a.alike
		listed = slices.DeleteFunc(listed, func(l *candidate) bool { return !l.Grave && l.shareIn(c) > mostShared })
		found = append(found, c)
	}
	for _, c := range found {
		// How near clauses are to a centre says little of whether they make one point. How alike they are says more.
		c.Sureness, c.News = min(c.likeness+alikeToSureness, mostSureness), c.documents >= max(fewestForNews, p.documents/125)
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
	// Loose clusters abound in a large sample, where the catalogue fills the places anyway.
	const mostStricter, largeSample = 0.07, 3000
	p.stricter = float32(mostStricter * min(1, float32(s.documents)/largeSample))
	if p.fewest = 5 + s.documents/250; side == opinion.Positive {
		p.fewest, p.stricter = 8+s.documents/25, 0.12
	}
	p.explain(listed)
	for _, g := range guesses {
		p.sided[g.clause] = sigmoid(g.logit)
	}
	p.usual = s.meanOf(guesses)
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
	return open >= float32(p.fewest)
}

// unusual returns what a meaning says beyond the pool's usual, at length 1.
func (p *pool) unusual(meaning model.Meaning) model.Meaning {
	meaning.Add(-meaning.Dot(&p.usual), &p.usual)
	meaning.Normalize()
	return meaning
}

// explain notes how surely each clause makes one of some points.
func (p *pool) explainedShare(c *candidate) (share float32) {
	for _, member := range c.members {
		share += p.explained[member.clause]
	}
	return share / float32(len(c.members))
}

// sameAs returns the listed point that a cluster is a way of making, if there is one.
func (p *pool) sameAs(c *candidate, listed []*candidate) (same *candidate) {
	const leastSame, perShare = 0.95, 0.2
	mean, nearest := p.meanOf(c.members), float32(leastSame)
	for _, l := range listed {
		first, shared := builtin().Index[l.ID], float32(perShare*c.shareIn(l))
		for entry := first; entry <= first+builtin().Entries[first].Children; entry++ {
			if near := builtin().typical(entry).Dot(&mean) + shared; near > nearest {
				same, nearest = l, near
			}
		}
	}
	return same
}

// extend gives a point a cluster's rule and members as well, but only the nearest: the others share a subject and may say anything of it.
func (p *pool) extend(listed, c *candidate) {
	if listed.Grave {
		return
	}
	const leastToExtend = 0.8
	p.join(listed, c, leastToExtend)
}

// join gives a point a cluster's rule, and its members from some log-odds on.
func (p *pool) join(listed, c *candidate, least float32) {
	c.Rule.Least = least
	listed.Rules = append(listed.Rules, c.Rule)
	for _, member := range c.members {
		if member.logit >= least {
			listed.members = append(listed.members, member)
		}
	}
	slices.SortFunc(listed.members, func(a, b guess) int { return cmp.Or(cmp.Compare(a.clause, b.clause), cmp.Compare(b.logit, a.logit)) })
	listed.members = slices.CompactFunc(listed.members, func(a, b guess) bool { return a.clause == b.clause })
	sureness := listed.Sureness
	p.count(listed)
	listed.Sureness = sureness
}
