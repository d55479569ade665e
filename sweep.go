package chorus

import (
	"cmp"
	"context"
	"slices"
)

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
	var c checker
	c.require(s.method.Name == "ecpe-textrank", "method", "must be ecpe-textrank for a sweep")
	for _, w := range weights {
		opts := s.opts
		opts.SentimentWeight, opts.TopicWeight = &w.A, &w.B
		c.err = cmp.Or(c.err, opts.validate())
	}
	records := recordsOf(documents, s.opts.Workers)
	scale, err := settleScale(records, s.opts.RatingScale)
	if err = cmp.Or(c.err, err); err != nil {
		return nil, err
	}
	slices.SortFunc(records, byContent)
	a, err := (&run{Summarizer: s, scale: scale}).analyze(ctx, withoutDuplicates(records))
	if err != nil {
		return nil, err
	}
	input, err := a.methodInput(ctx)
	if err != nil {
		return nil, err
	}
	summaries, quotes := make([][]string, len(weights)), map[int]string{}
	for i, w := range weights {
		input.Params.ECPE.A, input.Params.ECPE.B = &w.A, &w.B
		result, err := s.method.Run(ctx, input)
		if err != nil {
			return nil, err
		}
		for _, sentence := range result.Chosen {
			if quotes[sentence] == "" {
				quotes[sentence] = a.corpus.Quote(sentence)
			}
			summaries[i] = append(summaries[i], quotes[sentence])
		}
	}
	return summaries, nil
}
