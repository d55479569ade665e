package graph

import (
	"context"

	"github.com/chorus/chorus/internal/wordbag"
)

// A series is a similarity in which each feature that two sentences share, a
// term or a pair of terms, adds a weight that depends only on their sizes. So
// W·v needs, for each feature, just the sum of v over its sentences of each size.
//
// Sentences with the same terms are merged into one set.
type series struct {
	setOf    []int32 // by sentence
	examples []int   // by set
	class    []int32 // by set: an index of sizes
	sizes    []int
	// copies is the weight between two sentences of one set, by class.
	copies  []float64
	merged  []float64 // v, summed by set
	lanes   []seriesLane
	workers int
}

// A seriesLane holds a share of the features, and their part of the product.
type seriesLane struct {
	features []*features
	product  []float64 // by set
}

// newSeries returns the series with a feature for each term, and the index of
// its sets.
func newSeries(bag *wordbag.Bag, similarity setSimilarity, workers int) (*series, *index) {
	s := &series{workers: workers}
	s.setOf, s.examples = distinctSets(bag)
	s.class, s.sizes = classesBySize(bag, s.examples)
	s.merged, s.copies = make([]float64, len(s.examples)), make([]float64, len(s.sizes))
	for class, size := range s.sizes {
		if size := float64(size); size > 0 {
			s.copies[class] = similarity(size, size, size)
		}
	}
	// Each lane costs a vector, so there are few.
	s.lanes = make([]seriesLane, 1)
	if len(s.examples) > chunk {
		s.lanes = make([]seriesLane, 4)
	}
	index, weights := newIndex(bag, s.examples), s.byClasses(func(a, b float64) float64 { return similarity(1, a, b) })
	each(len(s.lanes), 1, workers, func(lane, _, _ int) {
		terms := &features{weights: weights}
		for term := lane; term < len(bag.Names); term += len(s.lanes) {
			terms.add(index.of(int32(term)), s.class)
		}
		s.lanes[lane] = seriesLane{[]*features{terms}, make([]float64, len(s.examples))}
	})
	return s, index
}

func (s *series) byClasses(weight func(a, b float64) float64) [][]float64 {
	table := make([][]float64, len(s.sizes))
	for i, a := range s.sizes {
		table[i] = make([]float64, len(s.sizes))
		for j, b := range s.sizes {
			table[i][j] = weight(float64(a), float64(b))
		}
	}
	return table
}

// maxPairedTerms keeps the number of pairs linear in the number of words. A
// longer sentence's pairs weigh under a twentieth of its terms.
const maxPairedTerms = 24

// addPairs adds a feature for each pair of terms. It stops early if ctx ends.
func (s *series) addPairs(ctx context.Context, bag *wordbag.Bag, index *index, weight func(a, b float64) float64) {
	weights := s.byClasses(weight)
	each(len(s.lanes), 1, s.workers, func(lane, _, _ int) {
		pairs := &features{weights: weights}
		setsWith := make([][]int32, len(bag.Names))
		var partners []int32
		for term := int32(lane); int(term) < len(bag.Names) && ctx.Err() == nil; term += int32(len(s.lanes)) {
			for _, set := range index.of(term) {
				others, _ := bag.Row(s.examples[set])
				if len(others) > maxPairedTerms {
					break
				}
				for _, other := range others {
					if other < term {
						if len(setsWith[other]) == 0 {
							partners = append(partners, other)
						}
						setsWith[other] = append(setsWith[other], set)
					}
				}
			}
			for _, other := range partners {
				pairs.add(setsWith[other], s.class)
				setsWith[other] = setsWith[other][:0]
			}
			partners = partners[:0]
		}
		s.lanes[lane].features = append(s.lanes[lane].features, pairs)
	})
}

func (s *series) Len() int { return len(s.setOf) }

func (s *series) Apply(dst, v []float64) {
	clear(s.merged)
	for i, set := range s.setOf {
		s.merged[set] += v[i]
	}
	each(len(s.lanes), 1, s.workers, func(lane, _, _ int) {
		clear(s.lanes[lane].product)
		for _, f := range s.lanes[lane].features {
			f.spread(s.lanes[lane].product, s.merged, s.class)
		}
	})
	each(len(v), chunk, s.workers, func(_, from, to int) {
		for i := from; i < to; i++ {
			set := s.setOf[i]
			dst[i] = s.copies[s.class[set]] * (s.merged[set] - v[i])
			for lane := range s.lanes {
				dst[i] += s.lanes[lane].product[set]
			}
		}
	})
}
