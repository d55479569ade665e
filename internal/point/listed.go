package point

import (
	"fmt"
	"slices"

	"github.com/chorus/chorus/internal/model"
	"github.com/chorus/chorus/internal/opinion"
)

var (
	shiftShare, mostShift     float32 = 0.4, 2
	pull, usualNearness       float32 = 4, 0.0
	leastFit, leastSureness   float32 = 0.15, 0.55
	leastLikeness             float32 = 0
	coverShare, splitShare    float32 = 0.65, 0.6
	splitRank                 float32 = 10
)

// listedCandidates returns, by index, the catalogue's entries that the sample bears out, and nil for the others.
func (s *sample) listedCandidates(guesses [][]guess) []*candidate {
	c := builtin()
	masses := make([]float32, len(c.Entries))
	for entry := range masses {
		for _, g := range guesses[entry] {
			if g.logit > -2 {
				masses[entry] += sigmoid(g.logit)
			}
		}
	}
	fields, candidates := c.mixOfFields(masses), make([]*candidate, len(c.Entries))
	for index, mass := range masses {
		entry := &c.Entries[index]
		if mass < 1 || fields.fit(entry) < leastFit {
			continue
		}
		found := &candidate{entry: index, Point: Point{entry.ID, entry.Name, entry.Polarity, entry.Grave, Rule{Entry: entry.ID}}}
		found.Rule.Bias = s.shift(guesses[index], c.stored.typical.last(index))
		s.gather(found, guesses[index])
		plain := found.sureness
		likeness := s.adapt(found, guesses[index])
		if s.gather(found, guesses[index]); found.documents >= s.fewest(found.Grave) && plain >= leastSureness && likeness >= leastLikeness {
			candidates[index] = found
		}
		if Debug != nil { // KNOB
			found.Note = fmt.Sprintf("sure %.2f like %.2f fit %.2f bias %.1f", plain, likeness, fields.fit(entry), found.Rule.Bias) // KNOB
		} // KNOB
	}
	return candidates
}

// fewest is how many documents of the sample must make a point. More are wrongly taken to as the sample grows.
func (s *sample) fewest(grave bool) int {
	if grave {
		return 2 + s.documents/1500
	}
	return 2 + s.documents/400
}

// shift returns what to add to an entry's log-odds because it is commoner or rarer here than in training (Saerens et al., 2002).
// The classifier has already seen some of that in the clauses' words, so only a share is taken.
func (s *sample) shift(guesses []guess, usual float32) (shift float32) {
	const rounds, doubt = 3, 2
	for range rounds {
		var mass float32
		for _, g := range guesses {
			mass += sigmoid(g.logit + shift)
		}
		shift = min(mostShift, shiftShare*log((mass+doubt)/(float32(usual*float32(len(s.clauses)))+doubt)))
	}
	return shift
}

// adapt draws a rule towards how this group words the point, and returns how like the catalogue's wording that is.
func (s *sample) adapt(c *candidate, guesses []guess) float32 {
	var centre, typical model.Meaning
	builtin().stored.typical.read(c.entry, typical[:])
	var mass float32
	for _, g := range guesses {
		if logit := g.logit + c.Rule.Bias; logit >= leastMatch {
			centre.Add(sigmoid(logit), &s.clauses[g.clause].meaning)
			mass += sigmoid(logit)
		}
	}
	own := centre
	own.Normalize()
	const typicalWeight = 3
	centre.Add(typicalWeight, &typical)
	nearness := centre.Normalize() / (mass + typicalWeight)
	c.Rule.Centre = new(model.Meaning)
	c.Rule.Centre.Add(pull, &centre)
	c.Rule.Bias -= float32(pull * (nearness - usualNearness))
	return own.Dot(&typical)
}

// chooseGrain takes from each family on one side either the parent, or the children if they say nearly all that it does.
func chooseGrain(candidates []*candidate, side opinion.Polarity) (chosen []*candidate) {
	c := builtin()
	var reaches []float32
	for _, parent := range c.parents {
		if candidates[parent] != nil && c.Entries[parent].Polarity == side {
			reaches = append(reaches, -candidates[parent].reach)
		}
	}
	slices.Sort(reaches)
	var large float32
	if len(reaches) >= int(splitRank) {
		large = -reaches[int(splitRank)-1]
	}
	for _, index := range c.parents {
		if c.Entries[index].Polarity != side {
			continue
		}
		parent := candidates[index]
		children := slices.DeleteFunc(slices.Clone(candidates[index+1:][:c.Entries[index].Children]), func(child *candidate) bool { return child == nil })
		slices.SortFunc(children, byReach)
		var covered float32
		count := 0
		for _, child := range children {
			if child.reach >= large {
				covered, count = covered+child.reach, count+1
			}
		}
		switch {
		case parent == nil, len(children) > 0 && children[0].reach >= coverShare*parent.reach, count > 1 && covered >= splitShare*parent.reach:
			chosen = append(chosen, children...)
		default:
			chosen = append(chosen, parent)
			for _, child := range children {
				if child.Grave && !parent.Grave {
					chosen = append(chosen, child)
				}
			}
		}
	}
	return chosen
}
