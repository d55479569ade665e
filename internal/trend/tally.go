// Package trend counts documents by day, and finds the themes that differ by
// more than chance between one run of documents and the next.
//
// A Tally holds only sums of integers, so tallies merge in any order to the
// same result, and take memory by the day, not by the document.
package trend

import (
	"maps"
	"slices"
	"time"
)

// A Side is one way to count a theme's documents.
type Side int

// The sides. Any counts every document that speaks of the theme.
const (
	Any Side = iota
	Positive
	Negative
)

// Counts holds a theme's documents by Side.
type Counts [3]int

// Add adds other to c.
func (c *Counts) Add(other Counts) {
	for side, n := range other {
		c[side] += n
	}
}

// A Sample is the counts of some documents.
type Sample struct {
	Documents                   int
	Positive, Neutral, Negative int
	// Ratings is how many have a rating, and RatingTotal their sum in the caller's unit.
	Ratings, RatingTotal int64
	Themes               []Counts
}

func (s *Sample) add(other *Sample) {
	s.Documents += other.Documents
	s.Positive += other.Positive
	s.Neutral += other.Neutral
	s.Negative += other.Negative
	s.Ratings += other.Ratings
	s.RatingTotal += other.RatingTotal
	if s.Themes == nil {
		s.Themes = make([]Counts, len(other.Themes))
	}
	for theme, counts := range other.Themes[:min(len(s.Themes), len(other.Themes))] {
		s.Themes[theme].Add(counts)
	}
}

// A Tally holds a Sample for each day in UTC. The zero Tally is empty.
type Tally struct {
	days map[int64]*Sample
	// first and last are the earliest and the latest date.
	first, last time.Time
}

const (
	secondsPerDay = 24 * 60 * 60
	oneDay        = secondsPerDay * time.Second
)

// On returns the Sample of a date's day, to be counted into.
func (t *Tally) On(date time.Time, themes int) *Sample {
	t.reach(date)
	return t.day(date.Truncate(oneDay).Unix()/secondsPerDay, themes)
}

func (t *Tally) reach(date time.Time) {
	if t.first.IsZero() || date.Before(t.first) {
		t.first = date.UTC()
	}
	if t.last.IsZero() || date.After(t.last) {
		t.last = date.UTC()
	}
}

func (t *Tally) day(number int64, themes int) *Sample {
	sample := t.days[number]
	if sample == nil {
		if t.days == nil {
			t.days = map[int64]*Sample{}
		}
		sample = &Sample{Themes: make([]Counts, themes)}
		t.days[number] = sample
	}
	return sample
}

// Merge adds another tally, for so many of its first themes.
func (t *Tally) Merge(other *Tally, themes int) {
	if other.days != nil {
		t.reach(other.first)
		t.reach(other.last)
	}
	for number, sample := range other.days {
		t.day(number, themes).add(sample)
	}
}

// A Period is the Sample of a day, a week from Monday, a month, a quarter or a year.
type Period struct {
	Start time.Time
	// Partial marks a period that the first or last document cuts short.
	Partial bool
	Sample
}

// Periods returns the periods that have documents, oldest first. Their unit is
// the one that suits the span, or a longer one if only that fills them.
func (t *Tally) Periods() (Unit, []Period) {
	numbers := slices.Sorted(maps.Keys(t.days))
	if len(numbers) == 0 {
		return Day, nil
	}
	first, last := numbers[0], numbers[len(numbers)-1]
	units := unitsFor(last - first + 1)
	unit := units[max(0, slices.IndexFunc(units, func(u Unit) bool { return t.fills(u, numbers) }))]
	var periods []Period
	for _, number := range numbers {
		if start := unit.start(dateOf(number)); len(periods) == 0 || start.After(periods[len(periods)-1].Start) {
			periods = append(periods, Period{Start: start})
		}
		periods[len(periods)-1].add(t.days[number])
	}
	start, end := &periods[0], &periods[len(periods)-1]
	start.Partial = start.Start.Before(dateOf(first))
	end.Partial = end.Partial || unit.start(dateOf(last+1)).Equal(end.Start)
	if unit == Day {
		// Nights are quiet, so a few hours do not count. Midnight means that no time was given.
		const night = 4 * time.Hour
		start.Partial = t.first.Sub(start.Start) > night
		end.Partial = end.Partial || !t.last.Equal(end.Start) && t.last.Sub(end.Start) < oneDay-night
	}
	return unit, periods
}

// fills reports whether two or more periods have enough documents for a share
// to mean something, and hold three quarters of them all.
func (t *Tally) fills(unit Unit, numbers []int64) bool {
	sizes := map[time.Time]int{}
	for _, number := range numbers {
		sizes[unit.start(dateOf(number))] += t.days[number].Documents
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
