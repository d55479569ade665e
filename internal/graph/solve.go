package graph

import (
	"context"
	"math"
)

// A system is A·x = b for a symmetric positive definite A, and a guess at x.
type system struct {
	// apply sets dst to A·v.
	apply func(dst, v []float64)
	// preconditioner is near 1 over A's diagonal; an entry of 0 is left as it is.
	preconditioner []float64
	// residual is b - A·x.
	x, residual []float64
	// importance weighs each entry of the residual; nil weighs all at 1.
	importance []float64
}

// solve improves x by preconditioned conjugate gradients, until the weighted L1
// norm of the residual is within tolerance.
func (s system) solve(ctx context.Context, tolerance float64) error {
	direction, product := make([]float64, len(s.x)), make([]float64, len(s.x))
	previousEnergy := math.Inf(1)
	for range maxRounds {
		var energy, distance, curvature float64
		for i, r := range s.residual {
			energy += r * r * s.preconditioner[i]
			if s.importance != nil {
				r *= s.importance[i]
			}
			distance += math.Abs(r)
		}
		if distance <= tolerance || ctx.Err() != nil {
			break
		}
		turn := energy / previousEnergy
		for i, r := range s.residual {
			direction[i] = r*s.preconditioner[i] + turn*direction[i]
		}
		s.apply(product, direction)
		for i, p := range direction {
			curvature += p * product[i]
		}
		if curvature <= 0 || energy == 0 {
			break // a tolerance finer than float64 has run the residual down to nothing
		}
		step := energy / curvature
		for i, p := range direction {
			s.x[i] += step * p
			s.residual[i] -= step * product[i]
		}
		previousEnergy = energy
	}
	return ctx.Err()
}
