package method

import (
	"maps"
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/chorus/chorus/internal/clean"
)

func TestTheGETSPapersExample(t *testing.T) {
	for _, name := range []string{"degree", "gets"} {
		in := inputOf(t, Budget{Sentences: 1},
			"The cat is on the roof.", "The dog is in the garden.", "The cat, from the roof, watches the dog.", "The dog is unaware of the cat.")
		if result := runMethod(t, name, in); result.Chosen[0] != 2 {
			t.Errorf("%s scored %v, want the third sentence first", name, result.Scores)
		}
	}
}

// A plainGroup is made-up sentences, on which the papers' equations are worked
// with strings, maps and dense matrices.
type plainGroup []string

func (g plainGroup) words(i int) []string {
	return slices.DeleteFunc(strings.Fields(g[i]), func(word string) bool { return !slices.Contains(madeUpWords, word) })
}

func isMadeUpNoun(word string) bool { return slices.Contains(madeUpWords[:10], word) }

func square(n int, weight func(i, j int) float64) [][]float64 {
	w := make([][]float64, n)
	for i := range w {
		w[i] = make([]float64, n)
		for j := range w {
			if i != j {
				w[i][j] = weight(i, j)
			}
		}
	}
	return w
}

func (g plainGroup) sets(weight func(k, a, b float64) float64) [][]float64 {
	set := func(i int) []string { return slices.Compact(slices.Sorted(slices.Values(g.words(i)))) }
	return square(len(g), func(i, j int) float64 {
		shared := slices.DeleteFunc(set(i), func(word string) bool { return !slices.Contains(set(j), word) })
		return weight(float64(len(shared)), float64(len(set(i))), float64(len(set(j))))
	})
}

func plainOverlap(k, a, b float64) float64 { return k / max(math.Log(a)+math.Log(b), math.Ln2) }
func plainJaccard(k, a, b float64) float64 { return k / (a + b - k) }

func plainSum(values []float64) (sum float64) {
	for _, x := range values {
		sum += x
	}
	return sum
}

func plainDegree(w [][]float64) (degree []float64) {
	for _, row := range w {
		degree = append(degree, plainSum(row))
	}
	return degree
}

// plainWalk is GETS's Eq. 6.
func plainWalk(w [][]float64, rank []float64, damping float64) []float64 {
	next, degree := slices.Repeat([]float64{1 - damping}, len(w)), plainDegree(w)
	for i := range w {
		for j := range w {
			if w[i][j] > 0 {
				next[i] += damping * w[i][j] / degree[j] * rank[j]
			}
		}
	}
	return next
}

func plainPageRank(w [][]float64) []float64 {
	rank := make([]float64, len(w))
	for range 200 {
		rank = plainWalk(w, rank, 0.85)
	}
	return rank
}

func plainHITS(w [][]float64) []float64 {
	x := plainDegree(w)
	for range 200 {
		x = plainDegree(square(len(w), func(i, j int) float64 { return w[i][j] * x[j] / slices.Max(x) }))
	}
	return x
}

func (g plainGroup) keywords() map[string]bool {
	degree, frequency, scores := map[string]float64{}, map[string]float64{}, map[string]float64{}
	phrases := strings.Split(strings.NewReplacer("The", "|", " of", "|", "is it.", "|").Replace(strings.Join(g, "")), "|")
	for _, phrase := range phrases {
		for word := range strings.FieldsSeq(phrase) {
			degree[word] += float64(len(strings.Fields(phrase)))
			frequency[word]++
		}
	}
	for _, phrase := range phrases {
		score := 0.0
		for word := range strings.FieldsSeq(phrase) {
			score -= degree[word] / frequency[word]
		}
		scores[strings.TrimSpace(phrase)] = score
	}
	keywords, cutoff := map[string]bool{}, slices.Sorted(maps.Values(scores))[len(degree)/3-1]
	for phrase, score := range scores {
		for word := range strings.FieldsSeq(phrase) {
			keywords[word] = keywords[word] || score <= cutoff
		}
	}
	return keywords
}

func (g plainGroup) gets() []float64 {
	keywords, typeScore := g.keywords(), map[string]float64{}
	for _, is := range []func(string) bool{isMadeUpNoun, func(word string) bool { return keywords[word] }} {
		var uses []string
		for i := range g {
			uses = append(uses, slices.DeleteFunc(g.words(i), func(word string) bool { return !is(word) })...)
		}
		for _, word := range uses {
			typeScore[word] += 1 / float64(len(uses))
		}
	}
	w, rank := g.sets(plainJaccard), slices.Repeat([]float64{1}, len(g))
	for moved := 1.0; moved >= 1e-5; {
		walk, above, below := plainWalk(w, rank, 0.8), map[string]float64{}, map[string]float64{}
		for i := range g {
			for _, word := range g.words(i) {
				above[word] += walk[i] / float64(len(g.words(i)))
				below[word] += 1 / float64(len(g.words(i)))
			}
		}
		moved = 0
		for i := range g {
			next := 0.6 * walk[i]
			for _, word := range g.words(i) {
				next += 0.4 * (above[word]/below[word] + typeScore[word]) / float64(len(g.words(i)))
			}
			moved, rank[i] = moved+(next-rank[i])*(next-rank[i]), next
		}
	}
	return rank
}

func (g plainGroup) getsCluster() []float64 {
	w := g.sets(plainJaccard)
	var weights []float64
	for i, row := range w {
		weights = append(weights, slices.DeleteFunc(slices.Clone(row[:i]), func(x float64) bool { return x == 0 })...)
	}
	slices.Sort(weights)
	// Whatever lies between two neighbours cuts the same edges as the lower.
	rank, beta := g.gets(), weights[3*(len(weights)-1)/4]
	for i, row := range w {
		rank[i] += plainSum(slices.DeleteFunc(row, func(x float64) bool { return x <= beta }))
	}
	return rank
}

func (g plainGroup) wordGraph() (scores []float64) {
	w, paths := square(10, func(int, int) float64 { return 0 }), make([][]int, len(g))
	for i := range g {
		for _, word := range slices.DeleteFunc(g.words(i), func(word string) bool { return !isMadeUpNoun(word) }) {
			paths[i] = append(paths[i], slices.Index(madeUpWords, word))
		}
		for k := 1; k < len(paths[i]); k++ {
			if a, b := paths[i][k-1], paths[i][k]; a != b {
				w[a][b]++
				w[b][a]++
			}
		}
	}
	weight := plainPageRank(w)
	for i, path := range paths {
		scores = append(scores, 0)
		for _, noun := range path {
			scores[i] += weight[noun] / float64(len(path))
		}
	}
	return scores
}

// shortestPath tries every set of four sentences with both ends.
func (g plainGroup) shortestPath() (scores []float64) {
	w, cheapest := g.sets(plainOverlap), math.Inf(1)
	for set := uint(1<<(len(g)-1) | 1); set < 1<<len(g); set += 2 {
		cost, previous, onPath := 0.0, 0, make([]float64, len(g))
		for j := range g {
			if set>>j&1 == 1 {
				cost += float64((j-previous)*(j-previous)) / (w[previous][j] + 0.01)
				previous, onPath[j] = j, 1
			}
		}
		if bits.OnesCount(set) == 4 && cost < cheapest {
			cheapest, scores = cost, onPath
		}
	}
	return scores
}

func TestMethodsMatchTheirEquations(t *testing.T) {
	for seed := range uint64(15) {
		g := plainGroup(madeUpSentences(rand.New(rand.NewPCG(seed, 1)), 12))
		for _, c := range []struct {
			method, similarity string
			threshold          float64
			want               []float64
		}{
			{"textrank", "", 0, plainPageRank(g.sets(plainOverlap))},
			{"lexrank", Jaccard, 0.2, plainPageRank(g.sets(func(k, a, b float64) float64 { return math.Ceil(plainJaccard(k, a, b) - 0.2) }))},
			{"hits", Overlap, 0, plainHITS(g.sets(plainOverlap))},
			{"degree", Jaccard, 0, plainDegree(g.sets(plainJaccard))},
			{"gets", "", 0, g.gets()},
			{"gets-cluster", "", 0, g.getsCluster()},
			{"word-graph", "", 0, g.wordGraph()},
			{"shortest-path", "", 0, g.shortestPath()},
		} {
			in := inputOf(t, Budget{Sentences: 4}, g...)
			in.Similarity, in.Params = c.similarity, Params{Threshold: c.threshold, Terms: clean.Words}
			got, best := runMethod(t, c.method, in).Scores, slices.Max(c.want)
			if !slices.EqualFunc(got, c.want, func(a, b float64) bool { return math.Abs(a-b/best) < 1e-5 }) {
				t.Errorf("%s, seed %d:\n got %.5f\nwant %.5f, over %.5f", c.method, seed, got, c.want, best)
			}
		}
	}
}

// plainPathCost is the cost of the cheapest path of so many stops, with no step past reach.
func plainPathCost(w [][]float64, stops, reach int) float64 {
	cost := slices.Repeat([]float64{math.Inf(1)}, len(w))
	cost[0] = 0
	for range stops - 1 {
		next := slices.Repeat([]float64{math.Inf(1)}, len(w))
		for j := range w {
			for i := max(0, j-reach); i < j; i++ {
				next[j] = min(next[j], cost[i]+float64((j-i)*(j-i))/(w[i][j]+0.01))
			}
		}
		cost = next
	}
	return cost[len(w)-1]
}

func TestTheCheapestPathIsFoundAtEveryLength(t *testing.T) {
	const n = 40
	r := rand.New(rand.NewPCG(1, 3))
	for stops := 2; stops <= n; stops++ {
		w := square(n, func(int, int) float64 { return max(r.NormFloat64(), 0) })
		path := cheapestPath(t.Context(), func(i int, weights []float64) { copy(weights[i+1:], w[i][i+1:]) }, n, stops)
		cost := 0.0
		for s, j := range path[1:] {
			cost += float64((j-path[s])*(j-path[s])) / (w[path[s]][j] + 0.01)
		}
		if want := plainPathCost(w, stops, 8*n/(stops-1)); len(path) != stops || path[0] != 0 || cost != want {
			t.Errorf("%d stops: %v costs %g, want %g", stops, path, cost, want)
		}
	}
}

func TestClustersShareTheSummaryEqually(t *testing.T) {
	texts := []string{
		"The lamp is here.", "The box is there.",
		"The cord is thin.", "The cord is soft.",
		"The screen is bright.", "The screen is cheap.", "The screen is fast.",
	}
	clusterOf := []int{2, 2, 1, 1, 0, 0, 0}
	for sentences, want := range map[int][]int{1: {0}, 3: {0, 1, 2}, 5: {0, 0, 1, 1, 2}, 7: {0, 0, 0, 1, 1, 2, 2}} {
		in := inputOf(t, Budget{Sentences: sentences}, texts...)
		in.Params.Beta = new(0.1)
		got := runMethod(t, "gets-cluster", in).Chosen
		for i, sentence := range got {
			got[i] = clusterOf[sentence]
		}
		if slices.Sort(got); !slices.Equal(got, want) {
			t.Errorf("%d sentences came from clusters %v, want %v", sentences, got, want)
		}
	}
}
