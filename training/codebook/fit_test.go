package main

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/chorus/chorus/internal/coder"
)

// In these tasks a review makes its point if the first signal of any of its clauses is above 1. The second is noise.
func madeUpTasks() (tasks []task) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 10 {
		var t task
		for range 60 {
			b := bag{floor: lowest}
			for range 1 + random.IntN(3) {
				signals := coder.Signals{1, float32(random.NormFloat64()), float32(random.NormFloat64())}
				b.clauses, b.makes = append(b.clauses, signals), b.makes || signals[1] > 1
			}
			if t.bags = append(t.bags, b); b.makes {
				t.wanted++
			}
		}
		tasks = append(tasks, t)
	}
	return tasks
}

func TestSlopeIsThatOfTheLoss(t *testing.T) {
	const step = 1e-3
	tasks, weights := madeUpTasks(), coder.Signals{-1, 0.5, 0.3}
	_, _, slope := loss(tasks, &weights, true)
	for at := range 3 {
		above, below := weights, weights
		above[at], below[at] = above[at]+step, below[at]-step
		high, _, _ := loss(tasks, &above, true)
		low, _, _ := loss(tasks, &below, true)
		if want := (high - low) / (2 * step); math.Abs(want-float64(slope[at])) > 2e-3 {
			t.Errorf("weight %d has a slope of %v, want %v", at, slope[at], want)
		}
	}
}

func TestFitFindsTheRule(t *testing.T) {
	if w := descend(madeUpTasks()); math.Abs(float64(w[0]/w[1])+1) > 0.25 || math.Abs(float64(w[2]/w[1])) > 0.1 {
		t.Errorf("weights %v", w)
	}
}
