package graph

import (
	"context"
	"math"
	"slices"

	"github.com/chorus/chorus/internal/wordbag"
)

// cosine is W = N C G Cᵀ N - S. C holds the counts of the terms that sentences
// share, and the rest are diagonal: G is each term's squared IDF, N is 1 over
// each sentence's norm, and S is the edge from a sentence to itself.
type cosine struct {
	packed
	squaredIDF []float64 // by column
	// scale and self are N and S by sentence; both are 0 for one that shares no term.
	scale, self []float64
	byRow       []float64
}

// Cosine returns the cosines of sentences' TF-IDF vectors, with
// idf = 1 + ln((1 + n) / (1 + sentences with the term)).
func Cosine(bag *wordbag.Bag, workers int) Operator {
	n, weights := bag.Len(), newTFIDF(bag)
	c := &cosine{scale: make([]float64, n), self: make([]float64, n), byRow: make([]float64, n), squaredIDF: weights.shared}
	lengths := make([]int32, n)
	each(n, chunk, workers, func(_, from, to int) {
		for i := from; i < to; i++ {
			c.scale[i], c.self[i], lengths[i] = weights.measure(bag.Row(i))
		}
	})
	c.packed = pack(bag, weights.columnOf, len(weights.shared), lengths, workers)
	return c
}

// tfidf holds the squared IDFs of a bag's terms.
type tfidf struct {
	// columnOf gives a term its place in shared, or -1 if one sentence alone has it.
	columnOf []int32
	shared   []float64
	unshared float64
}

func newTFIDF(bag *wordbag.Bag) tfidf {
	uses := make([]int32, len(bag.Names))
	for i := range bag.Len() {
		terms, _ := bag.Row(i)
		for _, term := range terms {
			uses[term]++
		}
	}
	squaredIDF := func(uses int32) float64 {
		idf := 1 + math.Log(float64(1+bag.Len())/float64(1+uses))
		return idf * idf
	}
	t := tfidf{columnOf: uses, shared: make([]float64, 0, len(uses)/2), unshared: squaredIDF(1)}
	for term, used := range uses {
		if t.columnOf[term] = -1; used > 1 {
			t.columnOf[term], t.shared = int32(len(t.shared)), append(t.shared, squaredIDF(used))
		}
	}
	return t
}

// measure returns a sentence's entries of N and S, and its uses of shared terms.
func (t *tfidf) measure(terms []int32, counts []uint16) (scale, self float64, length int32) {
	shared, unshared := 0.0, 0
	for k, term := range terms {
		if column, count := t.columnOf[term], int(counts[k]); column < 0 {
			unshared += count * count
		} else {
			shared += float64(count*count) * t.shared[column]
			length += int32(count)
		}
	}
	if length == 0 {
		return 0, 0, 0
	}
	inverse := 1 / (shared + float64(unshared)*t.unshared)
	return math.Sqrt(inverse), shared * inverse, length
}

func (c *cosine) Len() int { return len(c.scale) }

func (c *cosine) Apply(dst, v []float64) {
	for row, i := range c.sentences {
		c.byRow[row] = c.scale[i] * v[i]
	}
	c.gather(c.byRow, c.weighedSums())
	for row, i := range c.sentences {
		dst[i] = c.scale[i]*c.byRow[row] - c.self[i]*v[i]
	}
}

// weighedSums returns G·Cᵀ·byRow.
func (c *cosine) weighedSums() []float64 {
	sums := c.scatter(c.byRow)
	for column, weight := range c.squaredIDF {
		sums[column] *= weight
	}
	return sums
}

// pageRank solves PageRank's (D - d·W) y = 1 among terms, which are far fewer
// than sentences, and with one pass over C a round instead of two. With
// E = D + d·S and u = G Cᵀ N y, it is y = E⁻¹ (1 + d N C u), where
//
//	(G⁻¹ - d Cᵀ N E⁻¹ N C) u = Cᵀ N E⁻¹ 1
//
// A residual r here leaves one of d N C G r there, which bounds the error.
func (c *cosine) pageRank(ctx context.Context, d, tolerance float64) ([]float64, error) {
	for row, i := range c.sentences {
		c.byRow[row] = c.scale[i]
	}
	importance := slices.Clone(c.weighedSums())
	c.gather(c.byRow, importance)
	degree, weights := make([]float64, c.Len()), make([]float64, c.Len())
	for row, i := range c.sentences {
		degree[i] = c.scale[i]*c.byRow[row] - c.self[i]
	}
	guess, connected := evenGuess(degree, d)
	for row, i := range c.sentences {
		if degree[i] > 0 {
			perE := c.scale[i] / (degree[i] + d*c.self[i])
			weights[row], c.byRow[row] = d*c.scale[i]*perE, perE*(1-(1-d)*guess*degree[i])
		}
	}
	s := system{
		x: slices.Clone(importance), importance: importance,
		residual: slices.Clone(c.scatter(c.byRow)), preconditioner: slices.Clone(c.scatter(weights)),
		apply: func(dst, u []float64) {
			for column, sum := range c.gatherAndScatter(weights, u) {
				dst[column] = u[column]/c.squaredIDF[column] - sum
			}
		},
	}
	for column, weight := range c.squaredIDF {
		s.x[column] *= guess
		s.preconditioner[column] = 1 / (1/weight - s.preconditioner[column])
	}
	if err := s.solve(ctx, tolerance*connected/d); err != nil {
		return nil, err
	}

	c.gather(c.byRow, s.x)
	rank := weights
	for row, i := range c.sentences {
		if rank[i] = 1; degree[i] > 0 {
			rank[i] = degree[i] * (1 + d*c.scale[i]*c.byRow[row]) / (degree[i] + d*c.self[i])
		}
	}
	return scaleToOne(rank), nil
}

// CosineRows returns Cosine's weights among some of a bag's sentences.
func CosineRows(bag *wordbag.Bag, sentences []int) Rows {
	t, index, scale := newTFIDF(bag), newIndex(bag, sentences), make([]float64, len(sentences))
	for i, sentence := range sentences {
		scale[i], _, _ = t.measure(bag.Row(sentence))
	}
	return func(i int, weights []float64) {
		terms, counts := bag.Row(sentences[i])
		for k, term := range terms {
			nodes, uses := index.after(term, i)
			for p, j := range nodes {
				weights[j] += scale[i] * float64(counts[k]) * t.shared[t.columnOf[term]] * float64(uses[p]) * scale[j]
			}
		}
	}
}
