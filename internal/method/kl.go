package method

import (
	"context"
	"math"
)

// klSum takes the sentence that brings the summary's distribution of terms, q, closest to the
// group's, p, and repeats (Haghighi and Vanderwende, 2009). As in sumy, the divergence is
// Σ p·log(p/q) over the summary's terms alone, so q needs no smoothing.
//
// With q = c/n that is Σ p·log(p/c) + log n · Σ p, so a sentence changes only its own terms' parts.
func klSum(ctx context.Context, in *Input) (Result, error) {
	bag := in.Bag()
	p, c := termProbabilities(bag), make([]float64, len(bag.Names))
	type sums struct{ parts, mass, words float64 }
	var summary sums
	with := func(sentence int) sums {
		s := summary
		terms, counts := bag.Row(sentence)
		for i, term := range terms {
			more := float64(counts[i])
			if s.words += more; c[term] > 0 {
				s.parts -= p[term] * math.Log1p(more/c[term])
			} else {
				s.parts, s.mass = s.parts+p[term]*math.Log(p[term]/more), s.mass+p[term]
			}
		}
		return s
	}
	closeness := func(sentence int) float64 {
		s := with(sentence)
		return -s.parts - s.mass*math.Log(max(s.words, 1))
	}
	return in.greedy(ctx, closeness, func(sentence int) {
		summary = with(sentence)
		terms, counts := bag.Row(sentence)
		for i, term := range terms {
			c[term] += float64(counts[i])
		}
	})
}
