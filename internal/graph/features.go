package graph

// mostInRare is the most sets of a rare feature.
const mostInRare = 8

// features lists the sets that have each of a series's features. Most features
// are rare. Those are kept by their number of sets and joined pair by pair, so
// that the processor foresees where every loop ends.
type features struct {
	// rare[m] holds the features of m sets, one after another.
	rare [mostInRare + 1][]int32
	// The sets of the common features are cut into runs, and ends says which
	// run each feature stops before.
	sets []int32
	runs []run
	ends []int32
	// weights is indexed by two classes.
	weights [][]float64
}

// A run is a feature's sets of one class.
type run struct{ class, length int32 }

// add keeps a feature if it joins anything. Its sets are in order, and so by class.
func (f *features) add(sets, class []int32) {
	if len(sets) <= mostInRare {
		if len(sets) > 1 {
			f.rare[len(sets)] = append(f.rare[len(sets)], sets...)
		}
		return
	}
	for p, set := range sets {
		if p == 0 || class[set] != class[sets[p-1]] {
			f.runs = append(f.runs, run{class: class[set]})
		}
		f.runs[len(f.runs)-1].length++
	}
	f.sets, f.ends = append(f.sets, sets...), append(f.ends, int32(len(f.runs)))
}

// spread adds to product what each set gets from the others' entries of v.
func (f *features) spread(product, v []float64, class []int32) {
	for m := 2; m <= mostInRare; m++ {
		for sets := f.rare[m]; len(sets) > 0; sets = sets[m:] {
			f.spreadRare(product, v, class, sets[:m])
		}
	}
	sums := make([]float64, len(f.weights))
	sets, start := f.sets, int32(0)
	for _, end := range f.ends {
		sets, start = f.spreadCommon(product, v, sums, sets, f.runs[start:end]), end
	}
}

// spreadRare could work each pair out once for both of its sets. But then two
// sets with the same features would round differently, and no longer tie.
func (f *features) spreadRare(product, v []float64, class, sets []int32) {
	for _, set := range sets {
		weights, gain := f.weights[class[set]], 0.0
		for _, other := range sets {
			gain += weights[class[other]] * v[other]
		}
		product[set] += gain - weights[class[set]]*v[set]
	}
}

// spreadCommon takes the feature that sets start with, and returns the rest of
// them. sums is room to work in.
func (f *features) spreadCommon(product, v, sums []float64, sets []int32, runs []run) []int32 {
	sums, rest := sums[:len(runs)], sets
	for r, run := range runs {
		sums[r], rest = sumAt(v, rest[:run.length]), rest[run.length:]
	}
	for _, own := range runs {
		weights, gain := f.weights[own.class], 0.0
		for r, other := range runs {
			gain += weights[other.class] * sums[r]
		}
		for _, set := range sets[:own.length] {
			product[set] += gain - weights[own.class]*v[set]
		}
		sets = sets[own.length:]
	}
	return sets
}
