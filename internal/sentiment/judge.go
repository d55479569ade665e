package sentiment

import (
	"context"

	"github.com/chorus/chorus/internal/opinion"
	"github.com/chorus/chorus/internal/text"
)

// A Judge reads a corpus's sentences, and the mentions in them, in the light of their headings.
type Judge struct{ Model }

// Skim returns a rough score of each sentence, or nil if the model has no quicker way than Judge.
func (j Judge) Skim(corpus *text.Corpus, workers int) []float32 {
	model, skims := j.Model.(TermModel)
	if !skims {
		return nil
	}
	scores := model.Skim(corpus, workers)
	for index, sentence := range corpus.Sentences {
		scores[index] = underHeading(Reading{Score: scores[index], Polarity: polarityOf(scores[index], 0)}, sentence.Flags).Score
	}
	return scores
}

// Judge returns a reading of each sentence, unless they are given, and sets the side of each mention
// that has none. In a language that the model cannot read, a sentence gets the zero Reading and a mention stays Unknown.
func (j Judge) Judge(ctx context.Context, corpus *text.Corpus, sentences []Reading, annotations []opinion.Annotation, workers int) (_ []Reading, err error) {
	mentions := make([]*opinion.Annotation, 0, len(annotations))
	for index := range annotations {
		if a := &annotations[index]; a.Polarity == opinion.Unknown && j.Reads(corpus.Documents[corpus.Sentences[a.Sentence].Document].Language) {
			mentions = append(mentions, a)
		}
	}
	if sentences != nil && len(mentions) == 0 {
		return sentences, nil
	}
	read, ofMentions, err := j.read(ctx, corpus, sentences, mentions, workers)
	if err != nil {
		return nil, err
	}
	for index, mention := range mentions {
		reading := underHeading(ofMentions[index], corpus.Sentences[mention.Sentence].Flags)
		mention.Score, mention.Polarity = reading.Score, reading.Polarity
	}
	if sentences != nil {
		return sentences, nil
	}
	j.correct(corpus, read)
	return read, nil
}

func (j Judge) read(ctx context.Context, corpus *text.Corpus, sentences []Reading, mentions []*opinion.Annotation, workers int) (_, ofMentions []Reading, err error) {
	if model, knowsTerms := j.Model.(TermModel); knowsTerms {
		terms := make([]text.Span, len(mentions))
		for index, mention := range mentions {
			terms[index] = mention.Span
		}
		return model.Read(ctx, corpus, Spans(corpus), terms, workers)
	}
	if sentences == nil {
		sentences, err = j.Score(ctx, corpus, Spans(corpus), workers)
	}
	if err == nil && len(mentions) > 0 {
		ofMentions, err = readClauses(ctx, j.Model, corpus, sentences, mentions, workers)
	}
	return sentences, ofMentions, err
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
