package graph

import (
	"math"

	"github.com/chorus/chorus/internal/text"
)

// cosine is W = X Xᵀ - I, where X's rows are unit TF-IDF vectors. X is never
// stored: it is the bag's counts between a scale for each sentence and a weight
// for each term.
type cosine struct {
	bag *text.Bag
	// squaredIDF is indexed by term.
	squaredIDF []float64
	// scale is 1/‖row‖, or 0 for a sentence that shares no term.
	scale   []float64
	byTerm  lanes
	workers int
}

// Cosine returns the cosines of sentences' TF-IDF vectors, with
// idf = 1 + ln((1 + n) / (1 + sentences with the term)).
func Cosine(bag *text.Bag, workers int) Operator { return newCosine(bag, workers) }

func newCosine(bag *text.Bag, workers int) *cosine {
	n := bag.Len()
	c := &cosine{
		bag: bag, squaredIDF: make([]float64, len(bag.Names)), scale: make([]float64, n),
		byTerm: newLanes(n, len(bag.Names)), workers: workers,
	}
	each(n, c.byTerm.size, workers, func(lane, from, to int) {
		uses := c.byTerm.sums[lane]
		for i := from; i < to; i++ {
			terms, _ := bag.Row(i)
			for _, term := range terms {
				uses[term]++
			}
		}
	})
	uses := c.byTerm.merge()
	for term, used := range uses {
		idf := 1 + math.Log(float64(1+n)/(1+used))
		c.squaredIDF[term] = idf * idf
	}
	each(n, chunk, workers, func(_, from, to int) {
		for i := from; i < to; i++ {
			terms, counts := bag.Row(i)
			var squaredNorm, allUses float64
			for k, term := range terms {
				count := float64(counts[k])
				squaredNorm += count * count * c.squaredIDF[term]
				allUses += uses[term]
			}
			if allUses > float64(len(terms)) {
				c.scale[i] = 1 / math.Sqrt(squaredNorm)
			}
		}
	})
	return c
}

func (c *cosine) Len() int { return len(c.scale) }

func (c *cosine) Apply(dst, v []float64) {
	each(len(v), c.byTerm.size, c.workers, func(lane, from, to int) {
		sums := c.byTerm.sums[lane]
		clear(sums)
		for i := from; i < to; i++ {
			terms, counts := c.bag.Row(i)
			x := v[i] * c.scale[i]
			for k, term := range terms {
				sums[term] += x * float64(counts[k])
			}
		}
	})
	sums := c.byTerm.merge()
	for term, weight := range c.squaredIDF {
		sums[term] *= weight
	}
	each(len(v), chunk, c.workers, func(_, from, to int) {
		for i := from; i < to; i++ {
			terms, counts := c.bag.Row(i)
			x := 0.0
			for k, term := range terms {
				x += sums[term] * float64(counts[k])
			}
			if dst[i] = 0; c.scale[i] > 0 {
				dst[i] = x*c.scale[i] - v[i]
			}
		}
	})
}

// CosineRows returns Cosine's weights among some of a bag's sentences.
func CosineRows(bag *text.Bag, sentences []int) Rows {
	c, index := newCosine(bag, 1), newIndex(bag, sentences)
	return func(i int, weights []float64) {
		terms, counts := bag.Row(sentences[i])
		for k, term := range terms {
			x := c.scale[sentences[i]] * float64(counts[k]) * c.squaredIDF[term]
			nodes, uses := index.after(term, i)
			for p, j := range nodes {
				weights[j] += x * float64(uses[p]) * c.scale[sentences[j]]
			}
		}
	}
}
