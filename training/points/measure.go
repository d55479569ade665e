package main

import (
	"cmp"
	"fmt"
	"slices"
)

// measure gives the best F1 over some examples, for parents and for children.
func (l *learner) measure(examples []*example) (report string) {
	type guess struct {
		logit float32
		right bool
	}
	var guesses [2][]guess
	var wanted [2]float64
	l.predict(examples, func(index int, logits []float32) {
		for entry, logit := range logits[:len(catalogue.Entries)] {
			level, right := min(1, entry-entries[entry].Parent), slices.Contains(examples[index].targets, entry)
			if guesses[level] = append(guesses[level], guess{logit, right}); right {
				wanted[level]++
			}
		}
	})
	for level, name := range []string{"parents", "children"} {
		slices.SortFunc(guesses[level], func(a, b guess) int { return cmp.Compare(b.logit, a.logit) })
		var right, best float64
		for rank, g := range guesses[level] {
			if g.right {
				right++
				best = max(best, 2*right/(float64(rank+1)+wanted[level]))
			}
		}
		report += fmt.Sprintf("F1 of %s %.3f. ", name, best)
	}
	return report
}
