package metric

import (
	"cmp"
	"slices"
)

// A Unit is a summary content unit: a fact that people found in the reference
// summaries, and judged a summary to have or to lack.
type Unit struct {
	// Weight is the number of references that have the fact; 0 is taken as 1.
	Weight  int
	Present bool
}

// Pyramid returns the modified Pyramid score: the weight of the units that are
// present, over the most that a summary could weigh with as many units as the
// mean reference has. With one reference, it is the share that are present.
func Pyramid(units []Unit, references int) float64 {
	weights := make([]int, len(units))
	present, total := 0, 0
	for i, unit := range units {
		weights[i] = max(unit.Weight, 1)
		total += weights[i]
		references = max(references, weights[i])
		if unit.Present {
			present += weights[i]
		}
	}
	if present == 0 {
		return 0
	}
	slices.SortFunc(weights, func(a, b int) int { return cmp.Compare(b, a) })
	room, best := float64(total)/float64(references), 0.0
	for _, weight := range weights {
		best += min(room, 1) * float64(weight)
		room = max(room-1, 0)
	}
	return min(float64(present)/best, 1)
}
