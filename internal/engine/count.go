package engine

import (
	"github.com/chorus/chorus/internal/finding"
	"github.com/chorus/chorus/internal/matrix"
	"github.com/chorus/chorus/internal/opinion"
	"github.com/chorus/chorus/internal/parallel"
)

// count adds up the annotations of a batch by document.
func (a *Annotator) count(b *batch) *finding.Counts {
	const chunkDocuments = 8192
	parts := make([]*finding.Counts, max(1, parallel.Count(len(b.records), chunkDocuments)))
	parts[0] = &finding.Counts{}
	parallel.Chunks(len(b.records), chunkDocuments, a.Workers, func(chunk, from, to int) { parts[chunk] = countBetween(b, from, to) })
	c := parts[0]
	for _, part := range parts[1:] {
		c.Add(part)
	}
	c.Sentences = len(b.corpus.Sentences)
	c.CountAsides(b.corpus.Asides)
	return c
}

func countBetween(b *batch, from, to int) *finding.Counts {
	c := &finding.Counts{}
	var one, answer opinion.Tally
	var complaints []opinion.ID
	for index := from; index < to; index++ {
		// Records lie all over memory, and their ratings apart from them.
		matrix.Prefetch(b.records[min(index+16, to-1)].Document)
		if rating := b.records[min(index+8, to-1)].Rating; rating != nil {
			matrix.Prefetch(rating)
		}
		r := b.records[index]
		if r.Rating != nil {
			c.Distribution[b.scale.StepOf(*r.Rating)]++
		}
		document := b.corpus.Documents[index]
		switch {
		case !b.hasText(index):
			c.Empty++
			one.SetRatingAlone(r.Rating)
		case !b.countsOpinions:
			one.SetDocument(opinion.Unknown, r.Rating, nil)
		default:
			one.SetDocument(b.polarityOfDocument(index), r.Rating, b.annotationsBetween(document.From, document.To))
			c.CountEmotions(b.readingsOf(index))
			complaints = complaints[:0]
			for _, entry := range one.Entries {
				if entry.Negative > 0 && entry.ID.Kind() == opinion.Point {
					complaints = append(complaints, entry.ID)
				}
			}
			if one.Negative > 0 {
				c.Unhappy.Count(complaints, 1)
			}
			if r.Rating != nil {
				c.Scores.Count(complaints, *r.Rating, b.scale)
			}
			if len(r.Answers) > 0 {
				countAnswers(c, b, index, &answer)
			}
		}
		if c.Tally.Add(&one); !b.readable(index) {
			c.FromRating += one.Judged()
		}
		if b.countsOpinions && !r.Date.IsZero() && one.Counts != (opinion.Counts{}) {
			c.Timeline.Count(r.Date, document.Language, &one)
		}
	}
	return c
}
