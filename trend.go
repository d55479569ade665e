package chorus

import (
	"time"

	"github.com/chorus/chorus/internal/engine"
	"github.com/chorus/chorus/internal/finding"
)

// A Trend is how a group's documents changed over time. Dates are days in UTC,
// written as 2006-01-02.
type Trend struct {
	// Unit is "day", "week", "month", "quarter" or "year", as suits the span and the number of the dates.
	Unit string `json:"unit"`
	// Periods are those that have documents or ratings, oldest first.
	Periods []Period `json:"periods"`
	// PointChanges and Changes are the points and the themes that rose or fell by more than chance, the largest first.
	PointChanges []Change `json:"point_changes,omitempty"`
	Changes      []Change `json:"changes,omitempty"`
	// Undated is the number of documents that are in no period.
	Undated int `json:"undated,omitempty"`
}

// A Period counts the documents of one Trend.Unit. A week starts on Monday.
type Period struct {
	Start string `json:"start"`
	// Partial marks a period that the group's first or last date cuts short.
	Partial   bool `json:"partial,omitempty"`
	Documents int  `json:"documents"`
	Positive  int  `json:"positive"`
	Neutral   int  `json:"neutral"`
	Negative  int  `json:"negative"`
	// Rating is the mean, and nil where no document has one.
	Rating *float64 `json:"rating,omitempty"`
}

// A Change is a point or a theme whose share of the documents differs before and after a date,
// also with the mix of products and languages held fixed.
type Change struct {
	// Point is the id of a point, which may be one that is not shown, and Name its name.
	Point string `json:"point,omitempty"`
	Name  string `json:"name,omitempty"`
	Theme string `json:"theme,omitempty"`
	// Polarity is the side that changed, chosen as for Difference.Main. It is empty
	// where neither did, but the theme is spoken of more or less often.
	Polarity Polarity `json:"polarity,omitempty"`
	// Since is the start of the first period that After counts.
	Since  string `json:"since"`
	Before Share  `json:"before"`
	After  Share  `json:"after"`
	// Until is set for a spike or a dip that has passed. It is the last day that After counts, and Later counts the rest.
	Until string `json:"until,omitempty"`
	Later Share  `json:"later,omitzero"`
	// P is the p-value of Fisher's exact test, corrected for every point, theme, side
	// and date that was tried. It is at most 0.05.
	P float64 `json:"p"`
}

// A Share is some of a number of documents.
type Share struct {
	Documents int `json:"documents"`
	Of        int `json:"of"`
}

func trendOf(r *engine.Result, counted []finding.Point) *Trend {
	if r.Trend == nil {
		return nil
	}
	t := &Trend{Unit: string(r.Trend.Unit), Undated: r.Counts.Documents}
	for _, p := range r.Trend.Periods {
		t.Periods = append(t.Periods, Period{p.Start.Format(time.DateOnly), p.Partial, p.Documents, p.Positive, p.Neutral, p.Negative, p.Ratings.Mean()})
		t.Undated -= p.Documents
	}
	for _, s := range r.Trend.Changes {
		change := Change{
			Theme: r.Codebook.Name(s.Entry), Polarity: polarityOf(s.Polarity), Since: t.Periods[s.From].Start,
			Before: Share(s.Before), After: Share(s.After), Later: Share(s.Later), P: s.P,
		}
		if s.Later.Of > 0 {
			change.Until = r.Trend.Unit.LastDay(r.Trend.Periods[s.To-1].Start).Format(time.DateOnly)
		}
		if p := finding.FindPoint(counted, s.Entry); p.Key != "" {
			change.Point, change.Name = p.Key, p.Name
			t.PointChanges = append(t.PointChanges, change)
		} else {
			t.Changes = append(t.Changes, change)
		}
	}
	return t
}
