package method

import "context"

// sumBasic takes the sentence whose words are most probable on average, squares their
// probabilities, and repeats (Nenkova and Vanderwende, 2005). As in sumy, the
// sentence need not hold the most probable word.
func sumBasic(ctx context.Context, in *Input) (Result, error) {
	bag := in.Bag()
	p := termProbabilities(bag)
	meanProbability := func(sentence int) float64 {
		var sum, words float64
		terms, counts := bag.Row(sentence)
		for i, term := range terms {
			sum, words = sum+float64(counts[i])*p[term], words+float64(counts[i])
		}
		return sum / max(words, 1)
	}
	return in.greedy(ctx, meanProbability, func(sentence int) {
		terms, counts := bag.Row(sentence)
		for i, term := range terms {
			for range counts[i] {
				p[term] *= p[term]
			}
		}
	})
}
