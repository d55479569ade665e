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
func PageRank(ctx context.Context, w Operator, damping, tolerance float64, workers int) ([]float64, error) {
	n := w.Len()
	degree, x := Degree(w), make([]float64, n)
	work := make([]float64, 3*n)
	residual, direction, product := work[:n], work[n:2*n], work[2*n:]

	// Start from ranks in proportion to degree, which is the answer at damping 1.
	connected := 0.0
	for _, d := range degree {
		if d > 0 {
			connected++
		}
	}
	perDegree := connected / total(degree)
	var energy, distance float64
	for i, d := range degree {
		if d <= 0 {
			x[i] = 1
			continue
		}
		x[i], residual[i] = d*perDegree/(1-damping), 1-d*perDegree
		direction[i] = residual[i] / d
		energy += residual[i] * direction[i]
		distance += math.Abs(residual[i])
	}

	var step, turn float64
	curvatures, energies, distances := newPartials(n), newPartials(n), newPartials(n)
	measure := func(c, from, to int) {
		curvature := 0.0
		for i := from; i < to; i++ {
			product[i] = degree[i]*direction[i] - damping*product[i]
			curvature += direction[i] * product[i]
		}
		curvatures[c] = curvature
	}
	advance := func(c, from, to int) {
		var energy, distance float64
		for i := from; i < to; i++ {
			x[i] += step * degree[i] * direction[i]
			residual[i] -= step * product[i]
			if degree[i] > 0 {
				product[i] = residual[i] / degree[i]
			}
			energy += residual[i] * product[i]
			distance += math.Abs(residual[i])
		}
		energies[c], distances[c] = energy, distance
	}
	redirect := func(_, from, to int) {
		for i := from; i < to; i++ {
			direction[i] = product[i] + turn*direction[i]
		}
	}
	for round := 0; round < maxRounds && distance > tolerance*connected; round++ {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		w.Apply(product, direction)
		each(n, chunk, workers, measure)
		step = energy / total(curvatures)
		each(n, chunk, workers, advance)
		turn, energy, distance = total(energies)/energy, total(energies), total(distances)
		each(n, chunk, workers, redirect)
	}

	// Adding the residual is one more step of the power method, for nothing.
	for i, r := range residual {
		x[i] += r
	}
	scaleToOne(x)
	return x, ctx.Err()
}

// HITS returns Kleinberg's authority scores, which sum to 1. From hubs of 1 it
// repeats authority = W·hub and hub = W·authority until the authorities move
// by less than tolerance in L1.
func HITS(ctx context.Context, w Operator, tolerance float64) ([]float64, error) {
	authority := Degree(w)
	scaleToOne(authority)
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

// scaleToOne makes x sum to 1, unless it is all zeros.
func scaleToOne(x []float64) {
	if sum := total(x); sum > 0 {
		scale := 1 / sum
		for i := range x {
			x[i] *= scale
		}
	}
}
