package engine

import (
	"context"
	"strings"

	"github.com/chorus/chorus/internal/finding"
	"github.com/chorus/chorus/internal/opinion"
	"github.com/chorus/chorus/internal/point"
	"github.com/chorus/chorus/internal/record"
	"github.com/chorus/chorus/internal/sentiment"
	"github.com/chorus/chorus/internal/text"
)

// A batch is some records as they were read: their sentences, and what those say.
type batch struct {
	// records[i] is the source of corpus.Documents[i].
	records []record.Record
	corpus  *text.Corpus
	scale   opinion.Scale
	// ratingScores has one for each record, since the records lie all over memory.
	ratingScores []float32
	judge        Judge
	// countsOpinions is false where sentiment is read only for a method's sake.
	countsOpinions bool
	// readings has one for each sentence, and is nil without a judge.
	readings    []sentiment.Reading
	annotations []opinion.Annotation
	// firstAnnotation indexes annotations by sentence, and has one more at the end.
	firstAnnotation []int32
	// reviews lasts from the discovery of points to their matching, so that the text is encoded once.
	reviews *point.Reviews
	// judged are a language model's annotations, and nil until it has read.
	judged []opinion.Annotation
}

func (b *batch) forPoints() *point.Reviews {
	if b.reviews == nil {
		b.reviews = point.NewReviews(b.corpus, b.readings, b.ratingScore)
	}
	return b.reviews
}

func (b *batch) indexAnnotations() {
	if len(b.annotations) == 0 {
		return
	}
	b.firstAnnotation = make([]int32, len(b.corpus.Sentences)+1)
	for _, annotation := range b.annotations {
		b.firstAnnotation[annotation.Sentence+1]++
	}
	for sentence := range b.corpus.Sentences {
		b.firstAnnotation[sentence+1] += b.firstAnnotation[sentence]
	}
}

// read judges annotations, and the sentences too if they are not yet read. A
// rating casts doubt on the text. It stands in for a sentence that cannot be read, but says nothing of any one theme.
func (b *batch) read(ctx context.Context, annotations []opinion.Annotation, workers int) (err error) {
	if b.judge == nil {
		return nil
	}
	unread := b.readings == nil
	if b.readings, err = b.judge.Judge(ctx, b.corpus, b.readings, annotations, workers); err != nil {
		return err
	}
	for document := 0; unread && document < len(b.records); document++ {
		readings, readable, rating := b.readingsOf(document), b.readable(document), b.ratingScore(document)
		for index := range readings {
			if reading := &readings[index]; !readable {
				reading.Polarity = b.scale.Polarity(b.records[document].Rating)
			} else if outweighed(reading.Score, rating) {
				reading.Polarity, reading.Emotion = opinion.Neutral, 0
			}
		}
	}
	for index := range annotations {
		if a := &annotations[index]; mentionOutweighed(a.Score, b.ratingScore(int(b.corpus.Sentences[a.Sentence].Document))) {
			a.Polarity = opinion.Neutral
		}
	}
	return nil
}

// outweighed reports a score that goes against its document's rating, both from
// -1 to 1, and is not sure enough to be believed. In a five-star review, a
// sentence that reads as mildly negative seldom is.
func outweighed(score, rating float32) bool {
	const needed = 0.8
	return score*rating < 0 && abs(score) < needed*abs(rating)
}

// mentionOutweighed asks more of a mention, which may be of another product, or only stand beside the gripe.
// It needs 0.74 against four stars of five, and 0.93 against five.
func mentionOutweighed(score, rating float32) bool {
	const needed = 0.93
	sureness := abs(score) / needed
	return score*rating < 0 && sureness*sureness*sureness < abs(rating)
}

func abs(x float32) float32 { return max(x, -x) }

// polarityOfDocument judges a document by its sentences, or else by its rating. It is neutral
// if none takes a side, or they cancel out. Where they disagree, its rating tips the balance.
func (b *batch) polarityOfDocument(document int) opinion.Polarity {
	return b.polarityBetween(document, b.corpus.Documents[document].From, b.corpus.Documents[document].To)
}

// polarityBetween is polarityOfDocument for some of its sentences.
func (b *batch) polarityBetween(document int, from, to int32) opinion.Polarity {
	const balanced, tipping = 0.1, 0.6
	switch {
	case b.judge == nil || !b.hasText(document):
		return opinion.Unknown
	case !b.readable(document):
		return b.scale.Polarity(b.records[document].Rating)
	}
	var sum, weight float32
	for _, reading := range b.readings[from:to] {
		if reading.Polarity != opinion.Neutral {
			sum, weight = sum+reading.Score, weight+abs(reading.Score)
		}
	}
	switch sum += tipping * b.ratingScore(document) * weight; {
	case sum > balanced*weight:
		return opinion.Positive
	case sum < -balanced*weight:
		return opinion.Negative
	}
	return opinion.Neutral
}

// complaints tells discovery which sentences are negative. It skims them if it
// can, so that each is read only once, when its mentions are known.
func (b *batch) complaints(ctx context.Context, workers int) (func(sentence int) bool, error) {
	scores := b.judge.Skim(b.corpus, workers)
	if scores == nil {
		return func(sentence int) bool { return b.polarityOfSentence(sentence) == opinion.Negative }, b.read(ctx, nil, workers)
	}
	return func(sentence int) bool {
		document := int(b.corpus.Sentences[sentence].Document)
		if !b.readable(document) {
			return b.scale.Polarity(b.records[document].Rating) == opinion.Negative
		}
		return scores[sentence] < 0 && !outweighed(scores[sentence], b.ratingScore(document))
	}, nil
}

func (b *batch) polarityOfSentence(sentence int) opinion.Polarity {
	return b.readings[sentence].Polarity
}

func (b *batch) ratingScore(document int) float32 { return b.ratingScores[document] }

func (b *batch) readable(document int) bool {
	return b.judge != nil && b.judge.Reads(b.corpus.Documents[document].Language)
}

func (b *batch) hasText(document int) bool {
	return b.corpus.Documents[document].From < b.corpus.Documents[document].To
}

// documents counts the records that have text.
func (b *batch) documents() (documents int) {
	for index := range b.records {
		if b.hasText(index) {
			documents++
		}
	}
	return documents
}

func (b *batch) readingsOf(document int) []sentiment.Reading {
	return b.readings[b.corpus.Documents[document].From:b.corpus.Documents[document].To]
}

func (b *batch) recordOf(sentence int) record.Record {
	return b.records[b.corpus.Sentences[sentence].Document]
}

func (b *batch) annotationsIn(sentence int) []opinion.Annotation {
	return b.annotationsBetween(int32(sentence), int32(sentence)+1)
}

func (b *batch) annotationsBetween(from, to int32) []opinion.Annotation {
	if b.firstAnnotation == nil {
		return nil
	}
	return b.annotations[b.firstAnnotation[from]:b.firstAnnotation[to]]
}

// sentimentOf returns a sentence's score, or nil where its text cannot be read.
func (b *batch) sentimentOf(sentence int) *float64 {
	if !b.readable(int(b.corpus.Sentences[sentence].Document)) {
		return nil
	}
	return new(opinion.Rounded(float64(b.readings[sentence].Score)))
}

// quote returns a sentence that stands for nothing yet, and does not keep its document's text alive.
func (b *batch) quote(sentence int) finding.Sentence {
	from := b.recordOf(sentence)
	quote := finding.Sentence{Text: strings.Clone(b.corpus.Quote(sentence)), Source: from.Source, Private: from.Private, Polarity: opinion.Unknown}
	if b.countsOpinions {
		quote.Sentiment = b.sentimentOf(sentence)
	}
	return quote
}
