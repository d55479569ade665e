package model

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/chorus/chorus/internal/text"
)

// tiny returns an untrained model of a few words, which works in float32 unless rounded is set.
func tiny(rounded bool) *Model {
	var keys []string
	for word := range strings.FieldsSeq("the lamp lid is not good bad but very") {
		keys = append(keys, WordStart+word)
	}
	random, meanings := rand.New(rand.NewPCG(7, 8)), make([]Meaning, int(Reserved)+len(keys))
	for piece := Reserved; int(piece) < len(meanings); piece++ {
		for i := range MeaningSize {
			meanings[piece][i] = float32(random.NormFloat64())
		}
	}
	m := Untrained([]text.Language{text.English}, NewVocabulary(keys), meanings)
	if !rounded {
		m.network = newNetwork(m.network.all)
		m.readyToAttribute.Do(func() {
			for _, layer := range m.network.layers() {
				layer.Transpose(false)
			}
		})
	}
	return m
}

func corpusOf(t testing.TB, texts ...string) *text.Corpus {
	t.Helper()
	corpus, err := text.NewAnalyzer().Analyze(t.Context(), texts, 1)
	if err != nil {
		t.Fatal(err)
	}
	return corpus
}

func spansOf(corpus *text.Corpus) (spans []text.Span) {
	for _, sentence := range corpus.Sentences {
		spans = append(spans, sentence.Span)
	}
	return spans
}

func readAll(m *Model, corpus *text.Corpus, sentences, terms []text.Span) (ofSentences, ofTerms []Logits) {
	m.Read(m.Spell(corpus), sentences, terms,
		func(_ int, logits *Logits) { ofSentences = append(ofSentences, *logits) }, func(_ int, logits *Logits) { ofTerms = append(ofTerms, *logits) })
	return ofSentences, ofTerms
}

// denseLogits is the equations of network.go in float64, for one sentence and a span of it.
func denseLogits(m *Model, h *head, pieces []int32, from, to int) []float64 {
	n, count := m.network, len(pieces)
	apply := func(weights, bias []float32, x []float64, floor float64) (y []float64) {
		for c, b := range bias {
			sum := float64(b)
			for r := range x {
				sum += x[r] * float64(weights[r*len(bias)+c])
			}
			y = append(y, max(sum, floor))
		}
		return y
	}
	// A scan enters the sentence from a boundary, where it holds edge.
	scan := func(keep, add [][]float64, edge []float32) [][]float64 {
		out := make([][]float64, count)
		for t := range out {
			out[t] = make([]float64, len(edge))
		}
		for lane := range edge {
			state := float64(edge[lane])
			for step := range count {
				t := map[bool]int{true: step, false: count - 1 - step}[lane < len(edge)/2]
				state = keep[t][lane]*state + add[t][lane]
				out[t][lane] = state
			}
		}
		return out
	}
	none := math.Inf(-1)
	keep, add, local := make([][]float64, count), make([][]float64, count), make([][]float64, count)
	for t, piece := range pieces {
		input, x := make([]float32, embeddingSize), []float64{}
		m.table.embed(input, piece, new(m.table.tone(piece)))
		for _, value := range input {
			x = append(x, float64(value))
		}
		raw := apply(n.feature.Weights.Data, n.feature.Bias, append(x, apply(n.hidden.Weights.Data, n.hidden.Bias, x, 0)...), none)
		for lane := range nearSize {
			gate := (1 + raw[lane]/math.Hypot(1, raw[lane])) / 2
			keep[t], add[t] = append(keep[t], gate), append(add[t], (1-gate)*raw[addAt+lane]/math.Hypot(1, raw[addAt+lane]))
		}
		local[t] = raw[localAt:]
	}
	for t, near := range scan(keep, add, make([]float32, nearSize)) {
		for lane, mixed := range apply(n.mix.Weights.Data, make([]float32, localSize), near, none) {
			local[t][lane] = max(0, local[t][lane]+mixed)
		}
		gates := apply(n.gates.Weights.Data, n.gates.Bias, local[t], none)
		for lane := range farSize {
			gates[lane] = max(0, min(1, gates[lane]))
		}
		keep[t], add[t] = gates[:farSize], gates[farSize:]
	}
	far, pooled := scan(keep, add, n.gates.Bias[farSize:]), make([]float64, localSize+farSize)
	for t := from; t < to; t++ {
		for i, x := range slices.Concat(local[t], far[t]) {
			pooled[i] += 2 * x / float64(to-from+1)
		}
	}
	pooled = slices.Concat(pooled, far[count-1][:farSize/2], far[0][farSize/2:])
	return apply(h.output.Weights.Data, h.output.Bias, apply(h.hidden.Weights.Data, h.hidden.Bias, pooled, 0), none)
}

func TestReadFollowsTheEquations(t *testing.T) {
	corpus := corpusOf(t, "The lid is bad.", "The lamp is good but the lid is not very good.")
	for rounded, tolerance := range map[bool]float64{false: 1e-4, true: 0.15} {
		m, second := tiny(rounded), corpus.Sentences[1].Span
		pieces, _ := m.Spell(corpus).Append(nil, nil, second)
		sentences, terms := readAll(m, corpus, spansOf(corpus), []text.Span{{From: second.From + 5, To: second.From + 7}})
		want := slices.Concat(denseLogits(m, &m.network.sentence, pieces, 0, len(pieces)), denseLogits(m, &m.network.term, pieces, 5, 7))
		for i, got := range slices.Concat(sentences[1][:], terms[0][:]) {
			if math.Abs(float64(got)-want[i]) > tolerance {
				t.Errorf("rounded %v, logit %d: got %g, want %g", rounded, i, got, want[i])
			}
		}
	}
}

func TestASentenceReadsTheSameInAnyBatch(t *testing.T) {
	m, corpus := tiny(true), corpusOf(t, slices.Repeat([]string{"The lid is bad.", "Not very good but the lamp is.", "Zxqv."}, 40)...)
	together, _ := readAll(m, corpus, spansOf(corpus), nil)
	for i, span := range spansOf(corpus) {
		if alone, _ := readAll(m, corpus, []text.Span{span}, nil); alone[0] != together[i] {
			t.Fatalf("sentence %d: %v alone, and %v among others", i, alone[0], together[i])
		}
	}
}

func TestASmallCacheChangesNoResult(t *testing.T) {
	corpus := corpusOf(t, "The lamp is good but the lid is not very good.", "The lid is bad.")
	want, _ := readAll(tiny(true), corpus, spansOf(corpus), nil)
	defer mostCached.Store(0)
	RememberAtMost(2)
	m := tiny(true)
	if got, _ := readAll(m, corpus, spansOf(corpus), nil); !slices.Equal(got, want) || len(m.described.kept) != 2 {
		t.Errorf("got %v with %d pieces kept, want %v", got, len(m.described.kept), want)
	}
}

func TestGradientMatchesFiniteDifferences(t *testing.T) {
	m, corpus := tiny(false), corpusOf(t, "The lamp is good but the lid is not very good.")
	pieces, _ := m.Spell(corpus).Append(nil, nil, corpus.Sentences[0].Span)
	l, lessons := NewLearner(m), []Lesson{{Pieces: pieces, Sides: Sides{1}, Weight: 1, Terms: []Term{{Range{5, 7}, Sides{0, 0, 1}, 1, -1}}}}
	l.Rate = 1
	for _, layer := range l.network.layers() {
		layer.Transpose(false)
	}
	l.forward(lessons)
	l.backward(lessons)
	entropy := func(logits []float64, side int) float64 {
		return math.Log(math.Exp(logits[0])+math.Exp(logits[1])+math.Exp(logits[2])) - logits[side]
	}
	loss := func() float64 {
		return entropy(denseLogits(m, &m.network.sentence, pieces, 0, len(pieces)), Negative) + entropy(denseLogits(m, &m.network.term, pieces, 5, 7), Positive)
	}
	random := rand.New(rand.NewPCG(9, 10))
	for index, layer := range m.network.layers() {
		for range 12 {
			at := random.IntN(len(layer.Weights.Data))
			weight, before := layer.Weights.Data[at], loss()
			layer.Weights.Data[at] += 1e-5
			want := (loss() - before) / float64(layer.Weights.Data[at]-weight)
			layer.Weights.Data[at] = weight
			if got := l.gradient.layers()[index].Weights.Data[at]; math.Abs(float64(got)-want) > 1e-3*(1+math.Abs(want)) {
				t.Errorf("layer %d, weight %d: got %g, want %g", index, at, got, want)
			}
		}
	}
}

// Completeness is the axiom that the attributions sum to F(x) - F(baseline).
func TestAttributionsAreComplete(t *testing.T) {
	m, corpus := tiny(false), corpusOf(t, "The lamp is not very good.", "ξ ξ ξ ξ ξ ξ")
	m.described.keep([]int32{Unknown}, make([]features, 1)) // so that the second text is the baseline
	logits, _ := readAll(m, corpus, spansOf(corpus), nil)
	attributions := [][]float32{make([]float32, 6)}
	m.Attribute(m.Spell(corpus), spansOf(corpus)[:1], 2000, attributions)
	var total float32
	for _, part := range attributions[0] {
		total += part
	}
	want := math.Copysign(1, float64(logits[0].logOdds())) * float64(logits[0].logOdds()-logits[1].logOdds())
	if math.Abs(float64(total)-want) > 2e-3 {
		t.Errorf("they sum to %g, want %g", total, want)
	}
}

func BenchmarkRead(b *testing.B) {
	m, corpus := tiny(true), corpusOf(b, slices.Repeat([]string{"The lamp is very good but the lid is not very good but the lid is."}, 1000)...)
	spelling, spans := m.Spell(corpus), spansOf(corpus)
	for b.Loop() {
		m.Read(spelling, spans, nil, func(int, *Logits) {}, nil)
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*len(corpus.Tokens)), "ns/token")
}
