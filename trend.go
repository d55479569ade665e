package chorus

import (
	"strconv"
	"time"

	"github.com/chorus/chorus/internal/theme"
	"github.com/chorus/chorus/internal/trend"
)

// fewestForTrend is the number of dated documents below which there is no Trend.
const fewestForTrend = 30

// A Trend is how a group's documents changed over time. Dates are days in UTC,
// written as 2006-01-02.
type Trend struct {
	// Unit is "day", "week", "month", "quarter" or "year", as suits the span and the number of the dates.
	Unit string `json:"unit"`
	// Periods are those that have documents, oldest first.
	Periods []Period `json:"periods"`
	// Changes are the themes that rose or fell by more than chance, each once,
	// the largest first.
	Changes []Change `json:"changes,omitempty"`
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

// A Change is a theme whose share of the documents differs before and after a date.
type Change struct {
	Theme string `json:"theme"`
	// Polarity is the side that changed, chosen as for Difference.Main. It is empty
	// where neither did, but the theme is spoken of more or less often.
	Polarity Polarity `json:"polarity,omitempty"`
	// Since is the start of the first period that After counts.
	Since  string `json:"since"`
	Before Share  `json:"before"`
	After  Share  `json:"after"`
	// P is the p-value of Fisher's exact test, corrected for every theme, side
	// and date that was tried. It is at most 0.05.
	P float64 `json:"p"`
}

// A Share is some of a number of documents.
type Share struct {
	Documents int `json:"documents"`
	Of        int `json:"of"`
}

// countDay counts a document on its day, and returns that day's counts by
// theme for the caller to add to. It returns nil for a document with no date.
func (a *analysis) countDay(days *trend.Tally, document int) []trend.Counts {
	r := a.records[document]
	if r.Date.IsZero() || !a.countsOpinions() {
		return nil
	}
	day, rating := days.On(r.Date, len(a.themes)), sumOf(r.Rating)
	day.Documents++
	day.Ratings += rating.count
	day.RatingTotal += rating.total
	switch a.polarityOf(document) {
	case Positive:
		day.Positive++
	case Neutral:
		day.Neutral++
	case Negative:
		day.Negative++
	}
	return day.Themes
}

// trend returns the tally's periods, and the changes in the shown ones of its themes.
func (t *tally) trend(themes []theme.Theme, shown []int) *Trend {
	if t.documents < fewestForTrend {
		return nil
	}
	unit, periods := t.days.Periods()
	result := &Trend{Unit: string(unit), Undated: t.documents}
	samples := make([]trend.Sample, len(periods))
	for index, p := range periods {
		samples[index], result.Undated = p.Sample, result.Undated-p.Documents
		result.Periods = append(result.Periods, Period{
			Start: p.Start.Format(time.DateOnly), Partial: p.Partial, Documents: p.Documents,
			Positive: p.Positive, Neutral: p.Neutral, Negative: p.Negative,
			Rating: ratingSum{p.Ratings, p.RatingTotal}.meanIfAny(),
		})
	}
	if len(periods) < 2 || t.documents-result.Undated < fewestForTrend {
		return nil
	}
	for _, shift := range trend.Shifts(samples, shown) {
		if !shift.Main {
			continue
		}
		result.Changes = append(result.Changes, Change{
			Theme: themes[shift.Theme].Name, Polarity: shiftPolarities[shift.Side], Since: result.Periods[shift.Split].Start,
			Before: Share(shift.Before), After: Share(shift.After), P: twoDigits(shift.P),
		})
	}
	return result
}

// shiftPolarities is indexed by trend.Side.
var shiftPolarities = [...]Polarity{trend.Any: "", trend.Positive: Positive, trend.Negative: Negative}

func (s ratingSum) meanIfAny() *float64 {
	if s.count == 0 {
		return nil
	}
	return new(rounded(s.mean()))
}

// twoDigits keeps what a p-value means, and drops the digits that can differ between processors.
func twoDigits(p float64) float64 {
	p, _ = strconv.ParseFloat(strconv.FormatFloat(p, 'g', 2, 64), 64)
	return p
}

func indexes(n int) []int {
	all := make([]int, n)
	for index := range all {
		all[index] = index
	}
	return all
}
