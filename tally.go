package chorus

import (
	"math"

	"github.com/chorus/chorus/internal/sentiment"
	"github.com/chorus/chorus/internal/theme"
	"github.com/chorus/chorus/internal/trend"
)

// A tally holds the counts of some documents. Tallies add up exactly, in any
// order, which is how the counts of groups become those of a run.
type tally struct {
	documents, duplicates, empty, sentences int

	ratings      ratingSum
	distribution [mostSteps]int
	sentiment    Sentiment
	emotions     [sentiment.Worry + 1]int
	themes       []themeTally
	days         trend.Tally
}

type themeTally struct {
	theme.Counts
	ratings ratingSum
}

// add adds other, for the themes that t has.
func (t *tally) add(other *tally) {
	t.documents += other.documents
	t.duplicates += other.duplicates
	t.empty += other.empty
	t.sentences += other.sentences
	t.ratings.add(other.ratings)
	for step, count := range other.distribution {
		t.distribution[step] += count
	}
	t.sentiment.Positive += other.sentiment.Positive
	t.sentiment.Neutral += other.sentiment.Neutral
	t.sentiment.Negative += other.sentiment.Negative
	t.sentiment.FromRating += other.sentiment.FromRating
	for emotion, count := range other.emotions {
		t.emotions[emotion] += count
	}
	t.days.Merge(&other.days, len(t.themes))
	for index := range t.themes {
		sum, part := &t.themes[index], other.themes[index]
		sum.All += part.All
		sum.Positive += part.Positive
		sum.Negative += part.Negative
		sum.ratings.add(part.ratings)
	}
}

// count tallies the documents of an analysis.
func (a *analysis) count() *tally {
	t := &tally{sentences: len(a.corpus.Sentences), themes: make([]themeTally, len(a.themes))}
	// sides has a bit for each side that the current document takes on a theme.
	sides := make([]uint8, len(a.themes))
	for index, mentions := range a.documents() {
		rating := a.records[index].Rating
		t.documents++
		t.ratings.add(sumOf(rating))
		if rating != nil {
			t.distribution[int(math.Round(a.scale.place(*rating)*float64(a.scale.steps()-1)))]++
		}
		if a.readings == nil {
			continue
		}
		t.countFeeling(a, index)
		day := a.countDay(&t.days, index)
		for _, mention := range mentions {
			sides[mention.Theme] |= 1 << mention.Side
		}
		for _, mention := range mentions {
			if taken, counts := sides[mention.Theme], &t.themes[mention.Theme]; taken != 0 {
				positive, negative := int(taken>>theme.Positive&1), int(taken>>theme.Negative&1)
				counts.All++
				counts.Positive += positive
				counts.Negative += negative
				counts.ratings.add(sumOf(rating))
				if day != nil {
					day[mention.Theme].Add(trend.Counts{1, positive, negative})
				}
				sides[mention.Theme] = 0
			}
		}
	}
	t.empty = len(a.records) - t.documents
	return t
}

func (t *tally) countFeeling(a *analysis, document int) {
	polarity := a.polarityOf(document)
	switch polarity {
	case Positive:
		t.sentiment.Positive++
	case Neutral:
		t.sentiment.Neutral++
	case Negative:
		t.sentiment.Negative++
	}
	if polarity != "" && !a.readable(document) {
		t.sentiment.FromRating++
	}
	var shown [len(t.emotions)]int
	for _, reading := range a.readingsOf(document) {
		shown[reading.Emotion] = 1
	}
	for emotion := range shown {
		t.emotions[emotion] += shown[emotion]
	}
}

// summary returns the part of a Summary that is only counts.
func (t *tally) summary(scale Scale, withFeelings bool) Summary {
	summary := Summary{Documents: t.documents, Duplicates: t.duplicates, Empty: t.empty, SentenceCount: t.sentences}
	if t.ratings.count > 0 {
		distribution := append([]int(nil), t.distribution[:scale.steps()]...)
		summary.Rating = &Rating{rounded(t.ratings.mean()), int(t.ratings.count), scale, distribution}
	}
	if !withFeelings || t.sentiment == (Sentiment{}) {
		return summary
	}
	summary.Sentiment = new(t.sentiment)
	for emotion := sentiment.Joy; int(emotion) < len(t.emotions); emotion++ {
		if count := t.emotions[emotion]; count > 0 {
			if summary.Emotions == nil {
				summary.Emotions = map[string]int{}
			}
			summary.Emotions[emotion.String()] = count
		}
	}
	return summary
}

// theme returns the counts of the theme at an index, under its name.
func (t *tally) theme(index int, named theme.Theme) Theme {
	counts := t.themes[index]
	return Theme{
		Name: named.Name, Language: string(named.Language), Documents: counts.All,
		Positive: counts.Positive, Negative: counts.Negative, RatingImpact: t.ratings.impactOf(counts.ratings),
	}
}
