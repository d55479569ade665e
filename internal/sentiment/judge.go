package sentiment

import (
	"context"

	"github.com/chorus/chorus/internal/opinion"
	"github.com/chorus/chorus/internal/text"
)

// A Judge reads a corpus's sentences, and the mentions in them, in the light of their headings.
type Judge struct{ Model }

// Judge returns a reading of each sentence, unless they are given, and sets the side of each mention
// that has none. In a language that the model cannot read, a sentence gets the zero Reading and a mention stays Unknown.
func (j Judge) Judge(ctx context.Context, corpus *text.Corpus, sentences []Reading, annotations []opinion.Annotation, workers int) (_ []Reading, err error) {
	mentions := make([]*opinion.Annotation, 0, len(annotations))
	for index := range annotations {
		if a := &annotations[index]; a.Polarity == opinion.Unknown && j.Reads(corpus.Documents[corpus.Sentences[a.Sentence].Document].Language) {
			mentions = append(mentions, a)
		}
	}
	unread := sentences == nil
	var ofMentions []Reading
	if model, knowsTerms := j.Model.(TermModel); knowsTerms {
		sentences, ofMentions, err = readTerms(ctx, model, corpus, sentences, mentions, workers)
	} else {
		if unread {
			sentences, err = j.Score(ctx, corpus, Spans(corpus), workers)
		}
		if err == nil && len(mentions) > 0 {
			ofMentions, err = readClauses(ctx, j.Model, corpus, sentences, mentions, workers)
		}
	}
	if err != nil {
		return nil, err
	}
	for index, mention := range mentions {
		reading := underHeading(ofMentions[index], corpus.Sentences[mention.Sentence].Flags)
		mention.Score, mention.Polarity = reading.Score, reading.Polarity
	}
	if unread {
		j.correct(corpus, sentences)
	}
	return sentences, nil
}

// readTerms reads all the sentences, or if those are known only the ones that hold mentions.
func readTerms(ctx context.Context, model TermModel, corpus *text.Corpus, known []Reading, mentions []*opinion.Annotation, workers int) (ofSentences, ofTerms []Reading, err error) {
	var sentences []text.Span
	terms := make([]text.Span, len(mentions))
	for index, mention := range mentions {
		if terms[index] = mention.Span; known != nil && (index == 0 || mention.Sentence != mentions[index-1].Sentence) {
			sentences = append(sentences, corpus.Sentences[mention.Sentence].Span)
		}
	}
	if known == nil {
		return model.Read(ctx, corpus, Spans(corpus), terms, workers)
	}
	_, ofTerms, err = model.Read(ctx, corpus, sentences, terms, workers)
	return known, ofTerms, err
}

func (j Judge) correct(corpus *text.Corpus, readings []Reading) {
	for _, document := range corpus.Documents {
		if !j.Reads(document.Language) {
			clear(readings[document.From:document.To])
			continue
		}
		for index := document.From; index < document.To; index++ {
			if sentence := corpus.Sentences[index]; sentence.Flags&(text.UnderPros|text.UnderCons) != 0 {
				readings[index] = underHeading(readings[index], sentence.Flags)
				if sentence.Flags&text.SaysNothing != 0 {
					readings[index] = Reading{}
				}
			}
		}
	}
}
