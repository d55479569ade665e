package chorus

import (
	"context"
	"fmt"
	"slices"

	"github.com/chorus/chorus/internal/method"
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
	records := recordsOf(documents, s.opts.Workers)
	if groups := len(groupsOf(records)); groups > 1 {
		return nil, fmt.Errorf("similarities are of one group, and there are %d: keep one with --where, or join them with --group-by none", groups)
	}
	slices.SortFunc(records, byContent)
	records = withoutDuplicates(records)
	slices.SortFunc(records, byPosition)
	a, err := (&run{Summarizer: s}).analyze(ctx, records)
	if err != nil {
		return nil, err
	}
	n := len(a.corpus.Sentences)
	if n > MaxPairwise {
		return nil, fmt.Errorf("similarities are of at most %d sentences, and there are %d: keep fewer with --where or --since", MaxPairwise, n)
	}
	input, err := a.methodInput(ctx)
	if err != nil {
		return nil, err
	}
	edges, err := s.method.Similarities(ctx, input)
	if err != nil {
		return nil, err
	}
	matrix := &SimilarityMatrix{make([]Sentence, n), make([][]float32, n)}
	for i := range n {
		matrix.Sentences[i], matrix.Weights[i] = a.sentence(i), make([]float32, n)
	}
	for i, row := range edges {
		for _, edge := range row {
			matrix.Weights[i][edge.To], matrix.Weights[edge.To][i] = edge.Weight, edge.Weight
		}
	}
	return matrix, nil
}
