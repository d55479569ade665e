package engine

import (
	"context"
	"iter"
	"slices"
	"strings"

	"github.com/chorus/chorus/internal/method"
	"github.com/chorus/chorus/internal/opinion"
	"github.com/chorus/chorus/internal/record"
	"github.com/chorus/chorus/internal/sentiment"
	"github.com/chorus/chorus/internal/text"
	"github.com/chorus/chorus/internal/wordbag"
)

// Evidence is how each document of a batch was read.
type Evidence struct {
	batch        *batch
	bag          *wordbag.Bag
	scores       []float64
	attributions [][]float32
	causes       int
}

// A Reading is one sentence and all that was worked out about it.
type Reading struct {
	// Text is the sentence, tidied; Start and End are its bytes in its document.
	Text       string
	Start, End int
	// Cleaned is the terms that were compared, and Score the method's.
	Cleaned   string
	Score     float64
	Sentiment *float64
	Polarity  opinion.Polarity
	Emotion   sentiment.Emotion
	Causes    []string
	// Annotations are of themes and of points.
	Annotations []opinion.Annotation
}

// A ReadDocument is a counted document and its sentences.
type ReadDocument struct {
	*record.Document
	Polarity opinion.Polarity
	// Sentences is valid until the next document.
	Sentences []Reading
	SetAside  []Aside
}

// An Aside is text that is in no sentence, with its bytes in its document.
type Aside struct {
	Kind, Text string
	Start, End int
}

func (c *Chooser) evidence(ctx context.Context, b *batch, input *method.Input, scores []float64) (*Evidence, error) {
	e := &Evidence{batch: b, scores: scores, causes: c.Causes, attributions: make([][]float32, len(b.corpus.Sentences))}
	if !c.Brief {
		e.bag = input.Bag()
	}
	if b.judge == nil {
		return e, nil
	}
	var sentences []int
	var spans []text.Span
	for index, sentence := range b.corpus.Sentences {
		if !c.Brief || b.polarityOfSentence(index) == opinion.Negative {
			sentences, spans = append(sentences, index), append(spans, sentence.Span)
		}
	}
	attributions, err := input.Sentiment.Attribute(ctx, b.corpus, spans, input.Workers)
	for at, attribution := range attributions {
		e.attributions[sentences[at]] = attribution
	}
	return e, err
}

// Locate returns the bytes of an annotation in the Text of its Reading.
func (e *Evidence) Locate(text string, a opinion.Annotation) (start, end int) {
	return e.batch.corpus.Locate(text, e.batch.corpus.Sentences[a.Sentence].Span, a.Span)
}

// Size returns the number of records, which bounds that of Documents, and of their sentences.
func (e *Evidence) Size() (records, sentences int) {
	return len(e.batch.records), len(e.batch.corpus.Sentences)
}

// Documents yields every counted document, rating and aside, in the order of the input.
func (e *Evidence) Documents() iter.Seq[ReadDocument] {
	return func(yield func(ReadDocument) bool) {
		b := e.batch
		var counted []int
		for index, r := range b.records {
			if b.hasText(index) || r.Rating != nil || len(b.corpus.AsidesOf(index)) > 0 {
				counted = append(counted, index)
			}
		}
		slices.SortFunc(counted, func(i, j int) int { return record.ByPosition(b.records[i], b.records[j]) })
		var readings []Reading
		for _, index := range counted {
			readings = readings[:0]
			for sentence := b.corpus.Documents[index].From; sentence < b.corpus.Documents[index].To; sentence++ {
				readings = append(readings, e.reading(int(sentence)))
			}
			if !yield(ReadDocument{b.records[index].Document, b.polarityOfDocument(index), readings, e.asides(index)}) {
				return
			}
		}
	}
}

func (e *Evidence) asides(document int) (asides []Aside) {
	for _, aside := range e.batch.corpus.AsidesOf(document) {
		asides = append(asides, Aside{aside.Kind.String(), e.batch.corpus.TextOf(aside), int(aside.Start), int(aside.End)})
	}
	return asides
}

func (e *Evidence) reading(index int) Reading {
	b, sentence := e.batch, e.batch.corpus.Sentences[index]
	reading := Reading{
		Text: b.corpus.Quote(index), Start: int(sentence.Start), End: int(sentence.End), Cleaned: e.cleaned(sentence),
		Score: opinion.Rounded(e.scores[index]), Sentiment: b.sentimentOf(index), Polarity: opinion.Unknown, Annotations: b.annotationsIn(index),
	}
	if b.judge != nil {
		reading.Polarity, reading.Emotion = b.readings[index].Polarity, b.readings[index].Emotion
	}
	if reading.Sentiment != nil && e.attributions[index] != nil {
		var room [method.DefaultCauses]int32
		for _, word := range sentiment.AppendCauses(room[:0], b.corpus, sentence.Span, e.attributions[index], e.causes) {
			reading.Causes = append(reading.Causes, b.corpus.Words[word].Text)
		}
	}
	return reading
}

func (e *Evidence) cleaned(sentence text.Sentence) string {
	if e.bag == nil {
		return ""
	}
	var terms strings.Builder
	terms.Grow(int(sentence.End - sentence.Start))
	for _, word := range e.batch.corpus.TokensOf(sentence.Span) {
		if term := e.bag.TermOf[word]; term >= 0 {
			terms.WriteString(e.bag.Names[term])
			terms.WriteByte(' ')
		}
	}
	return strings.TrimSuffix(terms.String(), " ")
}
