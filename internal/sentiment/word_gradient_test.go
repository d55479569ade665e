package sentiment

import (
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/chorus/chorus/internal/text"
)

// plainLogit is the network's equations in float64, on embeddings laid end to end.
func plainLogit(w *weights, x []float64, output int) float64 {
	var state [lanes]float64
	var sum float64
	for e := range slices.Chunk(x, dims) {
		feature := func(i int) float64 {
			f := float64(w.Offset[i])
			for d, value := range e {
				f += float64(w.Project[d][i]) * value
			}
			return f
		}
		sum += feature(voteAt + output)
		for j := range state {
			sum += float64(w.Read[j][output]) * feature(queryAt+j) * state[j]
			state[j] = max(0, float64(w.Decay[j])*state[j]+feature(keyAt+j))
		}
	}
	return float64(w.Bias[output]) + sum/math.Sqrt(float64(len(x)/dims+4))
}

func embeddingsOf(network *WordNetwork, corpus *text.Corpus, span text.Span) (x []float64) {
	for _, word := range corpus.TokensOf(span) {
		vector, _, _ := network.Embed(corpus.Words[word : word+1])
		for _, value := range vector {
			x = append(x, float64(value))
		}
	}
	return x
}

func scaled(x []float64, by float64) []float64 {
	y := slices.Clone(x)
	for i := range y {
		y[i] *= by
	}
	return y
}

func near(got float32, want float64) bool {
	return math.Abs(float64(got)-want) <= 1e-4*(1+math.Abs(want))
}

// TestAttributionsAreTheIntegral sums finite differences along the path, as the definition does.
func TestAttributionsAreTheIntegral(t *testing.T) {
	network := trained(t)
	corpus, w := manySamples(t, 1), &network.weights
	attributions, _ := network.Attribute(t.Context(), corpus, Spans(corpus), 1)
	for i, span := range Spans(corpus) {
		x := embeddingsOf(network, corpus, span)
		logit := plainLogit(w, x, sideLogit)
		side := math.Copysign(1, logit)
		var total float32
		for token, got := range attributions[i] {
			const steps, nudge = 10, 1e-7
			var want float64
			for step := range steps {
				point := scaled(x, (float64(step)+0.5)/steps)
				before := plainLogit(w, point, sideLogit)
				for d := token * dims; d < (token+1)*dims; d++ {
					point[d] += nudge * x[d]
				}
				want += side * (plainLogit(w, point, sideLogit) - before) / nudge / steps
			}
			if total += got; !near(got, want) {
				t.Errorf("%q, token %d: got %g, want %g", corpus.Quote(i), token, got, want)
			}
		}
		if want := side * (logit - plainLogit(w, scaled(x, 0), sideLogit)); !near(total, want) {
			t.Errorf("%q: attributions sum to %g, and F(x) - F(0) is %g", corpus.Quote(i), total, want)
		}
	}
}

// Under GOEXPERIMENT=simd this compares two routines, and otherwise one with itself.
func TestEveryBuildGivesTheSameBits(t *testing.T) {
	network := trained(t)
	corpus, w := manySamples(t, 1), &network.weights
	table := network.featuresOf(corpus.Words, 1)
	for i, span := range Spans(corpus) {
		tokens := corpus.TokensOf(span)
		fast := pass{before: make([]state, len(tokens))}
		w.forward(table, tokens, &fast)
		plain := pass{before: make([]state, len(tokens)), scale: fast.scale}
		if w.plainScan(table, tokens, &plain); !reflect.DeepEqual(fast, plain) {
			t.Errorf("%q: got %v, want %v", corpus.Quote(i), fast.logits, plain.logits)
		}

		fastSlopes, plainSlopes := make([]features, len(table)), make([]features, len(table))
		var fastDecay, plainDecay state
		w.unscan(table, tokens, &fast, &fast.pooled, &fast.logits, fastSlopes, &fastDecay)
		w.plainUnscan(table, tokens, &fast, &fast.pooled, &fast.logits, plainSlopes, &plainDecay)
		if !slices.Equal(fastSlopes, plainSlopes) || fastDecay != plainDecay {
			t.Errorf("%q: the slopes differ", corpus.Quote(i))
		}
	}
	for _, f := range table {
		fast, plain := w.Offset, w.Offset
		fast.add(0.3, f)
		if plain.plainAdd(0.3, f); fast != plain || fast.dot(f) != plain.plainDot(f) {
			t.Errorf("sums of %v differ", f)
		}
	}
}

func TestScoreFollowsTheEquations(t *testing.T) {
	network := trained(t)
	corpus, w := manySamples(t, 1), &network.weights
	readings, _ := network.Score(t.Context(), corpus, Spans(corpus), 1)
	for i, span := range Spans(corpus) {
		x := embeddingsOf(network, corpus, span)
		if want := math.Tanh(plainLogit(w, x, sideLogit)/2) / (1 + math.Exp(-plainLogit(w, x, opinionLogit))); !near(readings[i].Score, want) {
			t.Errorf("%q: got %g, want %g", corpus.Quote(i), readings[i].Score, want)
		}
	}
}

// TestGradientsMatchFiniteDifferences nudges every weight and every embedding of a sentence.
func TestGradientsMatchFiniteDifferences(t *testing.T) {
	corpus, random := corpusOf(t, "I bought it in 2003 the lamp is not good."), rand.New(rand.NewPCG(3, 4))
	network, span := trained(t), corpus.Sentences[0].Span
	x, tokens := embeddingsOf(network, corpus, span), corpus.TokensOf(span)
	var slope logits
	for o := range slope {
		slope[o] = float32(random.NormFloat64())
	}
	l := newLearner(corpus, network)
	w := l.weights
	objective := func() (sum float64) {
		for o, s := range slope {
			sum += float64(s) * plainLogit(&w, x, o)
		}
		return sum
	}

	var rows []int32
	for _, word := range tokens {
		rows = append(rows, l.row(word))
	}
	p := pass{before: make([]state, len(rows))}
	w.forward(l.table, rows, &p)
	w.backward(l.table, rows, &p, &slope, l.slopes, &l.gradient)
	for row, word := range l.words[1:] {
		e := l.vocabulary.words[word].sum()
		for d, got := range w.unproject(&e, &l.slopes[row+1], &l.gradient) {
			const nudge = 1e-7
			before, saved := objective(), slices.Clone(x)
			for place, token := range tokens {
				if token == word {
					x[place*dims+d] += nudge
				}
			}
			if want := (objective() - before) / nudge; !near(got, want) {
				t.Errorf("%q, axis %d: got %g, want %g", corpus.Words[word].Text, d, got, want)
			}
			x = saved
		}
	}

	before := objective()
	for v, vector := range w.vectors() {
		for i, saved := range vector {
			vector[i] += 2e-6
			want := (objective() - before) / float64(vector[i]-saved)
			if vector[i] = saved; !near(l.gradient.vectors()[v][i], want) {
				t.Errorf("weight %d of vector %d: got %g, want %g", i, v, l.gradient.vectors()[v][i], want)
			}
		}
	}
}
