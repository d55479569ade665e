package theme

import (
	"context"

	"github.com/chorus/chorus/internal/opinion"
	"github.com/chorus/chorus/internal/sentiment"
	"github.com/chorus/chorus/internal/text"
)

// readSentences reads each sentence of a corpus in the light of its heading.
// One in a language that the model does not know gets the zero Reading.
func readSentences(ctx context.Context, model sentiment.Model, corpus *text.Corpus, workers int) ([]sentiment.Reading, error) {
	readings, err := model.Score(ctx, corpus, sentiment.Spans(corpus), workers)
	if err != nil {
		return nil, err
	}
	for _, document := range corpus.Documents {
		if !model.Reads(document.Language) {
			clear(readings[document.From:document.To])
			continue
		}
		for index := document.From; index < document.To; index++ {
			if sentence := corpus.Sentences[index]; sentence.Flags&(text.UnderPros|text.UnderCons) != 0 {
				readings[index] = underHeading(readings[index], sentence.Flags)
				if sentence.Flags&text.SaysNothing != 0 {
					readings[index] = sentiment.Reading{}
				}
			}
		}
	}
	return readings, nil
}

// underHeading corrects a reading for the heading that it stands under:
// "parking" is a complaint after "Cons:". Only a sure reading overrules one.
func underHeading(reading sentiment.Reading, flags text.Flags) sentiment.Reading {
	const headingScore, overruling = 0.7, 0.9
	var side opinion.Polarity
	switch {
	case flags&text.UnderPros != 0:
		side = opinion.Positive
	case flags&text.UnderCons != 0:
		side = opinion.Negative
	default:
		return reading
	}
	if reading.Polarity == side || reading.Polarity == -side && abs(reading.Score) >= overruling {
		return reading
	}
	return sentiment.Reading{Score: headingScore * float32(side), Polarity: side}
}
