package graph

import (
	"context"
	"math"

	"github.com/chorus/chorus/internal/wordbag"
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
func Overlap(bag *wordbag.Bag, workers int) Operator {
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
func Jaccard(ctx context.Context, bag *wordbag.Bag, workers int) (Operator, error) {
	if bag.Len() > exactJaccard {
		return jaccardSeries(ctx, bag, workers)
	}
	all := All(bag.Len())
	return NewMatrix(ctx, bag.Len(), all, JaccardRows(bag, all), 0, workers)
}

func jaccardSeries(ctx context.Context, bag *wordbag.Bag, workers int) (Operator, error) {
	s, index := newSeries(bag, jaccard, workers)
	s.addPairs(ctx, bag, index, func(a, b float64) float64 { return 2 / ((a + b - 1) * (a + b - 2)) })
	return s, ctx.Err()
}

// OverlapRows returns Overlap's weights among some of a bag's sentences.
func OverlapRows(bag *wordbag.Bag, sentences []int) Rows { return setRows(bag, sentences, overlap) }

// JaccardRows returns exact Jaccard weights among some of a bag's sentences.
func JaccardRows(bag *wordbag.Bag, sentences []int) Rows { return setRows(bag, sentences, jaccard) }

// setRows counts the terms that each pair shares, and looks its weight up. A
// table costs far less than a logarithm, or a branch on whether a pair shares any.
func setRows(bag *wordbag.Bag, sentences []int, similarity setSimilarity) Rows {
	index := newIndex(bag, sentences)
	class, sizes := classesBySize(bag, sentences)
	// tables[c][k*len(sizes)+d] is the weight between classes c and d that share k.
	tables := make([][]float64, len(sizes))
	for c, a := range sizes {
		tables[c] = make([]float64, (a+1)*len(sizes))
		for d, b := range sizes {
			for k := 1; k <= min(a, b); k++ {
				tables[c][k*len(sizes)+d] = similarity(float64(k), float64(a), float64(b))
			}
		}
	}
	return func(i int, weights []float64) {
		terms, _ := bag.Row(sentences[i])
		for _, term := range terms {
			nodes, _ := index.after(term, i)
			for _, j := range nodes {
				weights[j]++
			}
		}
		table, later := tables[class[i]], weights[i+1:]
		for j, d := range class[i+1:] {
			later[j] = table[int(later[j])*len(sizes)+int(d)]
		}
	}
}

// classesBySize returns the different sizes of some sentences, smallest first,
// and each sentence's place among them.
func classesBySize(bag *wordbag.Bag, sentences []int) (class []int32, sizes []int) {
	class = make([]int32, len(sentences))
	var uses []int
	for _, sentence := range sentences {
		size := sizeOf(bag, sentence)
		for len(uses) <= size {
			uses = append(uses, 0)
		}
		uses[size]++
	}
	classOf := make([]int32, len(uses))
	for size, used := range uses {
		if used > 0 {
			classOf[size], sizes = int32(len(sizes)), append(sizes, size)
		}
	}
	for i, sentence := range sentences {
		class[i] = classOf[sizeOf(bag, sentence)]
	}
	return class, sizes
}

// sizeOf returns the number of a sentence's distinct terms.
func sizeOf(bag *wordbag.Bag, sentence int) int {
	terms, _ := bag.Row(sentence)
	return len(terms)
}
