package sentiment

import (
	"context"
	"slices"
)

// A Measure counts how a model did on some examples.
type Measure struct {
	// Examples, Signed and Banded are indexed by true Polarity + 1. Signed
	// counts those whose score has the right sign, and Banded those given the
	// right polarity.
	Examples, Signed, Banded [3]int
}

// Polar returns the number of positive and negative examples.
func (m Measure) Polar() int { return m.Examples[Negative+1] + m.Examples[Positive+1] }

// Accuracy is the share of positive and negative examples whose score has the right sign.
func (m Measure) Accuracy() float64 {
	return float64(m.Signed[Negative+1]+m.Signed[Positive+1]) / float64(m.Polar())
}

// ThreeWay is the share of all examples that were given the right polarity.
func (m Measure) ThreeWay() float64 {
	return float64(m.Banded[0]+m.Banded[1]+m.Banded[2]) / float64(m.Polar()+m.Examples[Neutral+1])
}

// Measure scores the network on a source that it was not trained on.
func (n *Network) Measure(ctx context.Context, source Source, workers int) (Measure, error) {
	var m Measure
	scores, err := n.scores(ctx, source, workers)
	for i, score := range scores {
		side := source.Examples[i].Side()
		m.Examples[side+1]++
		if polarityOf(score, 0) == side {
			m.Signed[side+1]++
		}
		if polarityOf(score, n.band) == side {
			m.Banded[side+1]++
		}
	}
	return m, err
}

// FitBand sets the neutral band to the one that gives the most of a source's
// examples their polarity. The network must not yet be in use.
func (n *Network) FitBand(ctx context.Context, source Source, workers int) error {
	scores, err := n.scores(ctx, source, workers)
	if err != nil {
		return err
	}
	const steps = 20
	right := make([]int, steps)
	for step := range right {
		for i, score := range scores {
			if polarityOf(score, float32(step+1)/(2*steps)) == source.Examples[i].Side() {
				right[step]++
			}
		}
	}
	n.band = float32(slices.Index(right, slices.Max(right))+1) / (2 * steps)
	return nil
}

// scores gives a review the mean score of its sentences, and any other example the score of its whole text.
func (n *Network) scores(ctx context.Context, source Source, workers int) ([]float32, error) {
	corpus, err := analyze(ctx, source.Examples, workers)
	if err != nil {
		return nil, err
	}
	table, scores := n.featuresOf(corpus.Words, workers), make([]float32, len(source.Examples))
	spans := Spans(corpus)
	var p pass
	for i, doc := range corpus.Documents {
		parts := partsOf(source.Kind, spans, doc)
		for _, span := range parts {
			n.weights.forward(table, corpus.TokensOf(span), &p)
			scores[i] += p.logits.score() / float32(len(parts))
		}
	}
	return scores, nil
}
