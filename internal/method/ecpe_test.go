package method

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"github.com/chorus/chorus/internal/sentiment"
	"github.com/chorus/chorus/internal/text"
	"github.com/chorus/chorus/internal/topic"
)

func plainDot(a, b []float32) (sum float64) {
	for i := range a {
		sum += float64(a[i]) * float64(b[i])
	}
	return sum
}

// plainPsi works Ψ out pair by pair from the model's attributions.
func plainPsi(t *testing.T, corpus *text.Corpus, k int) [][]float64 {
	spans := sentiment.Spans(corpus)
	attributions, err := sentiment.Builtin().Attribute(t.Context(), corpus, spans, 1)
	if err != nil {
		t.Fatal(err)
	}
	means := make([][]float32, len(spans))
	for i, span := range spans {
		best := map[*text.Word]float32{}
		var causes []*text.Word
		for place, id := range corpus.TokensOf(span) {
			if word := corpus.Words[id]; attributions[i][place] > best[word] {
				if best[word] == 0 {
					causes = append(causes, word)
				}
				best[word] = attributions[i][place]
			}
		}
		slices.SortStableFunc(causes, func(a, b *text.Word) int { return cmp.Compare(best[b], best[a]) })
		for n, word := range causes {
			if n == k || best[word] <= best[causes[0]]/5 {
				causes = causes[:n]
				break
			}
		}
		vectors, dims, _ := sentiment.Builtin().Embed(causes)
		means[i] = make([]float32, dims)
		for place, x := range vectors {
			means[i][place%dims] += x / float32(len(causes))
		}
	}
	return square(len(spans), func(i, j int) float64 {
		if norms := math.Sqrt(plainDot(means[i], means[i]) * plainDot(means[j], means[j])); norms > 0 {
			return (1 + plainDot(means[i], means[j])/norms) / 2
		}
		return 0
	})
}

func TestECPEMatchesTheDenseMatrix(t *testing.T) {
	for seed := range uint64(10) {
		g := plainGroup(madeUpSentences(rand.New(rand.NewPCG(seed, 2)), 30))
		// One Input serves every case, as it does in a sweep.
		in, w := inputOf(t, Budget{}, g...), g.sets(plainOverlap)
		in.Sentiment = sentiment.Builtin()
		for _, c := range []struct {
			params         ECPEParams
			a, b           float64
			causes, topics int
		}{
			{ECPEParams{}, 0.1, 0.35, 3, 10},
			{ECPEParams{A: new(1.0), B: new(0.0), Causes: new(1)}, 1, 0, 1, 10},
			{ECPEParams{A: new(0.0), B: new(2.0), Topics: new(4)}, 0, 2, 3, 4},
			{ECPEParams{Causes: new(0), Topics: new(0)}, 0, 0, 3, 10},
		} {
			psi := plainPsi(t, in.Corpus, c.causes)
			shares, _ := topic.Shares(t.Context(), in.Bag(), c.topics, 1)
			want := plainPageRank(square(len(g), func(i, j int) float64 {
				return w[i][j] + c.a*psi[i][j] + c.b*plainDot(shares[i], shares[j])
			}))
			in.Params.ECPE = c.params
			got, best := runMethod(t, "ecpe-textrank", in).Scores, slices.Max(want)
			if !slices.EqualFunc(got, want, func(a, b float64) bool { return math.Abs(a-b/best) < 1e-5 }) {
				t.Errorf("seed %d, a = %g, b = %g:\n got %.5f\nwant %.5f, over %.5f", seed, c.a, c.b, got, want, best)
			}
		}
	}
}

// A countingModel notes the spans that it is asked to explain.
type countingModel struct {
	sentiment.Model
	asked [][]text.Span
}

func (m *countingModel) Attribute(ctx context.Context, corpus *text.Corpus, spans []text.Span, workers int) ([][]float32, error) {
	m.asked = append(m.asked, spans)
	return m.Model.Attribute(ctx, corpus, spans, workers)
}

func TestECPEExplainsOnceAndOnlyWhatTheModelReads(t *testing.T) {
	in, model := inputOf(t, Budget{}, "The lamp is lovely.", "Lampa jest bardzo ładna i jestem z niej zadowolona."), &countingModel{Model: sentiment.Builtin()}
	in.Sentiment = model
	for _, a := range []float64{0, 0.1, 0.5} {
		in.Params.ECPE.A = &a
		runMethod(t, "ecpe-textrank", in)
	}
	if want := []text.Span{in.Corpus.Sentences[0].Span, {}}; len(model.asked) != 1 || !slices.Equal(model.asked[0], want) {
		t.Errorf("the model was asked for %v, want only %v", model.asked, want)
	}
}

func BenchmarkECPE(b *testing.B) {
	m, _ := Find("ecpe-textrank")
	for _, n := range []int{10_000, 100_000} {
		corpus, err := text.NewAnalyzer().Analyze(b.Context(), madeUpSentences(rand.New(rand.NewPCG(1, 2)), n), 1)
		if err != nil {
			b.Fatal(err)
		}
		b.Run(strconv.Itoa(n), func(b *testing.B) {
			for b.Loop() {
				if _, err := m.Run(b.Context(), &Input{Corpus: corpus, Sentiment: sentiment.Builtin(), Workers: 1}); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
