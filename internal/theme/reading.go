package theme

import (
	"context"

	"github.com/chorus/chorus/internal/sentiment"
	"github.com/chorus/chorus/internal/text"
)

// ReadSentences reads each sentence of a corpus in the light of its heading.
// One in a language that the model does not know gets the zero Reading.
func ReadSentences(ctx context.Context, model sentiment.Model, corpus *text.Corpus, workers int) ([]sentiment.Reading, error) {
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

// Outweighed reports a score that goes against its document's rating and is
// not sure enough to be believed. lean is the rating from -1 to 1. In a
// five-star review, a sentence that reads as mildly negative seldom is.
func Outweighed(score, lean float32) bool {
	const needed = 0.8
	return score*lean < 0 && abs(score) < needed*abs(lean)
}

// SideOfAll judges a document by the readings of its sentences. It is neutral
// if none takes a side, or they cancel out. Where they disagree, its rating,
// given as lean from -1 to 1, tips the balance.
func SideOfAll(readings []sentiment.Reading, lean float32) Side {
	const balanced, tipping = 0.1, 0.6
	var sum, weight float32
	for _, reading := range readings {
		if reading.Polarity != sentiment.Neutral {
			sum, weight = sum+reading.Score, weight+abs(reading.Score)
		}
	}
	switch sum += tipping * lean * weight; {
	case sum > balanced*weight:
		return Positive
	case sum < -balanced*weight:
		return Negative
	}
	return Neutral
}

// SideOf converts a model's polarity.
func SideOf(polarity sentiment.Polarity) Side {
	return [...]Side{Negative, Neutral, Positive}[polarity-sentiment.Negative]
}

// underHeading corrects a reading for the heading that it stands under:
// "parking" is a complaint after "Cons:". Only a sure reading overrules one.
func underHeading(reading sentiment.Reading, flags text.Flags) sentiment.Reading {
	const headingScore, overruling = 0.7, 0.9
	var side sentiment.Polarity
	switch {
	case flags&text.UnderPros != 0:
		side = sentiment.Positive
	case flags&text.UnderCons != 0:
		side = sentiment.Negative
	default:
		return reading
	}
	if reading.Polarity == side || reading.Polarity == -side && abs(reading.Score) >= overruling {
		return reading
	}
	return sentiment.Reading{Score: headingScore * float32(side), Polarity: side}
}
