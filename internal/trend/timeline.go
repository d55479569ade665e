// Package trend counts documents by day, and finds the codebook entries that
// differ by more than chance between one run of documents and the next.
//
// A Timeline holds only sums of integers, so timelines add up in any order to
// the same result, and take memory by the day, not by the document.
package trend

import (
	"math"
	"slices"
	"time"

	"github.com/chorus/chorus/internal/opinion"
	"github.com/chorus/chorus/internal/text"
)

// A Timeline counts documents by their day in UTC. The zero Timeline is empty.
//
// To hold the mix of products and languages fixed, it also keeps what each day
// would count if every stratum, one language of one product, had its own overall
// shares on that day. A stratum is open until those shares are known.
type Timeline struct {
	Open map[text.Language]map[int64]*opinion.Tally `json:",omitempty"`
	Days map[int64]*Sums                            `json:",omitempty"`
	// First and Last are the earliest and the latest date.
	First, Last time.Time
}

// Sums are the counts of the strata that are closed.
type Sums struct {
	opinion.Tally
	// Expected has only entries, and counts in parts of a document.
	Expected opinion.Tally
}

func (d *Sums) add(other *Sums) {
	d.Add(&other.Tally)
	d.Expected.Add(&other.Expected)
}

const (
	secondsPerDay = 24 * 60 * 60
	oneDay        = secondsPerDay * time.Second
	// parts make a document in Sums.Expected. They are whole numbers, so that sums are exact.
	parts = 1e6
)

// Count adds the tally of a document to its day.
func (t *Timeline) Count(date time.Time, language text.Language, document *opinion.Tally) {
	t.reach(date)
	t.open(language, date.Truncate(oneDay).Unix()/secondsPerDay).Add(document)
}

func (t *Timeline) reach(date time.Time) {
	if t.First.IsZero() || date.Before(t.First) {
		t.First = date.UTC()
	}
	if t.Last.IsZero() || date.After(t.Last) {
		t.Last = date.UTC()
	}
}

func (t *Timeline) open(language text.Language, day int64) *opinion.Tally {
	if t.Open == nil {
		t.Open = map[text.Language]map[int64]*opinion.Tally{}
	}
	days := t.Open[language]
	tally := valueAt(&days, day)
	t.Open[language] = days
	return tally
}

// valueAt returns the value of a day, which it makes if need be.
func valueAt[T any](days *map[int64]*T, day int64) *T {
	value := (*days)[day]
	if value == nil {
		if *days == nil {
			*days = map[int64]*T{}
		}
		value = new(T)
		(*days)[day] = value
	}
	return value
}

// Add adds other to t. Their open strata join by language.
func (t *Timeline) Add(other *Timeline) {
	if !other.First.IsZero() {
		t.reach(other.First)
		t.reach(other.Last)
	}
	for language, days := range other.Open {
		for number, tally := range days {
			t.open(language, number).Add(tally)
		}
	}
	for number, day := range other.Days {
		valueAt(&t.Days, number).add(day)
	}
}

// Keep forgets every entry but those of ids, in the Timeline of one product.
func (t *Timeline) Keep(ids []opinion.ID) {
	for _, days := range t.Open {
		for _, tally := range days {
			tally.Keep(ids)
		}
	}
}

// AddProduct is Add for the whole Timeline of one product, whose strata it closes.
// A product too small to have shares of its own stays open, and so pools with its like.
func (t *Timeline) AddProduct(product *Timeline) {
	if product.documents() < minDocuments {
		t.Add(product)
		return
	}
	t.reach(product.First)
	t.reach(product.Last)
	for _, days := range product.Open {
		var all, scratch opinion.Tally
		for _, tally := range days {
			all.Add(tally)
		}
		for number, tally := range days {
			day := valueAt(&t.Days, number)
			day.Add(tally)
			day.expect(&all, tally.Documents, &scratch)
		}
	}
}

// expect adds to Expected so many documents of a stratum.
func (d *Sums) expect(stratum *opinion.Tally, documents int, scratch *opinion.Tally) {
	share := parts * float64(documents) / float64(max(1, stratum.Documents))
	scaled := func(count int) int { return int(math.Round(share * float64(count))) }
	scratch.Entries = scratch.Entries[:0]
	for _, e := range stratum.Entries {
		scratch.Entries = append(scratch.Entries, opinion.EntryCounts{ID: e.ID, Documents: scaled(e.Documents), Positive: scaled(e.Positive), Negative: scaled(e.Negative)})
	}
	d.Expected.Add(scratch)
}

func (t *Timeline) documents() (documents int) {
	for _, days := range t.Open {
		for _, tally := range days {
			documents += tally.Documents
		}
	}
	for _, day := range t.Days {
		documents += day.Documents
	}
	return documents
}

// fewestForTrend is the number of dated documents below which there is no Trend.
const fewestForTrend = 30

// A Trend is a Timeline in periods, and what changed in it.
type Trend struct {
	Unit    Unit
	Periods []Period
	// Changes has one Shift for each entry that changed, the largest first.
	Changes []Shift
}

// Trend tests some stances. It returns
// nil unless there are enough documents, in more than one period.
func (t *Timeline) Trend(stances []opinion.Stance) *Trend {
	if t.documents() < fewestForTrend {
		return nil
	}
	unit, periods := t.periods()
	if len(periods) < 2 {
		return nil
	}
	return &Trend{unit, periods, slices.DeleteFunc(shifts(periods, stances), func(s Shift) bool { return !s.Main })}
}
