package engine

import (
	"github.com/chorus/chorus/internal/opinion"
	"github.com/chorus/chorus/internal/sentiment"
	"github.com/chorus/chorus/internal/trend"
)

// Counts are all that is counted of some records. They add up exactly, in any order.
type Counts struct {
	// Tally counts the documents: the records that are neither Duplicates nor Empty.
	opinion.Tally
	Duplicates, Empty, Sentences int
	// Distribution counts the ratings by opinion.Scale.StepOf.
	Distribution [opinion.MostSteps]int
	// FromRating is the number of documents whose polarity is their rating's.
	FromRating int
	// Emotions counts documents by sentiment.Emotion.
	Emotions [sentiment.Worry + 1]int
	Timeline trend.Timeline
}

// Add adds other to c.
func (c *Counts) Add(other *Counts) {
	c.Tally.Add(&other.Tally)
	c.Duplicates += other.Duplicates
	c.Empty += other.Empty
	c.Sentences += other.Sentences
	c.FromRating += other.FromRating
	for step, count := range other.Distribution {
		c.Distribution[step] += count
	}
	for emotion, count := range other.Emotions {
		c.Emotions[emotion] += count
	}
	c.Timeline.Add(&other.Timeline)
}

// keep forgets every entry but those of ids.
func (c *Counts) keep(ids []opinion.ID) {
	c.Tally.Keep(ids)
	c.Timeline.Keep(ids)
}

func (c *Counts) records() int { return c.Documents + c.Duplicates + c.Empty }

// count adds up the annotations of a batch by document.
func count(b *batch) *Counts {
	c := &Counts{Sentences: len(b.corpus.Sentences)}
	var one opinion.Tally
	for index, r := range b.records {
		if !b.hasText(index) {
			c.Empty++
			continue
		}
		if r.Rating != nil {
			c.Distribution[b.scale.StepOf(*r.Rating)]++
		}
		if !b.countsOpinions {
			c.Counts.Add(opinion.Counts{Documents: 1, Ratings: opinion.RatingsOf(r.Rating)})
			continue
		}
		document, polarity := b.corpus.Documents[index], b.polarityOfDocument(index)
		one.SetDocument(polarity, r.Rating, b.annotationsBetween(document.From, document.To))
		if c.Tally.Add(&one); !r.Date.IsZero() {
			c.Timeline.Count(r.Date, &one)
		}
		if polarity != opinion.Unknown && !b.readable(index) {
			c.FromRating++
		}
		c.countEmotions(b.readingsOf(index))
	}
	return c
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
