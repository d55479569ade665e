package chorus

import (
	"context"
	"fmt"
	"slices"

	"github.com/chorus/chorus/internal/finding"
	"github.com/chorus/chorus/internal/opinion"
)

// A Side is one of two sets of documents to compare: a product, a period, a
// file or a segment. It may span groups.
type Side struct {
	Name      string
	Documents []Document
}

// A Comparison sets two sides' documents against each other, on the same points and themes.
type Comparison struct {
	A SideTotals `json:"a"`
	B SideTotals `json:"b"`
	// Points are the most important of both sides together, and any other that differs.
	Points []PointContrast `json:"points,omitzero"`
	// Themes are found in both sides together, the most talked of first.
	Themes []Contrast `json:"themes"`
	// Differences are those in themes that are more than chance, the largest first.
	Differences []Difference `json:"differences"`
	// TooFew says that a side has under 10 documents, so that nothing was tested.
	TooFew bool `json:"too_few,omitempty"`
	// Evidence holds the documents of A and of B, unscored, when Options.Evidence or Options.Browsable is set.
	Evidence [2][]Evidence `json:"-"`
}

// SideTotals count one side's documents.
type SideTotals struct {
	Name      string `json:"name"`
	Documents int    `json:"documents"`
	// Rating is the mean, and nil where no document has one.
	Rating    *float64  `json:"rating,omitempty"`
	Sentiment Sentiment `json:"sentiment"`
}

// A PointContrast is one point's share of both sides. P is as in a Change, and nil where chance could explain the gap.
type PointContrast struct {
	Point
	A Share    `json:"a"`
	B Share    `json:"b"`
	P *float64 `json:"p,omitempty"`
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

// Compare counts two sides on the same points and themes, and says where they differ by
// more than chance. The sides should have no documents in common.
func (s *Summarizer) Compare(ctx context.Context, a, b Side) (*Comparison, error) {
	if !s.engine.Annotator.CountsOpinions() {
		return nil, &OptionError{"themes", "must be 1 or more to compare"}
	}
	for _, side := range []Side{a, b} {
		if len(side.Documents) == 0 {
			return nil, fmt.Errorf("%q has no reviews to compare", side.Name)
		}
	}
	in, scale, err := s.hold(ctx, a.Documents, b.Documents)
	if err != nil {
		return nil, err
	}
	found, err := s.engine.Compare(ctx, in, len(a.Documents), scale)
	if err != nil {
		return nil, err
	}
	totals := func(name string, c *finding.Counts) SideTotals {
		return SideTotals{name, c.Documents, c.Ratings.Mean(), sentimentOf(c)}
	}
	counts := func(c opinion.Counts) ThemeCounts { return ThemeCounts{c.Documents, c.Positive, c.Negative} }
	c := &Comparison{A: totals(a.Name, &found.A), B: totals(b.Name, &found.B), Themes: []Contrast{}, Differences: []Difference{}}
	c.TooFew = found.TooFew
	for side, batches := range found.Evidence {
		for _, batch := range batches {
			c.Evidence[side] = append(c.Evidence[side], evidenceOf(batch)...)
		}
	}
	for _, entry := range found.Entries {
		c.Themes = append(c.Themes, Contrast{entry.Name, counts(found.A.Of(entry.ID)), counts(found.B.Of(entry.ID))})
	}
	for index, p := range pointsOf(found.Points, &found.Both) {
		id := found.Points[index].ID
		c.Points = append(c.Points, PointContrast{p, Share{found.A.Of(id).Documents, c.A.Documents}, Share{found.B.Of(id).Documents, c.B.Documents}, nil})
	}
	for _, shift := range found.Shifts {
		if at := slices.IndexFunc(found.Points, func(p finding.Point) bool { return p.ID == shift.Entry }); at >= 0 {
			c.Points[at].P = new(shift.P)
			continue
		}
		c.Differences = append(c.Differences, Difference{
			found.Codebook.Name(shift.Entry), polarityOf(shift.Polarity), Share(shift.Before), Share(shift.After), shift.P, shift.Main,
		})
	}
	return c, nil
}
