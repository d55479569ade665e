package main

import (
	"math"
	"slices"

	"github.com/chorus/chorus/internal/matrix"
	"github.com/chorus/chorus/internal/opinion"
)

func sigmoid(x float32) float32 {
	// Most logits are this low, and math.Exp is slow.
	if x < -11 {
		return 1e-6
	}
	return float32(1 / (1 + math.Exp(-float64(x))))
}

// emphasisOf returns for each entry how much more an example counts if it makes it. Rare entries are learned poorly without.
func emphasisOf(examples []*example) []float32 {
	const plenty, most = 250, 10
	emphasis := make([]float32, len(entries))
	for _, e := range examples {
		for _, t := range e.targets {
			emphasis[t]++
		}
	}
	for entry, count := range emphasis {
		emphasis[entry] = max(1, min(most, float32(math.Sqrt(float64(plenty/count)))))
	}
	return emphasis
}

// toSlopes turns the logits of an example's clauses into the slopes of its loss.
func (l *learner) toSlopes(e *example, logits matrix.Matrix) {
	for clause := range logits.Rows {
		row := logits.Row(clause)
		clear(row[len(entries):])
		for index := range entries {
			if row[index] = sigmoid(row[index]); e.noPraise && entries[index].Polarity == opinion.Positive {
				row[index] = 0
			}
		}
	}
	for _, t := range e.targets {
		// The likeliest clause sets the loss. Others share its slope, or one that was wrongly ahead would stay so.
		var most, squares float32
		for clause := range logits.Rows {
			chance := logits.Row(clause)[t]
			most, squares = max(most, chance), squares+chance*chance
		}
		for clause := range logits.Rows {
			row := logits.Row(clause)
			row[t] *= -row[t] / squares * l.emphasis[t] * (1 - most)
			if e.coarse && !slices.ContainsFunc(e.targets, func(u int) bool { return u != t && entries[u].Parent == t }) {
				clear(row[t+1:][:entries[t].Children])
			}
		}
	}
	for clause := range logits.Rows {
		row := logits.Row(clause)
		for index := range entries {
			if parent := entries[index].Parent; parent != index {
				row[parent] += row[index]
			}
		}
	}
}
