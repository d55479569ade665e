package method

import (
	"context"

	"github.com/chorus/chorus/internal/graph"
)

// wordGraph is the word-centric model of the GETS paper's section 2.2. Nouns
// are the nodes, the words between one noun and the next are an edge, and a
// sentence scores the mean weight of the nouns that it passes through.
func wordGraph(ctx context.Context, in *Input) (Result, error) {
	corpus, nounOf := in.Corpus, in.nouns()
	edges := make(graph.Matrix, len(in.Bag().Names))
	for _, sentence := range corpus.Sentences {
		previous := int32(-1)
		for _, word := range corpus.TokensOf(sentence.Span) {
			if noun := nounOf[word]; noun >= 0 {
				if previous >= 0 && previous != noun {
					edges[previous] = append(edges[previous], graph.Edge{To: noun, Weight: 1})
				}
				previous = noun
			}
		}
	}
	weight, err := in.pageRank(ctx, edges)
	if err != nil {
		return Result{}, err
	}

	scores := make([]float64, len(corpus.Sentences))
	for i, sentence := range corpus.Sentences {
		var sum, nouns float64
		for _, word := range corpus.TokensOf(sentence.Span) {
			if noun := nounOf[word]; noun >= 0 {
				sum += weight[noun]
				nouns++
			}
		}
		scores[i] = sum / max(nouns, 1)
	}
	return in.top(scores), nil
}

// nouns gives each word id its term, or -1 if it is not a noun.
func (in *Input) nouns() []int32 {
	nounOf := make([]int32, len(in.Corpus.Words))
	for id, word := range in.Corpus.Words {
		if nounOf[id] = -1; in.cleaner().IsNoun(word) {
			nounOf[id] = in.Bag().TermOf[id]
		}
	}
	return nounOf
}
