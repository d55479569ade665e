package method

import (
	"context"
	"fmt"
	"slices"

	"github.com/chorus/chorus/internal/parallel"
	"github.com/chorus/chorus/internal/wordbag"
)

// mostRounds keeps a summary that is a share of its group in linear time.
const mostRounds = 100

// greedy takes the sentence that scores highest, tells took, and scores them all again. The
// result's Scores are the first round's. score is called on several goroutines.
func (in *Input) greedy(ctx context.Context, score func(sentence int) float64, took func(sentence int)) (result Result, err error) {
	const chunkSentences = 8192
	summary, scores := in.newSelection(), make([]float64, len(in.Corpus.Sentences))
	// A sentence that is taken or passed over once is out for good, since the summary only grows.
	left := &Input{Allowed: make([]bool, len(scores))}
	for sentence := range scores {
		left.Allowed[sentence] = in.allows(sentence)
	}
	tooLong := 0
	for round := 0; round == len(summary.chosen) && (round == 0 || !summary.full()) && tooLong < patience; round++ {
		if err := ctx.Err(); err != nil {
			return Result{}, err
		}
		parallel.Chunks(len(scores), chunkSentences, in.Workers, func(_, from, to int) {
			for sentence := from; sentence < to; sentence++ {
				scores[sentence] = score(sentence)
			}
		})
		if round == 0 {
			result.Scores = slices.Clone(scores)
			scaleToBest(result.Scores)
		} else if round == mostRounds {
			result.Note = fmt.Sprintf("Past its first %d sentences the summary is completed in order of score, without rescoring.", mostRounds)
			break
		}
		for sentence := range left.ranking(scores) {
			if left.Allowed[sentence] = false; round > 0 && !summary.fits(sentence) {
				tooLong++
			}
			if summary.offer(sentence); len(summary.chosen) > round {
				took(sentence)
			}
			if len(summary.chosen) > round || tooLong == patience {
				break
			}
		}
	}
	if tooLong < patience {
		summary.fill(in.ranking(scores))
	}
	result.Chosen = summary.chosen
	return result, nil
}

// termCounts returns how often a group uses each term, and all of them.
func termCounts(bag *wordbag.Bag) (uses []float64, all float64) {
	uses = make([]float64, len(bag.Names))
	for sentence := range bag.Len() {
		terms, counts := bag.Row(sentence)
		for i, term := range terms {
			uses[term] += float64(counts[i])
			all += float64(counts[i])
		}
	}
	return uses, all
}

func termProbabilities(bag *wordbag.Bag) []float64 {
	p, all := termCounts(bag)
	for term := range p {
		p[term] /= all
	}
	return p
}
