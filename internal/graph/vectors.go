package graph

import "math"

// vectors is W = shift + (1 - shift)·X Xᵀ, less its diagonal, for dense rows X.
type vectors struct {
	rows [][]float32
	// scale turns a row into X's, and self is its entry of the diagonal. Both
	// are 0 for a row of zeros.
	scale, self []float64
	shift       float64
	byAxis      lanes
	workers     int
}

// DotProducts returns the dot products of rows with no negative entry, such as
// topic shares. The rows are equally long; a row of zeros, or nil, has no edges.
func DotProducts(rows [][]float32, workers int) Operator {
	return newVectors(rows, 0, workers, func(squaredNorm float64) (scale, self float64) { return 1, squaredNorm })
}

// SignedVectors compares rows of any sign, such as embeddings. An edge weighs
// (1 + cosine) / 2, which is never negative and, unlike a cosine cut off at
// zero, still linear. The rows are as for DotProducts.
func SignedVectors(rows [][]float32, workers int) Operator {
	return newVectors(rows, 0.5, workers, toUnitLength)
}

func toUnitLength(squaredNorm float64) (scale, self float64) { return 1 / math.Sqrt(squaredNorm), 1 }

func newVectors(rows [][]float32, shift float64, workers int, scaling func(squaredNorm float64) (scale, self float64)) *vectors {
	x := &vectors{rows: rows, scale: make([]float64, len(rows)), self: make([]float64, len(rows)), shift: shift, workers: workers}
	width := 0
	for i, row := range rows {
		if squaredNorm := dot(row, row); squaredNorm > 0 {
			x.scale[i], x.self[i] = scaling(squaredNorm)
			width = len(row)
		}
	}
	x.byAxis = newLanes(len(rows), width+1)
	return x
}

func (x *vectors) Len() int { return len(x.rows) }

func (x *vectors) Apply(dst, v []float64) {
	each(len(v), x.byAxis.size, x.workers, func(lane, from, to int) {
		sums := x.byAxis.sums[lane]
		clear(sums)
		for i := from; i < to; i++ {
			if x.scale[i] > 0 {
				weight := x.scale[i] * v[i]
				for axis, value := range x.rows[i] {
					sums[axis] += float64(value) * weight
				}
				sums[len(sums)-1] += v[i]
			}
		}
	})
	sums := x.byAxis.merge()
	each(len(v), chunk, x.workers, func(_, from, to int) {
		for i := from; i < to; i++ {
			if dst[i] = 0; x.scale[i] == 0 {
				continue
			}
			withSelf := x.shift*sums[len(sums)-1] + (1-x.shift)*x.scale[i]*dot(x.rows[i], sums)
			// Taking away the edge to itself must leave a lone node nothing, not rounding error.
			if others := withSelf - x.self[i]*v[i]; math.Abs(others) > 1e-12*math.Abs(v[i]) {
				dst[i] = others
			}
		}
	})
}

// SignedVectorRows returns SignedVectors' weights among some of the rows.
func SignedVectorRows(rows [][]float32, nodes []int) Rows {
	scale := newVectors(rows, 0, 1, toUnitLength).scale
	return func(i int, weights []float64) {
		for j := i + 1; j < len(nodes); j++ {
			if both := scale[nodes[i]] * scale[nodes[j]]; both > 0 {
				weights[j] = (1 + both*dot(rows[nodes[i]], rows[nodes[j]])) / 2
			}
		}
	}
}

func dot[T float32 | float64](a []float32, b []T) (sum float64) {
	for i, x := range a {
		sum += float64(x) * float64(b[i])
	}
	return sum
}
