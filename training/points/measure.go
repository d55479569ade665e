package main

import (
	"cmp"
	"fmt"
	"slices"
)

// measure gives, for parents and for children, the average precision over some examples, and the best F1.
func (l *learner) measure(examples []*example) (report string) {
	type guess struct {
		logit float32
		right bool
	}
	var guesses [2][]guess
	var wanted [2]float64
	own := make([][]guess, len(entries))
	l.predict(examples, func(index int, logits []float32) {
		for entry, logit := range logits[:len(catalogue.Entries)] {
			level, right := min(1, entry-catalogue.Entries[entry].Parent), slices.Contains(examples[index].targets, entry)
			if right {
				wanted[level]++
			}
			if own[entry] = append(own[entry], guess{logit, right}); logit > -6 {
				guesses[level] = append(guesses[level], guess{logit, right})
			}
		}
	})
	for level, name := range []string{"parents", "children"} {
		slices.SortFunc(guesses[level], func(a, b guess) int { return cmp.Compare(b.logit, a.logit) })
		var right, precisions, best float64
		var at float32
		for rank, g := range guesses[level] {
			if g.right {
				right++
				precisions += right / float64(rank+1)
				if f1 := 2 * right / (float64(rank+1) + wanted[level]); f1 > best {
					best, at = f1, g.logit
				}
			}
		}
		report += fmt.Sprintf("  %s: precision %.3f, F1 %.3f at %.1f", name, precisions/wanted[level], best, at)
	}
	var sum, count float64
	for _, list := range own {
		slices.SortFunc(list, func(a, b guess) int { return cmp.Compare(b.logit, a.logit) })
		var right, precisions float64
		for rank, g := range list {
			if g.right {
				right++
				precisions += right / float64(rank+1)
			}
		}
		if right > 0 {
			sum, count = sum+precisions/right, count+1
		}
	}
	return report + fmt.Sprintf("  by entry: precision %.3f", sum/count)
}
