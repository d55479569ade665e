package chorus

import (
	"cmp"
	"context"
	"iter"
	"time"

	"github.com/chorus/chorus/internal/change"
	"github.com/chorus/chorus/internal/engine"
)

// A ChangeQuery says which documents are recent. The zero value takes the week up to the latest date, or longer if that has too few.
type ChangeQuery struct {
	// Since starts the recent period. Without it, the period is the last so many Days, up to the latest date.
	Since time.Time
	Days  int
	// Point is the id or name of one point to report with its rows, whether it changed or not.
	Point string
	// Rows asks for the rows of every change, which takes memory for each document.
	Rows bool
}

// A ChangeReport sets the recent documents against all the earlier ones.
type ChangeReport struct {
	// Changes has first the complaints that grew, then those that shrank, and then praise; the surest first in each.
	Changes []PointChange `json:"changes"`
	Before  Span          `json:"before"`
	After   Span          `json:"after"`
	// Tested is the number of points that were compared.
	Tested int `json:"tested"`
	// Undated counts the records that are in neither period.
	Undated int `json:"undated,omitempty"`
	// Unmatched counts the recent documents whose product has no earlier ones in their language. They cannot show a change.
	Unmatched int `json:"unmatched,omitempty"`
}

// A Span is the documents from one day in UTC to another, both written as 2006-01-02.
type Span struct {
	Since     string `json:"since"`
	Until     string `json:"until"`
	Documents int    `json:"documents"`
	// Rating is the mean, and nil where no document has one.
	Rating *float64 `json:"rating,omitempty"`
}

// A PointChange is a point whose share of the documents differs by more than chance, with the mix of products and languages held fixed.
type PointChange struct {
	// Kind is "new", "rising", "falling" or "over", or "steady" for a ChangeQuery.Point that is none of them.
	Kind string `json:"kind"`
	// Point is the point's id.
	Point    string   `json:"point"`
	Name     string   `json:"name"`
	Polarity Polarity `json:"polarity"`
	Before   Share    `json:"before"`
	After    Share    `json:"after"`
	// BeforeSince is set for a spike that has just passed. Before then counts only from that day.
	BeforeSince string `json:"before_since,omitempty"`
	// P is the p-value, corrected for all that was tried.
	P float64 `json:"p,omitempty"`
	// Where has up to two values that hold most of the change. Like Quotes, it is of the period with more of the point.
	Where  []Concentration `json:"where,omitempty"`
	Quotes []Sentence      `json:"quotes"`
	// Rows has one for each document in Before and After, the latest first, if the query asks for them.
	Rows []ChangeRow `json:"rows,omitempty"`
	// Private is as in a Point.
	Private []string `json:"-"`
}

// Alarms reports whether the change is a complaint that is new or rising.
func (c PointChange) Alarms() bool {
	return c.Polarity == Negative && (c.Kind == string(change.New) || c.Kind == string(change.Rising))
}

// A Concentration is a point's share of the documents with one value of a field, and of the others.
type Concentration struct {
	// Field is one of Document.Fields, or "product" for the Group.
	Field   string `json:"field"`
	Value   string `json:"value"`
	Inside  Share  `json:"inside"`
	Outside Share  `json:"outside"`
}

// A ChangeRow is a document that makes a point, and the sentence in which it does so most surely.
type ChangeRow struct {
	Text string `json:"text"`
	Source
	Group string `json:"group,omitempty"`
	Date  string `json:"date"`
	// Recent tells the documents of After from those of Before.
	Recent bool `json:"recent"`
	// Private is the document's.
	Private []string `json:"-"`
}

// ErrNoDates is returned by Changes for documents of which none has a date.
var ErrNoDates = change.ErrNoDates

// Changes says which points are new, rising, falling or over in the recent documents.
func (s *Summarizer) Changes(ctx context.Context, documents []Document, query ChangeQuery) (*ChangeReport, error) {
	return s.StreamChanges(ctx, each(documents), query)
}

// StreamChanges is Changes for documents too many to keep. It reads them once, as Stream does.
func (s *Summarizer) StreamChanges(ctx context.Context, documents iter.Seq2[Document, error], query ChangeQuery) (*ChangeReport, error) {
	if s.engine.Annotator.Points == 0 && s.engine.Annotator.Coder == nil {
		return nil, &OptionError{"points", "and themes must be 1 or more to find changes"}
	}
	in := change.NewInput(s.engine.Budget, s.opts.Workers)
	defer in.Close()
	scale, err := s.gather(ctx, in.Add, documents)
	if err != nil {
		return nil, err
	}
	found, err := change.Find(ctx, s.engine, in, scale, change.Query(query))
	if err != nil {
		return nil, err
	}
	span := func(p change.Period) Span { return Span{dayOf(p.First), dayOf(p.Last), p.Documents, p.Ratings.Mean()} }
	report := &ChangeReport{[]PointChange{}, span(found.Before), span(found.After), found.Tested, found.Undated, found.Unmatched}
	for _, c := range found.Changes {
		report.Changes = append(report.Changes, pointChangeOf(c))
	}
	return report, nil
}

func pointChangeOf(c change.Change) PointChange {
	public := PointChange{
		Kind: string(c.Kind), Point: c.ID, Name: c.Name, Polarity: polarityOf(c.Polarity), Before: Share(c.Before), After: Share(c.After),
		BeforeSince: dayOf(c.From), P: c.P, Quotes: append([]Sentence{}, sentencesOf(c.Quotes, new(engine.Codebook))...), Private: c.Private,
	}
	for _, place := range c.Where {
		public.Where = append(public.Where, Concentration{cmp.Or(place.Field, "product"), place.Value, Share(place.Inside), Share(place.Outside)})
	}
	for _, row := range c.Rows {
		public.Rows = append(public.Rows, ChangeRow{row.Text, Source(row.Source), row.Group, dayOf(row.Date), row.Recent, row.Private})
	}
	return public
}

func dayOf(date time.Time) string {
	if date.IsZero() {
		return ""
	}
	return date.UTC().Format(time.DateOnly)
}
