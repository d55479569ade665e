package point

import (
	"cmp"
	"slices"

	"github.com/chorus/chorus/internal/model"
	"github.com/chorus/chorus/internal/opinion"
)

const (
	// An anchor has leastSided of its uses on the pool's side, with a mean cosine of leastAlike, and the catalogue explains at most mostExplained.
	leastSided, leastAlike, mostExplained = 0.25, 0.26, 0.7
	// A clause makes the point from a cosine of nearAlone with its centre, or of nearWithWord if it has one of its words.
	nearAlone, nearWithWord = 0.64, 0.32
)

const mostAnchors, mostUnlisted = 32, 12

// withUnlisted adds to some points those that the catalogue lacks. Each grows from an anchor: clusters of
// meaning alone drift to whole subjects, and to bare verdicts.
func (p *pool) withUnlisted(listed []*candidate) []*candidate {
	const fewestDocuments, fewestForPraise = 60, 200
	if p.documents < fewestDocuments || p.side == opinion.Positive && p.documents < fewestForPraise {
		return listed
	}
	if p.explain(listed); !p.hasRoom() {
		return listed
	}
	const mostGrown, leastKindred, leastMerit, mostReplaced, fewestForNews = 0.33, 0.55, -1.1, 0.66, 12
	p.usual = p.meanOf(p.guesses)
	var found, grown []*candidate
	for _, a := range p.anchors() {
		c := p.grow(a)
		if c == nil || slices.ContainsFunc(grown, func(g *candidate) bool { return c.shareIn(g) > mostGrown }) {
			continue
		}
		if p.rewords(c, listed) {
			grown = append(grown, c)
			continue
		}
		if kin := slices.IndexFunc(found, func(f *candidate) bool { return f.Rule.Centre.Dot(c.Rule.Centre) >= leastKindred*Steepness*Steepness }); kin >= 0 {
			grown = append(grown, c)
			p.join(found[kin], c)
			continue
		}
		explained := p.explainedShare(c)
		if len(found) == mostUnlisted || explained > mostExplained {
			continue
		}
		// The more documents a cluster takes, the likelier it is only a subject, and the better its name must be.
		const perShare = 7
		merit, meaning, says := p.name(c, a.sided)
		if merit < leastMerit+float32(perShare*float32(c.documents)/float32(p.documents)) {
			continue
		}
		if grown = append(grown, new(*c)); explained > mostExplained/3 && repeats(says, listed) {
			continue
		}
		if p.narrow(c, meaning); c.documents < p.fewest {
			continue
		}
		// How near clauses are to a centre says little of whether they make one point. How alike they are says more, and so does a good name.
		const perName, mostSureness = 0.2, 0.9
		c.Sureness = min(a.alike+float32(perName*sigmoid(merit)), mostSureness)
		listed = slices.DeleteFunc(listed, func(l *candidate) bool { return !l.Grave && l.shareIn(c) > mostReplaced })
		found = append(found, c)
	}
	for _, c := range found {
		c.News = c.documents >= max(fewestForNews, p.documents/125)
	}
	listed = append(listed, found...)
	slices.SortFunc(listed, byReach)
	return listed
}

// narrow moves a cluster's centre half way to its name, which must be true of its members.
func (p *pool) narrow(c *candidate, name *model.Meaning) {
	centre := *c.Rule.Centre
	centre.Add(Steepness, new(p.unusual(*name)))
	centre.Normalize()
	c.Rule.Centre = new(model.Meaning)
	c.Rule.Centre.Add(Steepness, &centre)
	members := make([]guess, 0, len(c.members))
	for _, member := range c.members {
		at, _ := slices.BinarySearchFunc(p.guesses, member, func(a, b guess) int { return cmp.Compare(a.clause, b.clause) })
		members = append(members, p.guesses[at])
	}
	p.gather(c, members)
}

// repeats reports whether a cluster's name makes an entry, among those that it says, whose family is well borne out here.
func repeats(says []int, listed []*candidate) bool {
	const wellBorneOut = 0.68
	return slices.ContainsFunc(listed, func(l *candidate) bool {
		return l.likeness >= wellBorneOut && slices.Contains(says, builtin().Entries[builtin().Index[l.ID]].Parent)
	})
}

// rewords reports whether a cluster is only a way of making a listed point.
func (p *pool) rewords(c *candidate, listed []*candidate) bool {
	const leastSame, perShare = 0.95, 0.2
	mean := p.meanOf(c.members)
	for _, l := range listed {
		first, shared := builtin().Index[l.ID], float32(perShare*c.shareIn(l))
		for entry := first; entry <= first+builtin().Entries[first].Children; entry++ {
			if builtin().typical(entry).Dot(&mean)+shared > leastSame {
				return true
			}
		}
	}
	return false
}

// join gives a point a cluster's rule and members as well, but only the nearest: the others share a subject and may say anything of it.
func (p *pool) join(found, c *candidate) {
	const leastToJoin = 0.8
	c.Rule.Least = leastToJoin
	found.Rules = append(found.Rules, c.Rule)
	for _, member := range c.members {
		if member.logit >= leastToJoin {
			found.members = append(found.members, member)
		}
	}
	slices.SortFunc(found.members, func(a, b guess) int { return cmp.Or(cmp.Compare(a.clause, b.clause), cmp.Compare(b.logit, a.logit)) })
	found.members = slices.CompactFunc(found.members, func(a, b guess) bool { return a.clause == b.clause })
	sureness := found.Sureness
	p.count(found)
	found.Sureness = sureness
}
