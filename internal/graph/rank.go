package graph

import (
	"context"
	"math"
	"slices"
)

// maxRounds ends an iteration that is slow to reach its tolerance.
const maxRounds = 200

// Degree returns the sum of the weights of each node's edges.
func Degree(w Operator) []float64 {
	degree := make([]float64, w.Len())
	w.Apply(degree, slices.Repeat([]float64{1}, w.Len()))
	return degree
}

// PageRank returns the x that sums to 1 and solves
//
//	x = (1 - damping)/n + damping · W D⁻¹ x
//
// where D holds the degrees, and a node with no edges shares its rank among
// all. The result is within tolerance of x in L1.
//
// W is symmetric, so with x = D y this is the positive definite system
// (D - damping·W) y = 1, up to scale. Conjugate gradients, preconditioned by D,
// solve it in a fraction of the products that the power method takes.
func PageRank(ctx context.Context, w Operator, damping, tolerance float64) ([]float64, error) {
	if c, isCosine := w.(*cosine); isCosine {
		return c.pageRank(ctx, damping, tolerance)
	}
	degree, n := Degree(w), w.Len()
	guess, connected := evenGuess(degree, damping)
	s := system{
		x: slices.Repeat([]float64{guess}, n), residual: make([]float64, n), preconditioner: make([]float64, n),
		apply: func(dst, y []float64) {
			w.Apply(dst, y)
			for i, d := range degree {
				dst[i] = d*y[i] - damping*dst[i]
			}
		},
	}
	for i, d := range degree {
		if d > 0 {
			s.residual[i], s.preconditioner[i] = 1-(1-damping)*guess*d, 1/d
		}
	}
	if err := s.solve(ctx, tolerance*connected); err != nil {
		return nil, err
	}
	rank := s.residual
	for i, d := range degree {
		// Adding the residual is one more step of the power method, for nothing.
		if rank[i] += d * s.x[i]; d <= 0 {
			rank[i] = 1
		}
	}
	return scaleToOne(rank), nil
}

// evenGuess returns the y that puts ranks in proportion to degree, as they are
// at damping 1, and the number of nodes with edges.
func evenGuess(degree []float64, damping float64) (y, connected float64) {
	for _, d := range degree {
		if d > 0 {
			connected++
		}
	}
	return connected / ((1 - damping) * total(degree)), connected
}

// HITS returns Kleinberg's authority scores, which sum to 1. From hubs of 1 it
// repeats authority = W·hub and hub = W·authority until the authorities move
// by less than tolerance in L1.
func HITS(ctx context.Context, w Operator, tolerance float64) ([]float64, error) {
	authority := scaleToOne(Degree(w))
	hub, next := make([]float64, w.Len()), make([]float64, w.Len())
	for range maxRounds / 2 {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		w.Apply(hub, authority)
		w.Apply(next, hub)
		scaleToOne(next)
		moved := 0.0
		for i, x := range next {
			moved += math.Abs(x - authority[i])
		}
		if authority, next = next, authority; moved < tolerance {
			break
		}
	}
	return authority, nil
}

// scaleToOne makes x sum to 1, unless it is all zeros, and returns it.
func scaleToOne(x []float64) []float64 {
	if sum := total(x); sum > 0 {
		scale := 1 / sum
		for i := range x {
			x[i] *= scale
		}
	}
	return x
}
