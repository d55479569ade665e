package point

import (
	"slices"

	"github.com/chorus/chorus/internal/model"
	"github.com/chorus/chorus/internal/opinion"
)

const (
	// leastFit is the share of a group's fields in which a name must make sense, and leastLikeness
	// the cosine that its clauses must have with the catalogue's examples.
	leastFit, leastLikeness = 0.2, 0.55
	// A point takes in documents while their mean chance of making it is leastSureness, and none under lowestLogit, or lowestGrave.
	leastSureness, lowestLogit, lowestGrave = 0.62, -0.6, 1.6
	// An entry's mass adds up its chances from leastForMass on. It is looked into if it has leastMassEach for each document that it needs.
	leastForMass, leastMassEach = -2, 0.4
)

// listedCandidates returns, by index, the catalogue's entries that the sample bears out, and nil for the others.
func (s *sample) listedCandidates(guesses [][]guess) []*candidate {
	c := builtin()
	masses := make([]float32, len(c.Entries))
	for entry := range masses {
		for _, g := range guesses[entry] {
			if g.logit >= leastForMass {
				masses[entry] += sigmoid(g.logit)
			}
		}
	}
	fields, candidates := c.mixOfFields(masses), make([]*candidate, len(c.Entries))
	for index, mass := range masses {
		entry := &c.Entries[index]
		if mass < float32(s.fewest(entry.Grave))*leastMassEach || fields.fit(entry) < leastFit {
			continue
		}
		found := &candidate{ID: entry.ID, Name: entry.Name, Polarity: entry.Polarity, Grave: entry.Grave}
		// A grave charge rests on the clause alone, and a child would learn its siblings' words. Praise gains too little for the time.
		if found.Rule = (Rule{Entry: entry.ID, Least: lowestLogit}); !entry.Grave {
			found.Rule.Bias = s.shift(mass, c.stored.typical.last(index))
			if entry.Parent == index && entry.Polarity == opinion.Negative {
				s.learnWords(&found.Rule, guesses[index], mass)
			}
		}
		s.gather(found, guesses[index])
		s.calibrate(found)
		found.likeness = c.typical(index).Dot(new(s.meanOf(found.members)))
		if found.documents >= s.fewest(found.Grave) && found.likeness >= leastLikeness {
			candidates[index] = found
		}
	}
	return candidates
}

// fewest is how many documents of the sample must make a point. More are wrongly taken to as the sample grows.
func (s *sample) fewest(grave bool) int {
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

// learnWords teaches a rule how this group words a point: a clause gains from a stem whose other clauses make it.
func (s *sample) learnWords(rule *Rule, guesses []guess, mass float32) {
	const leastMass, leastShare, fullShare, fullWeight, usualGain = 8, 0.23, 0.55, 0.8, 0.85
	if mass < leastMass || s.documents < fewestForWords {
		return
	}
	for _, t := range s.sharesOfTerms(guesses, 0.5, leastShare) {
		rule.Words = append(rule.Words, Word{s.terms().all[t.term].word.Stem, fullWeight * min(t.share/fullShare, 1)})
	}
	if rule.sortWords(); len(rule.Words) > 0 {
		rule.Bias -= float32(usualGain * rule.Words[0].Weight)
	}
}

// fewestForWords is the number of documents from which a sample's own words tell anything.
const fewestForWords = 60

// calibrate keeps documents, the surest first, for as long as enough of them should truly make the point.
// So a point that the classifier knows well reaches far, and a vague one keeps only its plainest cases.
func (s *sample) calibrate(c *candidate) {
	lowest := float32(lowestLogit)
	if c.Grave {
		lowest = lowestGrave
	}
	logits := make([]float32, 0, c.documents)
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
	c.Rule.Least = max(least, lowest)
	c.members = slices.DeleteFunc(c.members, func(g guess) bool { return g.logit < c.Rule.Least })
	s.count(c)
}

// meanOf returns the mean meaning of some clauses, at length 1.
func (s *sample) meanOf(members []guess) (mean model.Meaning) {
	for _, member := range members {
		mean.Add(1, &s.clauses[member.clause].meaning)
	}
	mean.Normalize()
	return mean
}
