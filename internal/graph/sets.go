package graph

import (
	"context"
	"math"

	"github.com/chorus/chorus/internal/text"
)

// A setSimilarity compares sentences of a and b distinct terms that share k.
type setSimilarity func(k, a, b float64) float64

// overlap is TextRank's similarity. Two one-term sentences would divide by
// zero, so they count as one term and two.
func overlap(k, a, b float64) float64 { return k / math.Log(max(a*b, 2)) }

func jaccard(k, a, b float64) float64 { return k / (a + b - k) }

// exactJaccard is the most sentences for which Jaccard stores the matrix.
const exactJaccard = 2000

// Overlap returns k / (ln a + ln b) for sentences of a and b distinct terms that share k.
func Overlap(bag *text.Bag, workers int) Operator {
	s, _ := newSeries(bag, overlap, workers)
	return s
}

// Jaccard returns k / (a + b - k) for sentences of a and b distinct terms that
// share k. Past 2,000 sentences it uses the first two terms of the identity
//
//	k / (a + b - k) = Σⱼ C(k, j) / C(a + b - 1, j)
//
// which are exact for k ≤ 2, as nearly all pairs are. Sentences with the same
// terms are exact too; the rest fall a little short.
func Jaccard(ctx context.Context, bag *text.Bag, workers int) (Operator, error) {
	if bag.Len() > exactJaccard {
		return jaccardSeries(ctx, bag, workers)
	}
	all := All(bag.Len())
	return NewMatrix(ctx, bag.Len(), all, JaccardRows(bag, all), workers)
}

func jaccardSeries(ctx context.Context, bag *text.Bag, workers int) (Operator, error) {
	s, index := newSeries(bag, jaccard, workers)
	s.addPairs(ctx, bag, index, func(a, b float64) float64 { return 2 / ((a + b - 1) * (a + b - 2)) })
	return s, ctx.Err()
}

// OverlapRows returns Overlap's weights among some of a bag's sentences.
func OverlapRows(bag *text.Bag, sentences []int) Rows { return setRows(bag, sentences, overlap) }

// JaccardRows returns exact Jaccard weights among some of a bag's sentences.
func JaccardRows(bag *text.Bag, sentences []int) Rows { return setRows(bag, sentences, jaccard) }

func setRows(bag *text.Bag, sentences []int, similarity setSimilarity) Rows {
	index := newIndex(bag, sentences)
	return func(i int, weights []float64) {
		terms, _ := bag.Row(sentences[i])
		for _, term := range terms {
			nodes, _ := index.after(term, i)
			for _, j := range nodes {
				weights[j]++
			}
		}
		for j := i + 1; j < len(weights); j++ {
			if shared := weights[j]; shared > 0 {
				weights[j] = similarity(shared, float64(len(terms)), float64(sizeOf(bag, sentences[j])))
			}
		}
	}
}

// sizeOf returns the number of a sentence's distinct terms.
func sizeOf(bag *text.Bag, sentence int) int {
	terms, _ := bag.Row(sentence)
	return len(terms)
}
