package sentiment

import (
	"context"

	"github.com/chorus/chorus/internal/opinion"
	"github.com/chorus/chorus/internal/text"
)

// A Measure counts how a model did on the positive and the negative examples.
type Measure struct{ Negative, Positive Count }

// A Count is some examples, and those of them whose score has the right sign.
type Count struct{ Examples, Signed int }

// Accuracy is the share of examples whose score has the right sign.
func (m Measure) Accuracy() float64 {
	return float64(m.Negative.Signed+m.Positive.Signed) / float64(m.Negative.Examples+m.Positive.Examples)
}

// Evaluate scores a model on a source, which should be one that it was not trained on.
func Evaluate(ctx context.Context, model Model, source Source, workers int) (Measure, error) {
	corpus, err := analyze(ctx, source.Examples, workers)
	if err != nil {
		return Measure{}, err
	}
	sentences, ends := Spans(corpus), make([]int, len(corpus.Documents))
	var parts []text.Span
	for i, doc := range corpus.Documents {
		_, own := partsOf(source.Kind, sentences[doc.From:doc.To])
		parts = append(parts, own...)
		ends[i] = len(parts)
	}
	readings, err := model.Score(ctx, corpus, parts, workers)
	if err != nil {
		return Measure{}, err
	}
	var m Measure
	counts, from := map[opinion.Polarity]*Count{opinion.Negative: &m.Negative, opinion.Positive: &m.Positive}, 0
	for i, to := range ends {
		var sum float32
		for _, reading := range readings[from:to] {
			sum += reading.Score
		}
		side := source.Examples[i].Side()
		if from = to; side.TakesSide() {
			if counts[side].Examples++; polarityOf(sum, 0) == side {
				counts[side].Signed++
			}
		}
	}
	return m, nil
}
