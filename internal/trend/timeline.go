// Package trend counts documents by day, and finds the codebook entries that
// differ by more than chance between one run of documents and the next.
//
// A Timeline holds only sums of integers, so timelines add up in any order to
// the same result, and take memory by the day, not by the document.
package trend

import (
	"maps"
	"slices"
	"time"

	"github.com/chorus/chorus/internal/opinion"
)

// A Timeline holds a tally for each day in UTC. The zero Timeline is empty.
type Timeline struct {
	Days map[int64]*opinion.Tally
	// First and Last are the earliest and the latest date.
	First, Last time.Time
}

const (
	secondsPerDay = 24 * 60 * 60
	oneDay        = secondsPerDay * time.Second
)

// Count adds the tally of a document to its day.
func (t *Timeline) Count(date time.Time, document *opinion.Tally) {
	t.reach(date)
	t.day(date.Truncate(oneDay).Unix() / secondsPerDay).Add(document)
}

func (t *Timeline) reach(date time.Time) {
	if t.First.IsZero() || date.Before(t.First) {
		t.First = date.UTC()
	}
	if t.Last.IsZero() || date.After(t.Last) {
		t.Last = date.UTC()
	}
}

func (t *Timeline) day(number int64) *opinion.Tally {
	tally := t.Days[number]
	if tally == nil {
		if t.Days == nil {
			t.Days = map[int64]*opinion.Tally{}
		}
		tally = &opinion.Tally{}
		t.Days[number] = tally
	}
	return tally
}

// Add adds other to t.
func (t *Timeline) Add(other *Timeline) {
	if other.Days != nil {
		t.reach(other.First)
		t.reach(other.Last)
	}
	for number, tally := range other.Days {
		t.day(number).Add(tally)
	}
}

// Keep forgets every entry but those of ids.
func (t *Timeline) Keep(ids []opinion.ID) {
	for _, tally := range t.Days {
		tally.Keep(ids)
	}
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

// Trend tests the entries of ids. It returns nil unless there are enough
// documents, in more than one period.
func (t *Timeline) Trend(ids []opinion.ID) *Trend {
	dated := 0
	for _, day := range t.Days {
		dated += day.Documents
	}
	if dated < fewestForTrend {
		return nil
	}
	unit, periods := t.periods()
	if len(periods) < 2 {
		return nil
	}
	tallies := make([]*opinion.Tally, len(periods))
	for index := range periods {
		tallies[index] = &periods[index].Tally
	}
	return &Trend{unit, periods, slices.DeleteFunc(Shifts(tallies, ids), func(s Shift) bool { return !s.Main })}
}

// A Period is the tally of a day, a week from Monday, a month, a quarter or a year.
type Period struct {
	Start time.Time
	// Partial marks a period that the first or last document cuts short.
	Partial bool
	opinion.Tally
}

// periods returns the periods that have documents, oldest first. Their unit is
// the one that suits the span, or a longer one if only that fills them.
func (t *Timeline) periods() (Unit, []Period) {
	numbers := slices.Sorted(maps.Keys(t.Days))
	first, last := numbers[0], numbers[len(numbers)-1]
	units := unitsFor(last - first + 1)
	unit := units[max(0, slices.IndexFunc(units, func(u Unit) bool { return t.fills(u, numbers) }))]
	var periods []Period
	for _, number := range numbers {
		if start := unit.start(dateOf(number)); len(periods) == 0 || start.After(periods[len(periods)-1].Start) {
			periods = append(periods, Period{Start: start})
		}
		periods[len(periods)-1].Add(t.Days[number])
	}
	start, end := &periods[0], &periods[len(periods)-1]
	start.Partial = start.Start.Before(dateOf(first))
	end.Partial = end.Partial || unit.start(dateOf(last+1)).Equal(end.Start)
	if unit == Day {
		// Nights are quiet, so a few hours do not count. Midnight means that no time was given.
		const night = 4 * time.Hour
		start.Partial = t.First.Sub(start.Start) > night
		end.Partial = end.Partial || !t.Last.Equal(end.Start) && t.Last.Sub(end.Start) < oneDay-night
	}
	return unit, periods
}

// fills reports whether two or more periods have enough documents for a share
// to mean something, and hold three quarters of them all.
func (t *Timeline) fills(unit Unit, numbers []int64) bool {
	sizes := map[time.Time]int{}
	for _, number := range numbers {
		sizes[unit.start(dateOf(number))] += t.Days[number].Documents
	}
	var full, inFull, all int
	for _, size := range sizes {
		if all += size; size >= minDocuments {
			full, inFull = full+1, inFull+size
		}
	}
	return full >= 2 && 4*inFull >= 3*all
}

func dateOf(day int64) time.Time { return time.Unix(day*secondsPerDay, 0).UTC() }

// A Unit is the length of a Period.
type Unit string

// The units.
const (
	Day     Unit = "day"
	Week    Unit = "week"
	Month   Unit = "month"
	Quarter Unit = "quarter"
	Year    Unit = "year"
)

// unitsFor lists the units from the one that gives at least six periods where
// it can, and few enough to read.
func unitsFor(days int64) []Unit {
	units := []Unit{Day, Week, Month, Quarter, Year}
	switch {
	case days <= 6*7:
		return units
	case days <= 30*7:
		return units[1:]
	}
	return units[2:]
}

func (u Unit) start(day time.Time) time.Time {
	switch u {
	case Week:
		return day.AddDate(0, 0, -(int(day.Weekday())+6)%7)
	case Month:
		return day.AddDate(0, 0, 1-day.Day())
	case Quarter:
		return day.AddDate(0, -int(day.Month()-1)%3, 1-day.Day())
	case Year:
		return day.AddDate(0, 0, 1-day.YearDay())
	}
	return day
}
