package graph

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestOperatorsMatchTheirDenseForms(t *testing.T) {
	for seed := range uint64(120) {
		r := rand.New(rand.NewPCG(seed, 0))
		n := 1 + r.IntN(30)
		sentences := randomSentences(r, n, 1+r.IntN(12))
		bag, all := bagOf(sentences), All(n)
		stored := func(rows Rows) Operator { return must(NewMatrix(t.Context(), n, all, rows, 0, 1)) }
		check := func(name string, w Operator, want dense) {
			t.Helper()
			checkAgainst(t, fmt.Sprintf("%s, seed %d", name, seed), w, want, r)
		}

		cosines := denseCosine(sentences)
		check("cosine", Cosine(bag, 1), cosines)
		check("cosine rows", stored(CosineRows(bag, all)), cosines)

		overlaps := denseSets(sentences, func(k, a, b float64) float64 { return k / max(math.Log(a)+math.Log(b), math.Ln2) })
		check("overlap", Overlap(bag, 1), overlaps)
		check("overlap rows", stored(OverlapRows(bag, all)), overlaps)

		check("jaccard", must(Jaccard(t.Context(), bag, 1)), denseSets(sentences, func(k, a, b float64) float64 { return k / (a + b - k) }))
		check("jaccard series", must(jaccardSeries(t.Context(), bag, 1)), denseSets(sentences, func(k, a, b float64) float64 {
			if k <= 2 || 2*k == a+b {
				return k / (a + b - k)
			}
			return k/(a+b-1) + k*(k-1)/((a+b-1)*(a+b-2))
		}))

		shares, signed := randomVectors(r, n, 0), randomVectors(r, n, -0.5)
		plain := denseVectors(shares, func(dot, _ float64) float64 { return dot })
		shifted := denseVectors(signed, func(dot, norms float64) float64 { return (1 + dot/norms) / 2 })
		check("dot products", DotProducts(shares, 1), plain)
		check("signed vectors", SignedVectors(signed, 1), shifted)
		check("signed vector rows", stored(SignedVectorRows(signed, all)), shifted)

		check("sum", Sum(Weighted{1, Overlap(bag, 1)}, Weighted{0.35, DotProducts(shares, 1)}),
			denseOf(n, func(i, j int) float64 { return overlaps[i][j] + 0.35*plain[i][j] }))
	}
}

func TestRowsOfSomeSentences(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 0))
	sentences, some := randomSentences(r, 20, 8), []int{2, 3, 7, 11, 12, 19}
	all := denseCosine(sentences)
	checkAgainst(t, "cosine", must(NewMatrix(t.Context(), 20, some, CosineRows(bagOf(sentences), some), 0, 1)), denseOf(20, func(i, j int) float64 {
		if slices.Contains(some, i) && slices.Contains(some, j) {
			return all[i][j]
		}
		return 0
	}), r)
}

func TestHITSFindsThePrincipalEigenvector(t *testing.T) {
	sentences := randomSentences(rand.New(rand.NewPCG(2, 0)), 40, 10)
	w, want := denseCosine(sentences), slices.Repeat([]float64{1}, 40)
	for range 1001 {
		want = w.times(want)
		scaleToOne(want)
	}
	if d := distanceL1(must(HITS(t.Context(), Cosine(bagOf(sentences), 1), 1e-9)), want); !(d < 1e-6) {
		t.Errorf("HITS is %g from the eigenvector", d)
	}
}

// Past one chunk the work is cut into lanes, which small graphs never reach.
func TestLargeGraphsAreRightAndTheSameAtAnyWorkerCount(t *testing.T) {
	const n = 3 * chunk
	r := rand.New(rand.NewPCG(3, 0))
	bag, vectors, all := bagOf(randomSentences(r, n, 6)), randomVectors(r, n, -0.5), All(n)
	for name, c := range map[string]struct {
		build     func(workers int) Operator
		rows      Rows
		tolerance float64
	}{
		"cosine":  {func(workers int) Operator { return Cosine(bag, workers) }, CosineRows(bag, all), 1e-9},
		"overlap": {func(workers int) Operator { return Overlap(bag, workers) }, OverlapRows(bag, all), 1e-9},
		"jaccard": {func(workers int) Operator { return must(Jaccard(t.Context(), bag, workers)) }, JaccardRows(bag, all), 1e-3},
		"vectors": {func(workers int) Operator { return SignedVectors(vectors, workers) }, SignedVectorRows(vectors, all), 1e-9},
	} {
		alone, shared := c.build(1), c.build(3)
		if !slices.Equal(must(PageRank(t.Context(), alone, 0.85, 1e-6)), must(PageRank(t.Context(), shared, 0.85, 1e-6))) {
			t.Errorf("%s: the ranks depend on the number of workers", name)
		}
		for node := range 5 {
			weights, later, got := make([]float64, n), slices.Repeat([]float64{1}, n), make([]float64, n)
			c.rows(node, weights)
			clear(later[:node])
			if shared.Apply(got, later); !(math.Abs(got[node]-total(weights)) <= c.tolerance*total(weights)) {
				t.Errorf("%s: node %d's edges sum to %g, want %g", name, node, got[node], total(weights))
			}
		}
	}
}

func TestATolerancePastFloat64StillEnds(t *testing.T) {
	for seed := range uint64(20) {
		bag := bagOf(randomSentences(rand.New(rand.NewPCG(seed, 5)), 8, 6))
		for _, w := range []Operator{Cosine(bag, 1), Overlap(bag, 1)} {
			if d := distanceL1(must(PageRank(t.Context(), w, 0.85, 1e-300)), must(PageRank(t.Context(), w, 0.85, 1e-9))); !(d < 1e-8) {
				t.Errorf("seed %d: the ranks moved by %g", seed, d)
			}
		}
	}
}

func TestPathRows(t *testing.T) {
	// 0 is above 1 and 2, 1 above 3, and both 2 and 3 above 4. 5 stands apart.
	parents := [][]int32{nil, {0}, {0}, {1}, {2, 3}, nil}
	rows := must(PathRows(t.Context(), [][]int32{{3, 5}, {2}, {4, 1}, {5}, nil}, parents, 1))
	weights := make([]float64, 5)
	rows(0, weights)
	// From 3 to 2 is three links by their ancestor; their common child is no way.
	if want := []float64{0, 1.0 / 4, 1.0 / 2, 1, 0}; distanceL1(weights, want) > 1e-6 {
		t.Errorf("got %v, want %v", weights, want)
	}
}

func TestComponents(t *testing.T) {
	m := Matrix{{{4, 1}}, {{6, 1}}, {{3, 1}}, nil, nil, {{6, 1}, {7, 1}}, nil, nil, nil}
	if got, want := m.Components(), []int{0, 1, 2, 2, 0, 1, 1, 1, 8}; !slices.Equal(got, want) {
		t.Errorf("components are %v, want %v", got, want)
	}
}

func TestAboveQuantileCutsWhereSortingDoes(t *testing.T) {
	r := rand.New(rand.NewPCG(6, 0))
	for name, weight := range map[string]func(i int) float64{
		"no edges":      func(int) float64 { return 0 },
		"all alike":     func(int) float64 { return 0.5 },
		"many ties":     func(int) float64 { return float64(r.IntN(6)) / 5 },
		"all different": func(int) float64 { return max(r.NormFloat64(), 0) },
		"a sample that misleads": func(i int) float64 {
			if i%sampleStep == 0 {
				return 2 + r.Float64()
			}
			return r.Float64()
		},
	} {
		for _, n := range []int{0, 1, 2, 9, 300} {
			w := denseOf(n, func(i, _ int) float64 { return float64(float32(weight(i))) })
			rows, sorted := func(i int, weights []float64) { copy(weights[i+1:], w[i][i+1:]) }, []float64{}
			for i := range w {
				sorted = append(sorted, w[i][i+1:]...)
			}
			sorted = slices.DeleteFunc(sorted, func(x float64) bool { return x == 0 })
			slices.Sort(sorted)
			for _, quarters := range []int{0, 3, 4} {
				want := make(Matrix, n)
				for i := range w {
					for j := i + 1; j < n; j++ {
						if w[i][j] > 0 && w[i][j] > sorted[quarters*(len(sorted)-1)/4] {
							want[i] = append(want[i], Edge{int32(j), float32(w[i][j])})
						}
					}
				}
				if got := must(AboveQuantile(t.Context(), n, All(n), rows, float64(quarters)/4, 2)); !slices.EqualFunc(got, want, slices.Equal) {
					t.Errorf("%s, %d nodes, above %d quarters: kept %d edges, want %d", name, n, quarters, got.edges(), want.edges())
				}
			}
		}
	}
}

// Ties go to the earlier sentence, so rounding must not settle them first.
func TestSentencesThatDifferInAnUnsharedWordTieExactly(t *testing.T) {
	for seed := range uint64(30) {
		sentences := randomSentences(rand.New(rand.NewPCG(seed, 7)), 40, 8)
		sentences[0], sentences[39] = append(slices.Clone(sentences[20]), 500), append(slices.Clone(sentences[20]), 501)
		bag := bagOf(sentences)
		for _, w := range []Operator{Overlap(bag, 1), must(jaccardSeries(t.Context(), bag, 1))} {
			if rank := must(PageRank(t.Context(), w, 0.85, 1e-6)); rank[0] != rank[39] {
				t.Errorf("seed %d: the twins rank %v and %v", seed, rank[0], rank[39])
			}
		}
	}
}

func TestCancellation(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	bag := bagOf(randomSentences(rand.New(rand.NewPCG(4, 0)), exactJaccard+1, 8))
	_, pageRankErr := PageRank(ctx, Cosine(bag, 1), 0.85, 1e-6)
	_, hitsErr := HITS(ctx, Cosine(bag, 1), 1e-6)
	_, jaccardErr := Jaccard(ctx, bag, 1)
	_, quantileErr := AboveQuantile(ctx, bag.Len(), All(9), JaccardRows(bag, All(9)), 0.75, 1)
	for i, err := range []error{pageRankErr, hitsErr, jaccardErr, quantileErr} {
		if !errors.Is(err, context.Canceled) {
			t.Errorf("call %d returned %v", i, err)
		}
	}
}
