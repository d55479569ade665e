package method

import (
	"context"
	"math"
	"slices"
)

// lsa scores a sentence by its length in the latent space of the term-sentence matrix A = UΣVᵀ
// (Steinberger and Ježek, 2004): √Σₖ σₖ²v²ₖ. A cell is 0.4 + 0.6·count/(the sentence's highest count).
//
// Like sumy it keeps every dimension. U then only turns a column of A and does
// not stretch it, so the score is that column's length, and needs no decomposition.
func lsa(ctx context.Context, in *Input) (Result, error) {
	const floor = 0.4
	bag := in.Bag()
	scores := make([]float64, bag.Len())
	for sentence := range scores {
		_, counts := bag.Row(sentence)
		if len(counts) == 0 {
			continue
		}
		highest, squares := float64(slices.Max(counts)), floor*floor*float64(len(bag.Names)-len(counts))
		for _, count := range counts {
			cell := floor + (1-floor)*float64(count)/highest
			squares += cell * cell
		}
		scores[sentence] = math.Sqrt(squares)
	}
	return in.top(scores), ctx.Err()
}
