package point

import (
	"slices"

	"github.com/chorus/chorus/internal/matrix"
	"github.com/chorus/chorus/internal/model"
	"github.com/chorus/chorus/internal/opinion"
)

const (
	// leastFit is the share of a group's fields in which a name must make sense, and leastLikeness
	// the cosine that its clauses must have with the catalogue's examples.
	leastFit, leastLikeness = 0.2, 0.5
	// A praise takes in documents while their mean chance of making it is leastSureness, and none under lowestLogit. A grave charge needs lowestGrave.
	leastSureness, lowestLogit, lowestGrave = 0.62, -0.6, 1.6
	// An entry is looked into if its chances add up to leastMassEach for each document that it needs.
	leastMassEach = 0.4
)

// massesOf adds up each entry's chances.
func massesOf(guesses [][]guess) []float32 {
	masses := matrix.Zeros[float32](len(builtin().Entries))
	for entry := range masses {
		for _, g := range guesses[entry] {
			masses[entry] += sigmoid(g.logit)
		}
	}
	return masses
}

// listedCandidates returns, by index, the catalogue's entries on the pool's side that the sample bears out, and nil for the others.
func (p *pool) listedCandidates(guesses [][]guess, masses []float32, fields *mix) []*candidate {
	c, set := builtin(), newRuleSet()
	var tried []*candidate
	for index, mass := range masses {
		entry := &c.Entries[index]
		if entry.Polarity != p.side || mass < float32(p.fewestListed(entry.Grave))*leastMassEach || fields.fit(entry) < leastFit {
			continue
		}
		found := &candidate{ID: entry.ID, Name: entry.Name, Polarity: entry.Polarity, Grave: entry.Grave, vague: entry.vague, Rule: Rule{Entry: entry.ID, Least: lowestLogit}}
		if found.likeness = c.typical(index).Dot(new(p.centreOf(guesses[index]))); found.likeness < leastLikeness {
			continue
		}
		switch {
		case entry.Grave:
			// A grave charge rests on the clause alone.
			found.Rule.Least = lowestGrave
		case p.side == opinion.Negative:
			p.adapt(found, index, guesses[index], mass, fields.fit(entry))
		default:
			found.Rule.Bias = p.shift(mass, c.stored.typical.last(index))
		}
		tried = append(tried, found)
		set.add(&found.Rule, p.side)
	}
	set.score(p.Reviews, p.passage, set.wordsIn(p.Reviews), func(rule int32, g guess) { tried[rule].members = append(tried[rule].members, g) })
	candidates := matrix.Zeros[*candidate](len(c.Entries))
	for _, found := range tried {
		if !found.Rule.Adapted {
			p.calibrate(found)
		}
		if p.count(found); found.documents >= p.fewestListed(found.Grave) {
			candidates[c.Index[found.ID]] = found
		}
	}
	return candidates
}

// fewestListed is how many documents of the sample must make an entry. More are wrongly taken to as the sample grows.
func (s *sample) fewestListed(grave bool) int {
	if grave {
		return 2 + s.documents/1500
	}
	return 2 + s.documents/600
}

// shift returns what to add to an entry's log-odds because it is commoner or rarer here than in training (Saerens et al., 2002).
// The classifier has already seen much of that in the clauses' words, so only a share is taken.
func (s *sample) shift(mass, usual float32) float32 {
	const doubt, shiftShare = 2, 0.15
	return float32(shiftShare * log((mass+doubt)/(float32(usual*float32(len(s.clauses)))+doubt)))
}

// calibrate keeps documents, the surest first, for as long as enough of them should truly make the point.
// So a point that the classifier knows well reaches far, and a vague one keeps only its plainest cases.
func (s *sample) calibrate(c *candidate) {
	var logits []float32
	for _, logit := range s.surestByDocument(c.members) {
		logits = append(logits, logit)
	}
	slices.Sort(logits)
	least, surplus := log(leastSureness/(1-leastSureness)), float32(0)
	for _, logit := range slices.Backward(logits) {
		if surplus += sigmoid(logit) - leastSureness; surplus < 0 {
			break
		}
		least = min(least, logit)
	}
	c.Rule.Least = max(least, c.Rule.Least)
	c.members = slices.DeleteFunc(c.members, func(g guess) bool { return g.logit < c.Rule.Least })
}

// centreOf is meanOf with each clause counted by its chance.
func (s *sample) centreOf(guesses []guess) (mean model.Meaning) {
	for _, g := range guesses {
		mean.Add(sigmoid(g.logit), &s.meanings[g.clause])
	}
	mean.Normalize()
	return mean
}

// meanOf returns the mean meaning of some clauses, at length 1.
func (s *sample) meanOf(members []guess) (mean model.Meaning) {
	for _, member := range members {
		mean.Add(1, &s.meanings[member.clause])
	}
	mean.Normalize()
	return mean
}
