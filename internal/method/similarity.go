package method

import (
	"cmp"
	"context"
	"errors"

	"github.com/chorus/chorus/internal/graph"
)

// The similarities.
const (
	Overlap   = "overlap"
	Cosine    = "cosine"
	Jaccard   = "jaccard"
	Embedding = "embedding"
)

// Similarities lists every similarity.
var Similarities = []string{Overlap, Cosine, Jaccard, Embedding}

// operator returns the graph of all the sentences, at linear cost.
func (in *Input) operator(ctx context.Context) (graph.Operator, error) {
	switch cmp.Or(in.Similarity, in.usual) {
	case Overlap:
		return graph.Overlap(in.Bag(), in.Workers), nil
	case Jaccard:
		return graph.Jaccard(ctx, in.Bag(), in.Workers)
	case Embedding:
		vectors, err := in.embeddings(ctx)
		return graph.SignedVectors(vectors, in.Workers), err
	}
	return graph.Cosine(in.Bag(), in.Workers), nil
}

func (in *Input) embeddings(ctx context.Context) ([][]float32, error) {
	if in.Embed == nil {
		return nil, errors.New("the embedding similarity needs a model: name one with --model")
	}
	texts := make([]string, len(in.Corpus.Sentences))
	for i := range texts {
		texts[i] = in.Corpus.Quote(i)
	}
	return in.Embed(ctx, texts)
}

// pageRank ranks a graph with the parameters asked for, or the usual ones.
func (in *Input) pageRank(ctx context.Context, w graph.Operator) ([]float64, error) {
	return graph.PageRank(ctx, w, cmp.Or(in.Params.Damping, 0.85), cmp.Or(in.Params.Tolerance, 1e-6), in.Workers)
}
