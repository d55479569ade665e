package sentiment

import (
	"context"
	"slices"
	"sync/atomic"

	"github.com/chorus/chorus/internal/opinion"
	"github.com/chorus/chorus/internal/parallel"
	"github.com/chorus/chorus/internal/text"
)

const (
	spansPerChunk = 1024
	wordsPerChunk = 2048
)

// A WordNetwork is a small recurrent Model over word embeddings. It needs few
// examples to learn a language from nothing, and judges a term by its clause.
type WordNetwork struct {
	languages []text.Language
	// band is the size of score below which a span is neutral.
	band    float32
	weights weights
	words   wordTable
	// projected keeps the features of each word met so far, by its slot in words.
	projected []atomic.Pointer[features]
}

func newWordNetwork(languages []text.Language, band float32, w *weights, words wordTable) *WordNetwork {
	return &WordNetwork{languages: languages, band: band, weights: *w, words: words, projected: make([]atomic.Pointer[features], words.size())}
}

// Reads reports whether the network was trained on a language.
func (n *WordNetwork) Reads(language text.Language) bool {
	return slices.Contains(n.languages, language) || slices.Contains(n.languages, storedLanguage(language))
}

// Languages returns those that the network reads.
func (n *WordNetwork) Languages() []text.Language { return slices.Clone(n.languages) }

// Score implements Model.
func (n *WordNetwork) Score(ctx context.Context, corpus *text.Corpus, spans []text.Span, workers int) ([]Reading, error) {
	table, readings := n.featuresOf(corpus.Words, workers), make([]Reading, len(spans))
	parallel.Chunks(len(spans), spansPerChunk, workers, func(_, from, to int) {
		if ctx.Err() != nil {
			return
		}
		var p pass
		for i := from; i < to; i++ {
			n.weights.forward(table, corpus.TokensOf(spans[i]), &p)
			readings[i] = n.reading(&p.logits)
		}
	})
	return readings, ctx.Err()
}

func (n *WordNetwork) reading(l *logits) Reading {
	reading := Reading{Score: l.score()}
	reading.Polarity = polarityOf(reading.Score, n.band)
	reading.Emotion = surestEmotion(l[emotionLogits:], reading.Polarity)
	return reading
}

func polarityOf(score, band float32) opinion.Polarity {
	switch {
	case score > band:
		return opinion.Positive
	case score < -band:
		return opinion.Negative
	}
	return opinion.Neutral
}

// Attribute implements Model, with F the log-odds of the likelier side.
//
// Scaling the embeddings by α scales every state by α, so F is a quadratic in
// α and its gradient is linear. One step, at α = ½, gives the integral exactly.
func (n *WordNetwork) Attribute(ctx context.Context, corpus *text.Corpus, spans []text.Span, workers int) ([][]float32, error) {
	w, table := &n.weights, n.featuresOf(corpus.Words, workers)
	halfway := make([]features, len(table))
	for word, f := range table {
		for i := range f {
			halfway[word][i] = (f[i] + w.Offset[i]) / 2
		}
	}
	attributions, longest := allot(spans)
	parallel.Chunks(len(spans), spansPerChunk, workers, func(_, from, to int) {
		if ctx.Err() != nil {
			return
		}
		// Each position gets a row of its own, since a word can occur twice.
		rows, positions := make([]*features, longest), make([]int32, longest)
		slopes, p := make([]features, longest), pass{before: make([]state, longest)}
		var unused weights
		for i := from; i < to; i++ {
			tokens, phi := corpus.TokensOf(spans[i]), attributions[i]
			for t, word := range tokens {
				rows[t], positions[t], slopes[t] = &halfway[word], int32(t), features{}
			}
			w.forward(rows, positions[:len(tokens)], &p)
			w.backward(rows, positions[:len(tokens)], &p, &logits{sideLogit: 1}, slopes, &unused)
			logOdds := w.Bias[sideLogit]
			for t, word := range tokens {
				phi[t] = w.along(table[word], &slopes[t])
				logOdds += phi[t]
			}
			if logOdds < 0 {
				for t := range phi {
					phi[t] = -phi[t]
				}
			}
		}
	})
	return attributions, ctx.Err()
}

// along returns the change in the side logit from a zero embedding's features to f, at the given slope.
func (w *weights) along(f, slope *features) float32 {
	var keys, queries float32
	for j := range lanes {
		keys += f[keyAt+j] * slope[keyAt+j]
		queries += (f[queryAt+j] - w.Offset[queryAt+j]) * slope[queryAt+j]
	}
	return keys + queries + f[voteAt+sideLogit]*slope[voteAt+sideLogit]
}

// allot cuts one array into a slice for each span.
func allot(spans []text.Span) (rows [][]float32, longest int) {
	total := 0
	for _, span := range spans {
		total += int(span.To - span.From)
		longest = max(longest, int(span.To-span.From))
	}
	rows, rest := make([][]float32, len(spans)), make([]float32, total)
	for i, span := range spans {
		size := span.To - span.From
		rows[i], rest = rest[:size:size], rest[size:]
	}
	return rows, longest
}

// Embed implements Model.
func (n *WordNetwork) Embed(words []*text.Word) ([]float32, int, error) {
	vectors := make([]float32, len(words)*dims)
	for i, word := range words {
		if slot, known := n.words.findWord(word); known {
			_, e := n.words.entry(slot)
			copy(vectors[i*dims:], e[:])
		}
	}
	return vectors, dims, nil
}

func (n *WordNetwork) featuresOf(words []*text.Word, workers int) []*features {
	table := make([]*features, len(words))
	parallel.Chunks(len(words), wordsPerChunk, workers, func(_, from, to int) {
		for i := from; i < to; i++ {
			slot, known := n.words.findWord(words[i])
			if !known {
				table[i] = &n.weights.Offset
			} else if table[i] = n.projected[slot].Load(); table[i] == nil {
				_, e := n.words.entry(slot)
				table[i] = new(features)
				n.weights.project(&e, table[i])
				n.projected[slot].Store(table[i])
			}
		}
	})
	return table
}
