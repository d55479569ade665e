package method

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/chorus/chorus/internal/graph"
)

// The similarities. Synset is the method's usual measure with synonyms made one
// term, and SynsetPath is nearness in WordNet's taxonomy.
const (
	Overlap    = "overlap"
	Cosine     = "cosine"
	Jaccard    = "jaccard"
	Synset     = "synset"
	SynsetPath = "synset-path"
	Embedding  = "embedding"
)

// Similarities lists every similarity.
var Similarities = []string{Overlap, Cosine, Jaccard, Synset, SynsetPath, Embedding}

// MaxPairwise is the most sentences that are compared pair by pair.
const MaxPairwise = 5000

func (in *Input) usesSynsets() bool { return in.Similarity == Synset || in.Similarity == SynsetPath }

// measure returns the similarity that is applied to the bag's terms.
func (in *Input) measure() string {
	if in.usesSynsets() {
		return in.usual
	}
	return cmp.Or(in.Similarity, in.usual)
}

// operator returns the graph of the sentences.
func (in *Input) operator(ctx context.Context) (graph.Operator, error) {
	if in.Similarity != SynsetPath && in.Params.Threshold == 0 {
		return in.linearOperator(ctx)
	}
	edges, err := in.matrix(ctx, in.Params.Threshold)
	if in.Params.Threshold > 0 {
		edges.Unweight()
	}
	return edges, err
}

// linearOperator returns the graph in the form that needs no single edges.
func (in *Input) linearOperator(ctx context.Context) (graph.Operator, error) {
	switch in.measure() {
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

// matrix returns the edges above threshold. Sentences left off the shortlist have none.
func (in *Input) matrix(ctx context.Context, threshold float64) (graph.Matrix, error) {
	sentences, rows, err := in.shortlistRows(ctx)
	if err != nil {
		return nil, err
	}
	return graph.NewMatrix(ctx, len(in.Corpus.Sentences), sentences, rows, threshold, in.Workers)
}

func (in *Input) shortlistRows(ctx context.Context) (sentences []int, rows graph.Rows, err error) {
	if sentences, err = in.shortlist(ctx); err == nil {
		rows, err = in.rows(ctx, sentences)
	}
	return sentences, rows, err
}

// rows returns the similarity of each pair of some sentences.
func (in *Input) rows(ctx context.Context, sentences []int) (graph.Rows, error) {
	if in.Similarity == SynsetPath {
		meanings, parents := in.cleaner().Taxonomy(in.Corpus, sentences)
		return graph.PathRows(ctx, meanings, parents, in.Workers)
	}
	switch in.measure() {
	case Overlap:
		return graph.OverlapRows(in.Bag(), sentences), nil
	case Jaccard:
		return graph.JaccardRows(in.Bag(), sentences), nil
	case Embedding:
		vectors, err := in.embeddings(ctx)
		return graph.SignedVectorRows(vectors, sentences), err
	}
	return graph.CosineRows(in.Bag(), sentences), nil
}

// shortlist returns, in order, the sentences to compare pair by pair: all of
// them, or in a large group the different ones that a linear ranker puts first.
func (in *Input) shortlist(ctx context.Context) ([]int, error) {
	n := len(in.Corpus.Sentences)
	if n <= MaxPairwise {
		return graph.All(n), nil
	}
	if in.prior == nil {
		w, err := in.linearOperator(ctx)
		if err != nil {
			return nil, err
		}
		if in.prior, err = in.pageRank(ctx, w); err != nil {
			return nil, err
		}
	}
	sentences := in.different(in.ranking(in.prior), MaxPairwise)
	slices.Sort(sentences)
	in.note = fmt.Sprintf("Of %d sentences, only the %d most central different ones were compared pair by pair.", n, len(sentences))
	return sentences, nil
}

// Similarities returns the similarity of each pair of a group's sentences.
// There must be no more than MaxPairwise.
func (m Method) Similarities(ctx context.Context, in *Input) (graph.Matrix, error) {
	in.usual = m.Similarity
	return in.matrix(ctx, 0)
}

func (in *Input) embeddings(ctx context.Context) (vectors [][]float32, err error) {
	if in.Embed == nil {
		return nil, errors.New("the embedding similarity needs a model: name one with --model")
	}
	if in.vectors == nil {
		texts := make([]string, len(in.Corpus.Sentences))
		for i := range texts {
			texts[i] = in.Corpus.Quote(i)
		}
		in.vectors, err = in.Embed(ctx, texts)
	}
	return in.vectors, err
}
