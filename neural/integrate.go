package neural

import (
	"cmp"
	"math"
	"slices"

	"github.com/chorus/chorus/neural/internal/transformer"
)

// Completeness is the most by which a text's attributions may miss the change
// in probability that they explain, unless its path is too rough for 129 points.
const Completeness = 0.005

const maxPathPoints = 129

// A stretch is a part of the path, with the model at its ends and middle.
type stretch struct {
	from, to float64
	points   []transformer.PathPoint
}

// addTo adds each token's integral over the stretch, by Simpson's rule.
func (s stretch) addTo(integrals []float64) {
	for i := range integrals {
		integrals[i] += (s.to - s.from) / 6 * (s.points[0].Slopes[i] + 4*s.points[1].Slopes[i] + s.points[2].Slopes[i])
	}
}

// miss is how far the stretch's integrals are from summing to the true change across it.
func (s stretch) miss() float64 {
	integrals := make([]float64, len(s.points[0].Slopes))
	s.addTo(integrals)
	miss := s.points[0].Probability - s.points[2].Probability
	for _, integral := range integrals {
		miss += integral
	}
	return math.Abs(miss)
}

// integrate returns each token's slope, integrated from 0 to 1.
//
// A classifier's probability is flat along most of the path and turns sharply
// somewhere, so evenly spread steps are mostly wasted. Each gradient comes with
// the probability itself, which gives every stretch's error exactly. The worst
// stretch is halved until the errors, which are not allowed to cancel, are small enough.
func integrate(evaluate func(at []float64) ([]transformer.PathPoint, error)) ([]float64, error) {
	points, err := evaluate([]float64{0, 0.25, 0.5, 0.75, 1})
	if err != nil {
		return nil, err
	}
	stretches := []stretch{{0, 0.5, points[:3]}, {0.5, 1, points[2:]}}
	for 2*len(stretches)+1 < maxPathPoints {
		slices.SortStableFunc(stretches, func(a, b stretch) int { return cmp.Compare(b.miss(), a.miss()) })
		total := 0.0
		for _, s := range stretches {
			total += s.miss()
		}
		if total <= Completeness {
			break
		}
		worst := stretches[0]
		old, middle := worst.points, (worst.from+worst.to)/2
		added, err := evaluate([]float64{(worst.from + middle) / 2, (middle + worst.to) / 2})
		if err != nil {
			return nil, err
		}
		stretches[0] = stretch{worst.from, middle, []transformer.PathPoint{old[0], added[0], old[1]}}
		stretches = append(stretches, stretch{middle, worst.to, []transformer.PathPoint{old[1], added[1], old[2]}})
	}
	integrals := make([]float64, len(points[0].Slopes))
	for _, s := range stretches {
		s.addTo(integrals)
	}
	return integrals, nil
}
