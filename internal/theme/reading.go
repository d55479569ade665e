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
				if saysNothing(corpus, sentence) {
					readings[index] = sentiment.Reading{}
				}
			}
		}
	}
	return readings, nil
}

// saysNothing reports an answer such as "Nothing at all" or "N/A" to a form's
// question. After "Bad:" it is no complaint, and after "Good:" no praise.
func saysNothing(corpus *text.Corpus, sentence text.Sentence) bool {
	const longest = 9
	tokens := corpus.TokensOf(sentence.Span)
	denies := false
	for _, id := range tokens {
		switch corpus.Words[id].Text {
		case "nothing", "none", "nil", "na", "n", "nada":
			denies = true
		case "complaints", "complaint", "complain", "issues", "problems", "fault", "think", "anything", "dislike":
			denies = denies || sentence.Flags&text.UnderCons != 0
		case "worked", "works", "but", "except":
			return false
		}
	}
	return denies && len(tokens) <= longest || len(tokens) == 1 && corpus.Words[tokens[0]].Text == "no"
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
