package method

import (
	"context"
	"hash/fnv"
	"math/rand/v2"
)

// lead takes the first sentences.
func lead(_ context.Context, in *Input) (Result, error) {
	scores := make([]float64, len(in.Corpus.Sentences))
	for i := range scores {
		scores[i] = float64(len(scores) - i)
	}
	return in.top(scores), nil
}

// random draws sentences with a generator seeded by the group's words, so that
// the same group always gets the same draw.
func random(_ context.Context, in *Input) (Result, error) {
	seed := fnv.New64a()
	for _, word := range in.Corpus.Words {
		seed.Write([]byte(word.Text))
	}
	draw := rand.New(rand.NewPCG(seed.Sum64(), uint64(len(in.Corpus.Tokens))))
	scores := make([]float64, len(in.Corpus.Sentences))
	for i := range scores {
		scores[i] = draw.Float64()
	}
	return in.top(scores), nil
}
