package sentiment

import (
	"context"
	"slices"
)

// A Measure counts how a model did on the examples of each true polarity.
type Measure struct{ Negative, Neutral, Positive Count }

// A Count is some examples, those of them whose score has the right sign, and
// those that the neutral band gives the right polarity.
type Count struct{ Examples, Signed, Banded int }

// Accuracy is the share of positive and negative examples whose score has the right sign.
func (m Measure) Accuracy() float64 {
	return float64(m.Negative.Signed+m.Positive.Signed) / float64(m.Negative.Examples+m.Positive.Examples)
}

// ThreeWay is the share of all examples that were given the right polarity.
func (m Measure) ThreeWay() float64 {
	return float64(m.Negative.Banded+m.Neutral.Banded+m.Positive.Banded) / float64(m.Negative.Examples+m.Neutral.Examples+m.Positive.Examples)
}

// Measure scores the network on a source, which should be one that it was not trained on.
func (n *Network) Measure(ctx context.Context, source Source, workers int) (Measure, error) {
	var m Measure
	counts := [...]*Count{&m.Negative, &m.Neutral, &m.Positive}
	scores, err := n.scores(ctx, source, workers)
	for i, score := range scores {
		side := source.Examples[i].Side()
		count := counts[side+1]
		count.Examples++
		if polarityOf(score, 0) == side {
			count.Signed++
		}
		if polarityOf(score, n.band) == side {
			count.Banded++
		}
	}
	return m, err
}

// FitBand makes the neutral band just wide enough to hold a share of some
// sentences that state only facts. The network must not yet be in use.
func (n *Network) FitBand(ctx context.Context, facts []Example, share float64, workers int) error {
	scores, err := n.scores(ctx, Source{Kind: Labelled, Examples: facts}, workers)
	if err != nil {
		return err
	}
	for i, score := range scores {
		scores[i] = max(score, -score)
	}
	slices.Sort(scores)
	n.band = scores[int(share*float64(len(scores)-1))]
	return nil
}

// scores gives each example the mean score of its parts.
func (n *Network) scores(ctx context.Context, source Source, workers int) ([]float32, error) {
	corpus, err := analyze(ctx, source.Examples, workers)
	if err != nil {
		return nil, err
	}
	table, scores := n.featuresOf(corpus.Words, workers), make([]float32, len(source.Examples))
	sentences := Spans(corpus)
	var p pass
	for i, doc := range corpus.Documents {
		_, parts := partsOf(source.Kind, sentences[doc.From:doc.To])
		for _, span := range parts {
			n.weights.forward(table, corpus.TokensOf(span), &p)
			scores[i] += p.logits.score() / float32(len(parts))
		}
	}
	return scores, nil
}
