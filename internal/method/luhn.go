package method

import (
	"context"

	"github.com/chorus/chorus/internal/text"
)

// luhn scores a sentence by its best cluster of significant words (Luhn, 1958): their number
// squared, over the cluster's length. As in sumy, a term is significant if the group has it
// twice, four other words in a row end a cluster, and one word is none.
func luhn(ctx context.Context, in *Input) (Result, error) {
	const endingGap = 4
	bag := in.Bag()
	uses, _ := termCounts(bag)
	scores := make([]float64, bag.Len())
	for i, sentence := range in.Corpus.Sentences {
		significant, length, gap := 0.0, 0.0, endingGap
		end := func() {
			if significant > 1 {
				scores[i] = max(scores[i], significant*significant/length)
			}
		}
		for _, word := range in.Corpus.TokensOf(sentence.Span) {
			switch term := bag.TermOf[word]; {
			case in.Corpus.Words[word].Kind == text.Punctuation:
			case term < 0 || uses[term] < 2:
				gap++
			case gap >= endingGap:
				end()
				significant, length, gap = 1, 1, 0
			default:
				significant, length, gap = significant+1, length+float64(gap+1), 0
			}
		}
		end()
	}
	return in.top(scores), ctx.Err()
}
