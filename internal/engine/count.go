package engine

import (
	"github.com/chorus/chorus/internal/matrix"
	"github.com/chorus/chorus/internal/opinion"
	"github.com/chorus/chorus/internal/parallel"
	"github.com/chorus/chorus/internal/sentiment"
	"github.com/chorus/chorus/internal/survey"
	"github.com/chorus/chorus/internal/text"
	"github.com/chorus/chorus/internal/trend"
)

// Counts are all that is counted of some records. They add up exactly, in any order.
type Counts struct {
	// Tally counts the documents: the records that are neither Duplicates nor
	// Empty. Its ratings are also those of the Empty.
	opinion.Tally
	Duplicates, Empty, Sentences int
	// SetAside counts the records that have some text of each kind.
	SetAside [text.AsideKinds]int
	// Distribution counts the ratings by opinion.Scale.StepOf.
	Distribution [opinion.MostSteps]int
	// FromRating is the number of documents whose polarity is their rating's.
	FromRating int
	// Emotions counts documents by sentiment.Emotion.
	Emotions [sentiment.Worry + 1]int
	Timeline trend.Timeline
	// Unhappy counts the negative documents by the complaints that they make.
	Unhappy   opinion.Overlaps
	Scores    survey.Scores
	Questions survey.Questions `json:",omitempty"`
}

// Add adds other to c: more of the same group, or the sum of other groups.
func (c *Counts) Add(other *Counts) {
	c.addTotals(other)
	c.Timeline.Add(&other.Timeline)
}

// addGroup adds the counts of one whole group.
func (c *Counts) addGroup(group *Counts) {
	c.addTotals(group)
	c.Timeline.AddProduct(&group.Timeline)
}

func (c *Counts) addTotals(other *Counts) {
	c.Tally.Add(&other.Tally)
	c.Unhappy.Add(&other.Unhappy)
	c.Scores.Add(&other.Scores)
	c.Questions.Add(other.Questions)
	c.Duplicates += other.Duplicates
	c.Empty += other.Empty
	c.Sentences += other.Sentences
	c.FromRating += other.FromRating
	for kind, count := range other.SetAside {
		c.SetAside[kind] += count
	}
	for step, count := range other.Distribution {
		c.Distribution[step] += count
	}
	for emotion, count := range other.Emotions {
		c.Emotions[emotion] += count
	}
}

func (c *Counts) records() int { return c.Documents + c.Duplicates + c.Empty }

// count adds up the annotations of a batch by document.
func (a *Annotator) count(b *batch) *Counts {
	const chunkDocuments = 8192
	parts := make([]*Counts, max(1, parallel.Count(len(b.records), chunkDocuments)))
	parts[0] = &Counts{}
	parallel.Chunks(len(b.records), chunkDocuments, a.Workers, func(chunk, from, to int) { parts[chunk] = countBetween(b, from, to) })
	c := parts[0]
	for _, part := range parts[1:] {
		c.Add(part)
	}
	c.Sentences = len(b.corpus.Sentences)
	c.countAsides(b.corpus.Asides)
	return c
}

func countBetween(b *batch, from, to int) *Counts {
	c := &Counts{}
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
			c.countEmotions(b.readingsOf(index))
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
				c.countAnswers(b, index, &answer)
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

func (c *Counts) countAsides(asides []text.Aside) {
	var counted [text.AsideKinds]int32 // the last document of each kind, plus one
	for _, aside := range asides {
		if counted[aside.Kind] != aside.Document+1 {
			counted[aside.Kind] = aside.Document + 1
			c.SetAside[aside.Kind]++
		}
	}
}

func (c *Counts) countEmotions(readings []sentiment.Reading) {
	var shown [len(c.Emotions)]bool
	for _, reading := range readings {
		if reading.Emotion != 0 && !shown[reading.Emotion] {
			shown[reading.Emotion] = true
			c.Emotions[reading.Emotion]++
		}
	}
}
