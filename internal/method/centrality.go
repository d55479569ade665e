package method

import (
	"cmp"
	"context"

	"github.com/chorus/chorus/internal/graph"
)

// A ranker scores the nodes of a group's graph.
type ranker func(*Input, context.Context, graph.Operator) ([]float64, error)

// central is the method that takes the sentences which a ranker scores highest.
func central(rank ranker) func(context.Context, *Input) (Result, error) {
	return func(ctx context.Context, in *Input) (Result, error) {
		scores, err := in.centrality(ctx, rank)
		if err != nil {
			return Result{}, err
		}
		return in.top(scores), nil
	}
}

func (in *Input) centrality(ctx context.Context, rank ranker) ([]float64, error) {
	w, err := in.operator(ctx)
	if err != nil {
		return nil, err
	}
	return rank(in, ctx, w)
}

// pageRank is TextRank (Mihalcea and Tarau, 2004) on the overlap similarity,
// and LexRank (Erkan and Radev, 2004) on the cosine.
func (in *Input) pageRank(ctx context.Context, w graph.Operator) ([]float64, error) {
	return graph.PageRank(ctx, w, cmp.Or(in.Params.Damping, 0.85), in.tolerance())
}

// hits scores a sentence by its authority (Kleinberg, 1999).
func (in *Input) hits(ctx context.Context, w graph.Operator) ([]float64, error) {
	return graph.HITS(ctx, w, in.tolerance())
}

// degree scores a sentence by the sum of its similarities (GETS, Eq. 2).
func (*Input) degree(ctx context.Context, w graph.Operator) ([]float64, error) {
	return graph.Degree(w), ctx.Err()
}

func (in *Input) tolerance() float64 { return cmp.Or(in.Params.Tolerance, 1e-6) }
