package engine

import (
	"context"
	"slices"

	"github.com/chorus/chorus/internal/method"
	"github.com/chorus/chorus/internal/record"
	"github.com/chorus/chorus/internal/text"
	"github.com/chorus/chorus/internal/writeup"
)

// write replaces the chosen sentences of a result by a model's.
func (c *Chooser) write(ctx context.Context, g group, input *method.Input, result *Result) error {
	read := func(ctx context.Context, written *text.Corpus) (writeup.Text, error) {
		// With no rating, the sentences are judged by their own words alone.
		unrated := slices.Repeat([]record.Record{{Document: new(record.Document)}}, len(written.Documents))
		own := &batch{records: unrated, corpus: written, scale: g.scale, ratingScores: make([]float32, len(unrated)), judge: g.judge}
		err := (&Annotator{Workers: 1}).assignThemes(ctx, own, g.book)
		own.indexAnnotations()
		return own.forWriter(), err
	}
	summary := writeup.Summary{Sentences: result.Sentences, Notes: result.Notes}
	err := c.Writer.Write(ctx, writeup.Group{Text: g.forWriter(), RecordOf: g.recordOf, ReviewOf: g.reviewOf, Read: read}, c.Method, input, &summary)
	result.Sentences, result.Notes = summary.Sentences, summary.Notes
	return err
}

func (b *batch) forWriter() writeup.Text {
	return writeup.Text{Corpus: b.corpus, Judged: b.judge != nil, Readable: b.readable, PolarityOf: b.polarityOfSentence, AnnotationsIn: b.annotationsIn}
}
