package chorus

import (
	"cmp"
	"context"

	"github.com/chorus/chorus/internal/engine"
	"github.com/chorus/chorus/internal/method"
	"github.com/chorus/chorus/internal/option"
)

// MaxPairwise is the most sentences that [Summarizer.Pairwise] takes.
const MaxPairwise = method.MaxPairwise

// A SimilarityMatrix holds the similarity of each pair of a group's sentences.
type SimilarityMatrix struct {
	// Sentences are in the order of the input.
	Sentences []Sentence
	// Weights is symmetric and indexed like Sentences. Its diagonal is 0, as the
	// methods leave out the edge from a sentence to itself.
	Weights [][]float32
}

// Pairwise compares the sentences of one group with each other, by the
// Summarizer's similarity and cleaning. A method with no similarity gets the cosine.
func (s *Summarizer) Pairwise(ctx context.Context, documents []Document) (*SimilarityMatrix, error) {
	in, scale, err := s.hold(ctx, documents)
	if err != nil {
		return nil, err
	}
	sentences, weights, err := s.engine.Pairwise(ctx, in, scale)
	if err != nil {
		return nil, err
	}
	return &SimilarityMatrix{sentencesOf(sentences, &engine.Codebook{}), weights}, nil
}

// Weights are one setting of Options.SentimentWeight and Options.TopicWeight.
type Weights struct {
	A float64 `json:"a"`
	B float64 `json:"b"`
}

// Sweep summarizes documents as one group once for each of the weights, and
// returns the texts of each summary's sentences. The method must be
// ecpe-textrank. Reading the text, its cause words and its topics is done
// once, so each summary after the first costs only its ranking.
func (s *Summarizer) Sweep(ctx context.Context, documents []Document, weights []Weights) ([][]string, error) {
	var c option.Checker
	c.Require(s.opts.Method == "ecpe-textrank", "method", "must be ecpe-textrank for a sweep")
	pairs := make([][2]float64, len(weights))
	for index, w := range weights {
		method.Params{ECPE: method.ECPEParams{A: &w.A, B: &w.B}}.Check(&c)
		pairs[index] = [2]float64{w.A, w.B}
	}
	in, scale, err := s.hold(ctx, documents)
	if err = cmp.Or(errorOf(c), err); err != nil {
		return nil, err
	}
	return s.engine.Sweep(ctx, in, scale, pairs)
}
