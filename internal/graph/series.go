package graph

import (
	"context"

	"github.com/chorus/chorus/internal/text"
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
	sizes    []float64
	// copies is the weight between two sentences of one set, by class.
	copies  []float64
	merged  []float64 // v, summed by set
	lanes   []seriesLane
	workers int
}

// A seriesLane holds a share of the features, and their part of the product.
type seriesLane struct {
	features []features
	product  []float64 // by set
}

// features lists the sets that have each feature, in order and so by class.
type features struct {
	sets []int32
	ends []int
	// weights is indexed by two classes.
	weights [][]float64
}

// add keeps a feature if it joins anything.
func (f *features) add(sets []int32) {
	if len(sets) > 1 {
		f.sets = append(f.sets, sets...)
		f.ends = append(f.ends, len(f.sets))
	}
}

// newSeries returns the series with a feature for each term, and the index of
// its sets.
func newSeries(bag *text.Bag, similarity setSimilarity, workers int) (*series, *index) {
	s := &series{workers: workers}
	s.setOf, s.examples = distinctSets(bag)
	s.class, s.merged = make([]int32, len(s.examples)), make([]float64, len(s.examples))
	for set, sentence := range s.examples {
		if size := float64(sizeOf(bag, sentence)); set == 0 || size != s.sizes[len(s.sizes)-1] {
			weight := 0.0
			if size > 0 {
				weight = similarity(size, size, size)
			}
			s.sizes, s.copies = append(s.sizes, size), append(s.copies, weight)
		}
		s.class[set] = int32(len(s.sizes) - 1)
	}
	// Each lane costs a vector, so there are few.
	s.lanes = make([]seriesLane, 1)
	if len(s.examples) > chunk {
		s.lanes = make([]seriesLane, 4)
	}
	index, weights := newIndex(bag, s.examples), s.byClasses(func(a, b float64) float64 { return similarity(1, a, b) })
	each(len(s.lanes), 1, workers, func(lane, _, _ int) {
		terms := features{weights: weights}
		for term := lane; term < len(bag.Names); term += len(s.lanes) {
			terms.add(index.of(int32(term)))
		}
		s.lanes[lane] = seriesLane{[]features{terms}, make([]float64, len(s.examples))}
	})
	return s, index
}

func (s *series) byClasses(weight func(a, b float64) float64) [][]float64 {
	table := make([][]float64, len(s.sizes))
	for i, a := range s.sizes {
		table[i] = make([]float64, len(s.sizes))
		for j, b := range s.sizes {
			table[i][j] = weight(a, b)
		}
	}
	return table
}

// maxPairedTerms keeps the number of pairs linear in the number of words. A
// longer sentence's pairs weigh under a twentieth of its terms.
const maxPairedTerms = 24

// addPairs adds a feature for each pair of terms. It stops early if ctx ends.
func (s *series) addPairs(ctx context.Context, bag *text.Bag, index *index, weight func(a, b float64) float64) {
	weights := s.byClasses(weight)
	each(len(s.lanes), 1, s.workers, func(lane, _, _ int) {
		pairs := features{weights: weights}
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
				pairs.add(setsWith[other])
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
			s.spread(s.lanes[lane].product, f)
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

// spread adds to product what each set gets from the others through f.
func (s *series) spread(product []float64, f features) {
	// A run is a feature's sets of one class.
	type run struct {
		class int32
		end   int
		sum   float64
	}
	runs := make([]run, 0, 64)
	start := 0
	for _, end := range f.ends {
		runs = runs[:0]
		for p := start; p < end; {
			class, sum := s.class[f.sets[p]], 0.0
			for ; p < end && s.class[f.sets[p]] == class; p++ {
				sum += s.merged[f.sets[p]]
			}
			runs = append(runs, run{class, p, sum})
		}
		for _, own := range runs {
			weights, gain := f.weights[own.class], 0.0
			for _, other := range runs {
				gain += weights[other.class] * other.sum
			}
			for _, set := range f.sets[start:own.end] {
				product[set] += gain - weights[own.class]*s.merged[set]
			}
			start = own.end
		}
	}
}
