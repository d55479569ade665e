package point

import (
	"slices"

	"github.com/chorus/chorus/internal/opinion"
)

const (
	// A child stands for its parent if it has coverShare of its reach, and several do if they have splitShare.
	coverShare, splitShare = 0.9, 0.5
	// Each of several must reach as far as the parent of this rank, or splitting would only hide them.
	splitRank = 10
)

// chooseGrain takes from each family on one side either the parent, or the children if they say most of what it does.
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
	if len(reaches) >= splitRank {
		large = -reaches[splitRank-1]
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
				covered, count = covered+child.trueReach(), count+1
			}
		}
		switch {
		case parent == nil, len(children) > 0 && children[0].trueReach() >= coverShare*parent.trueReach(), count > 1 && covered >= splitShare*parent.trueReach():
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
