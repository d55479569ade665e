package method

import (
	"context"
	"slices"

	"github.com/chorus/chorus/internal/graph"
	"github.com/chorus/chorus/internal/parallel"
	"github.com/chorus/chorus/internal/sentiment"
	"github.com/chorus/chorus/internal/text"
	"github.com/chorus/chorus/internal/topic"
)

// ECPEParams tune ECPE-TextRank. Nil gives the default, and any of them at
// zero leaves its part of Ω out.
type ECPEParams struct {
	// A weighs Ψ, the likeness of two sentences' Causes cause words.
	A      *float64
	Causes *int
	// B weighs Θ, the chance that two sentences are on the same one of Topics topics.
	B      *float64
	Topics *int
}

// DefaultCauses is the number of a sentence's cause words, unless told.
const DefaultCauses = 3

const (
	defaultA, defaultB = 0.1, 0.35
	defaultTopics      = 10
)

// ecpeParts keeps the terms of Ω, so that running an Input again with other
// weights costs only the ranking.
type ecpeParts struct {
	lexical graph.Operator
	// emotional is keyed by the number of causes, and topical by that of topics.
	emotional, topical map[int]graph.Operator
}

// ecpeTextRank is TextRank on Ω = w + aΨ + bΘ. The paper divides Ω by the row
// sums of w, which diverges; here it is divided by its own.
func ecpeTextRank(ctx context.Context, in *Input) (result Result, err error) {
	if in.ecpe == nil {
		w, err := in.operator(ctx)
		if err != nil {
			return Result{}, err
		}
		in.ecpe = &ecpeParts{w, map[int]graph.Operator{}, map[int]graph.Operator{}}
	}
	params, omega := in.Params.ECPE, []graph.Weighted{{Weight: 1, Operator: in.ecpe.lexical}}
	for _, term := range []struct {
		weight float64
		size   int
		built  map[int]graph.Operator
		build  func(context.Context, int) (graph.Operator, error)
	}{
		{valueOr(params.A, defaultA), valueOr(params.Causes, DefaultCauses), in.ecpe.emotional, in.emotionalSimilarity},
		{valueOr(params.B, defaultB), valueOr(params.Topics, defaultTopics), in.ecpe.topical, in.topicalSimilarity},
	} {
		if term.weight == 0 || term.size == 0 {
			continue
		}
		if term.built[term.size] == nil {
			if term.built[term.size], err = term.build(ctx, term.size); err != nil {
				return Result{}, err
			}
		}
		omega = append(omega, graph.Weighted{Weight: term.weight, Operator: term.built[term.size]})
	}
	scores, err := in.pageRank(ctx, graph.Sum(omega...))
	if err != nil {
		return Result{}, err
	}
	return in.top(scores), nil
}

// emotionalSimilarity is Ψ, the cosine of the mean embeddings of two sentences'
// k cause words, taken as (1 + cosine) / 2 so that no weight is negative. A
// sentence with no cause, or in a language that the model cannot read, has no edges.
func (in *Input) emotionalSimilarity(ctx context.Context, k int) (graph.Operator, error) {
	corpus, model, spans := in.Corpus, in.Sentiment, sentiment.Spans(in.Corpus)
	for _, doc := range corpus.Documents {
		if !model.Reads(doc.Language) {
			clear(spans[doc.From:doc.To])
		}
	}
	attributions, err := model.Attribute(ctx, corpus, spans, in.Workers)
	if err != nil {
		return nil, err
	}
	causes := make([][]int32, len(spans))
	parallel.Chunks(len(spans), 4096, in.Workers, func(_, from, to int) {
		var all []int32
		for i := from; i < to; i++ {
			start := len(all)
			all = sentiment.AppendCauses(all, corpus, spans[i], attributions[i], k)
			causes[i] = all[start:]
		}
	})
	vectors, err := sumEmbeddings(model, corpus, causes)
	if err != nil {
		return nil, err
	}
	return graph.SignedVectors(vectors, in.Workers), nil
}

// sumEmbeddings returns the sum for each list of word ids, which has the direction of their mean.
func sumEmbeddings(model sentiment.Model, corpus *text.Corpus, lists [][]int32) ([][]float32, error) {
	// Few of a group's words are causes, and only those are looked up.
	var words []*text.Word
	placeOf := slices.Repeat([]int{-1}, len(corpus.Words))
	for _, list := range lists {
		for _, id := range list {
			if placeOf[id] < 0 {
				placeOf[id], words = len(words), append(words, corpus.Words[id])
			}
		}
	}
	embeddings, dims, err := model.Embed(words)
	if err != nil {
		return nil, err
	}
	sums, all := make([][]float32, len(lists)), make([]float32, len(lists)*dims)
	for i, list := range lists {
		sums[i] = all[i*dims:][:dims]
		for _, id := range list {
			for axis, x := range embeddings[placeOf[id]*dims:][:dims] {
				sums[i][axis] += x
			}
		}
	}
	return sums, nil
}

// topicalSimilarity is Θ, the dot product of two sentences' shares of k topics.
func (in *Input) topicalSimilarity(ctx context.Context, k int) (graph.Operator, error) {
	shares, err := topic.Shares(ctx, in.Bag(), k, in.Workers)
	if err != nil {
		return nil, err
	}
	return graph.DotProducts(shares, in.Workers), nil
}
