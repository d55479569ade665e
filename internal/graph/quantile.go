package graph

import (
	"context"
	"math"
)

const (
	// One row in sampleStep is read to guess at a quantile, and the guess is
	// lower by guessMargin, as a share of the edges, so that it seldom fails.
	sampleStep  = 32
	guessMargin = 0.05
)

// AboveQuantile is NewMatrix with the threshold that a share q of the edges
// do not pass: of all of them in rising order, the weight at ⌊q·(edges - 1)⌋.
//
// The cut is exact, yet most of the weaker edges are never stored: they lie
// under a floor that is guessed from a sample, and need only be counted.
func AboveQuantile(ctx context.Context, n int, nodes []int, rows Rows, q float64, workers int) (Matrix, error) {
	var floor float32
	if sample, edges := collect(ctx, n, nodes, rows, 0, sampleStep, workers); edges > 0 {
		floor = math.Nextafter32(sample.weightAt(placeOf(max(q-guessMargin, 0), edges)), 0)
	}
	m, edges := collect(ctx, n, nodes, rows, floor, 1, workers)
	if edges == 0 {
		return m, ctx.Err()
	}
	place := placeOf(q, edges)
	if under := edges - m.edges(); under <= place {
		place -= under
	} else {
		m, _ = collect(ctx, n, nodes, rows, 0, 1, workers)
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	m.keepAbove(m.weightAt(place))
	return m, nil
}

func placeOf(q float64, edges int) int { return int(q * float64(edges-1)) }

func (m Matrix) edges() (count int) {
	for _, edges := range m {
		count += len(edges)
	}
	return count
}

// weightAt returns the weight at a place in the rising order of the edges,
// without sorting them. Positive floats are in the order of their bits, so each
// pass counts the values of one digit among the weights that still match.
func (m Matrix) weightAt(place int) float32 {
	const digitBits, digits = 11, 1 << 11
	var found uint32
	for shift := 2 * digitBits; shift >= 0; shift -= digitBits {
		var counts [digits]int32
		for _, edges := range m {
			for _, edge := range edges {
				head := math.Float32bits(edge.Weight) >> shift
				counts[head%digits] += int32(oneIf(head/digits == found))
			}
		}
		for found *= digits; place >= int(counts[found%digits]); found++ {
			place -= int(counts[found%digits])
		}
	}
	return math.Float32frombits(found)
}

func (m Matrix) keepAbove(threshold float32) {
	for i, edges := range m {
		kept := 0
		for _, edge := range edges {
			edges[kept] = edge
			kept += oneIf(edge.Weight > threshold)
		}
		m[i] = edges[:kept]
	}
}
