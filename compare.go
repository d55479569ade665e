package chorus

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/chorus/chorus/internal/groupname"
	"github.com/chorus/chorus/internal/method"
	"github.com/chorus/chorus/internal/trend"
)

// A Side is one of two sets of documents to compare: a product, a period, a
// file or a segment. It may span groups.
type Side struct {
	Name      string
	Documents []Document
}

// A Comparison sets two sides' documents against each other, theme by theme.
type Comparison struct {
	A SideTotals `json:"a"`
	B SideTotals `json:"b"`
	// Themes are found in both sides together, the most talked of first.
	Themes []Contrast `json:"themes"`
	// Differences are those that are more than chance, the largest first.
	Differences []Difference `json:"differences"`
}

// SideTotals count one side's documents.
type SideTotals struct {
	Name      string `json:"name"`
	Documents int    `json:"documents"`
	// Rating is the mean, and nil where no document has one.
	Rating    *float64  `json:"rating,omitempty"`
	Sentiment Sentiment `json:"sentiment"`
}

// A Contrast is one theme's counts on both sides.
type Contrast struct {
	Name string      `json:"name"`
	A    ThemeCounts `json:"a"`
	B    ThemeCounts `json:"b"`
}

// ThemeCounts count the documents that speak of a theme, and that take each side on it.
type ThemeCounts struct {
	Documents int `json:"documents"`
	Positive  int `json:"positive"`
	Negative  int `json:"negative"`
}

// A Difference is a theme whose share of the documents differs between two
// sides. Polarity is empty for its mentions on any side, and P is as in a Change.
type Difference struct {
	Theme    string   `json:"theme"`
	Polarity Polarity `json:"polarity,omitempty"`
	A        Share    `json:"a"`
	B        Share    `json:"b"`
	P        float64  `json:"p"`
	// Main marks the one difference that says most of its theme: that in
	// complaints, unless praise differs over twice as much; failing both, in mentions.
	Main bool `json:"main"`
}

// sideMarks end the groups' names, to keep the two sides' groups apart in one run.
// What follows a comma is no part of a product's name, which is kept out of the themes.
var sideMarks = [2]string{",1", ",2"}

// Compare counts two sides on the same themes, and says where they differ by
// more than chance. The sides should have no documents in common.
func (s *Summarizer) Compare(ctx context.Context, a, b Side) (*Comparison, error) {
	if !s.countsOpinions() {
		return nil, &OptionError{"themes", "must be 1 or more to compare"}
	}
	var documents []Document
	for index, side := range []Side{a, b} {
		if len(side.Documents) == 0 {
			return nil, fmt.Errorf("%q has no reviews to compare", side.Name)
		}
		for _, document := range side.Documents {
			document.Group = groupname.Key(document.Group) + sideMarks[index]
			documents = append(documents, document)
		}
	}
	// Only the counts are wanted, so the sentences are chosen the cheapest way.
	counter := *s
	counter.method, _ = method.Find("lead")
	counter.opts.SkipOverall, counter.opts.Evidence = false, false
	var sides [2]sideTally
	var themes []Theme
	if _, err := counter.Each(ctx, documents, func(group Summary) error {
		themes = group.OverallThemes
		if strings.HasSuffix(group.Group, sideMarks[0]) {
			sides[0].add(&group)
		} else {
			sides[1].add(&group)
		}
		return nil
	}); err != nil {
		return nil, err
	}
	c := &Comparison{A: sides[0].totals(a.Name), B: sides[1].totals(b.Name), Themes: []Contrast{}, Differences: []Difference{}}
	for index, theme := range themes {
		c.Themes = append(c.Themes, Contrast{theme.Name, sides[0].counts(index), sides[1].counts(index)})
	}
	slices.SortFunc(c.Themes, func(x, y Contrast) int {
		return cmp.Or(cmp.Compare(y.A.Documents+y.B.Documents, x.A.Documents+x.B.Documents), cmp.Compare(x.Name, y.Name))
	})
	for _, shift := range trend.Shifts([]trend.Sample{sides[0].Sample, sides[1].Sample}, indexes(len(themes))) {
		c.Differences = append(c.Differences, Difference{
			themes[shift.Theme].Name, shiftPolarities[shift.Side], Share(shift.Before), Share(shift.After), twoDigits(shift.P), shift.Main,
		})
	}
	return c, nil
}

// A sideTally adds up the groups of one side.
type sideTally struct {
	trend.Sample
	fromRating int
}

func (t *sideTally) add(group *Summary) {
	t.Documents += group.Documents
	if r := group.Rating; r != nil {
		t.Ratings += int64(r.Count)
		t.RatingTotal += int64(math.Round(r.Mean*ratingUnit)) * int64(r.Count)
	}
	if s := group.Sentiment; s != nil {
		t.Positive += s.Positive
		t.Neutral += s.Neutral
		t.Negative += s.Negative
		t.fromRating += s.FromRating
	}
	if t.Themes == nil {
		t.Themes = make([]trend.Counts, len(group.OverallThemes))
	}
	for index, theme := range group.OverallThemes {
		t.Themes[index].Add(trend.Counts{theme.Documents, theme.Positive, theme.Negative})
	}
}

func (t *sideTally) totals(name string) SideTotals {
	return SideTotals{name, t.Documents, ratingSum{t.Ratings, t.RatingTotal}.meanIfAny(), Sentiment{t.Positive, t.Neutral, t.Negative, t.fromRating}}
}

func (t *sideTally) counts(theme int) ThemeCounts {
	counts := t.Themes[theme]
	return ThemeCounts{counts[trend.Any], counts[trend.Positive], counts[trend.Negative]}
}
