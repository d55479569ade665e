package graph

import (
	"math"
	"math/rand/v2"
	"strconv"
	"testing"

	"github.com/chorus/chorus/internal/text"
	"github.com/chorus/chorus/internal/wordbag"
)

// The plain dense forms of everything in this package, straight from the equations.

type dense [][]float64

func denseOf(n int, weight func(i, j int) float64) dense {
	w := make(dense, n)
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

func (w dense) times(v []float64) []float64 {
	product := make([]float64, len(v))
	for i := range w {
		for j, x := range v {
			product[i] += w[i][j] * x
		}
	}
	return product
}

func (w dense) pageRank(damping float64) []float64 {
	n := float64(len(w))
	x, degree := make([]float64, len(w)), make([]float64, len(w))
	for i := range w {
		x[i], degree[i] = 1/n, total(w[i])
	}
	for range 300 {
		next := make([]float64, len(w))
		for i := range w {
			next[i] = (1 - damping) / n
			for j := range w {
				if degree[j] == 0 {
					next[i] += damping * x[j] / n
				} else {
					next[i] += damping * x[j] * w[j][i] / degree[j]
				}
			}
		}
		x = next
	}
	return x
}

func counted(sentence []int32) map[int32]float64 {
	counts := map[int32]float64{}
	for _, word := range sentence {
		counts[word]++
	}
	return counts
}

func denseSets(sentences [][]int32, weight func(k, a, b float64) float64) dense {
	return denseOf(len(sentences), func(i, j int) float64 {
		a, b, shared := counted(sentences[i]), counted(sentences[j]), 0.0
		for word := range a {
			shared += min(b[word], 1)
		}
		if shared == 0 {
			return 0
		}
		return weight(shared, float64(len(a)), float64(len(b)))
	})
}

func denseCosine(sentences [][]int32) dense {
	uses := map[int32]float64{}
	for _, sentence := range sentences {
		for word := range counted(sentence) {
			uses[word]++
		}
	}
	product := func(i, j int) (sum float64) {
		other := counted(sentences[j])
		for word, count := range counted(sentences[i]) {
			sum += count * other[word] * math.Pow(1+math.Log(float64(1+len(sentences))/(1+uses[word])), 2)
		}
		return sum
	}
	return denseOf(len(sentences), func(i, j int) float64 {
		if product(i, j) == 0 {
			return 0
		}
		return product(i, j) / math.Sqrt(product(i, i)*product(j, j))
	})
}

// randomSentences has words that follow Zipf's law, and copies, and empty sentences.
func randomSentences(r *rand.Rand, n, longest int) [][]int32 {
	words := rand.NewZipf(r, 1.1, 4, uint64(1+r.IntN(5*n)))
	sentences := make([][]int32, n)
	for i := range sentences {
		if i > 0 && r.IntN(8) == 0 {
			sentences[i] = sentences[r.IntN(i)]
			continue
		}
		for range r.IntN(longest + 1) {
			sentences[i] = append(sentences[i], int32(words.Uint64()))
		}
	}
	return sentences
}

func bagOf(sentences [][]int32) *wordbag.Bag {
	corpus := &text.Corpus{}
	for _, sentence := range sentences {
		from := int32(len(corpus.Tokens))
		corpus.Tokens = append(corpus.Tokens, sentence...)
		corpus.Sentences = append(corpus.Sentences, text.Sentence{From: from, To: int32(len(corpus.Tokens))})
		for _, word := range sentence {
			for int(word) >= len(corpus.Words) {
				corpus.Words = append(corpus.Words, &text.Word{Stem: strconv.Itoa(len(corpus.Words))})
			}
		}
	}
	return wordbag.New(corpus, wordbag.Stems)
}

func randomVectors(r *rand.Rand, n int, lowest float32) [][]float32 {
	rows := make([][]float32, n)
	for i := range rows {
		if r.IntN(6) > 0 {
			rows[i] = []float32{lowest + r.Float32(), lowest + r.Float32(), lowest + r.Float32()}
		}
	}
	return rows
}

func denseVectors(rows [][]float32, weight func(dot, norms float64) float64) dense {
	return denseOf(len(rows), func(i, j int) float64 {
		var ab, aa, bb float64
		for k := range min(len(rows[i]), len(rows[j])) {
			a, b := float64(rows[i][k]), float64(rows[j][k])
			ab, aa, bb = ab+a*b, aa+a*a, bb+b*b
		}
		if aa*bb == 0 {
			return 0
		}
		return weight(ab, math.Sqrt(aa*bb))
	})
}

func distanceL1(a, b []float64) (sum float64) {
	for i := range a {
		sum += math.Abs(a[i] - b[i])
	}
	return sum
}

// must fails by panic, so that it can wrap a call.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// checkAgainst compares an operator's product and PageRank with the dense ones.
func checkAgainst(t *testing.T, name string, w Operator, want dense, r *rand.Rand) {
	t.Helper()
	v, got := make([]float64, len(want)), make([]float64, len(want))
	for i := range v {
		v[i] = r.NormFloat64()
	}
	w.Apply(got, v)
	for i, x := range want.times(v) {
		if alone := total(want[i]) == 0; !(math.Abs(got[i]-x) <= 1e-6) || alone && got[i] != 0 {
			t.Fatalf("%s: entry %d of W·v is %g, want %g", name, i, got[i], x)
		}
	}
	if d := distanceL1(must(PageRank(t.Context(), w, 0.85, 1e-6)), want.pageRank(0.85)); !(d <= 1e-6) {
		t.Fatalf("%s: PageRank is %g from the dense one", name, d)
	}
}
