package finding

import (
	"cmp"
	"slices"

	"github.com/chorus/chorus/internal/opinion"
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

// AddGroup adds the counts of one whole group.
func (c *Counts) AddGroup(group *Counts) {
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

// Records returns how many were counted, of every kind.
func (c *Counts) Records() int { return c.Documents + c.Duplicates + c.Empty }

// ByDocuments returns entries with the most talked of first.
func (c *Counts) ByDocuments(entries []Entry) []Entry {
	entries = slices.Clone(entries)
	slices.SortFunc(entries, func(a, b Entry) int {
		return cmp.Or(cmp.Compare(c.Of(b.ID).Documents, c.Of(a.ID).Documents), cmp.Compare(a.Name, b.Name))
	})
	return entries
}

// CountAsides counts the documents that have each kind of aside.
func (c *Counts) CountAsides(asides []text.Aside) {
	var counted [text.AsideKinds]int32 // the last document of each kind, plus one
	for _, aside := range asides {
		if counted[aside.Kind] != aside.Document+1 {
			counted[aside.Kind] = aside.Document + 1
			c.SetAside[aside.Kind]++
		}
	}
}

// CountEmotions counts one document on each emotion that its sentences show.
func (c *Counts) CountEmotions(readings []sentiment.Reading) {
	var shown [len(c.Emotions)]bool
	for _, reading := range readings {
		if reading.Emotion != 0 && !shown[reading.Emotion] {
			shown[reading.Emotion] = true
			c.Emotions[reading.Emotion]++
		}
	}
}
