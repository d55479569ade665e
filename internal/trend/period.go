package trend

import (
	"maps"
	"slices"
	"time"

	"github.com/chorus/chorus/internal/opinion"
)

// A Period is the Sums of a day, a week from Monday, a month, a quarter or a year.
type Period struct {
	Start time.Time
	// Partial marks a period that the first or last document cuts short.
	Partial bool
	Sums
}

// periods returns the periods that have documents or ratings, oldest first. Their unit is
// the one that suits the span, or a longer one if only that fills them.
func (t *Timeline) periods() (Unit, []Period) {
	sizes := map[int64]int{}
	for number, day := range t.Days {
		sizes[number] += day.Documents
	}
	for _, days := range t.Open {
		for number, tally := range days {
			sizes[number] += tally.Documents
		}
	}
	numbers := slices.Sorted(maps.Keys(sizes))
	first, last := numbers[0], numbers[len(numbers)-1]
	units := unitsFor(last - first + 1)
	unit := units[max(0, slices.IndexFunc(units, func(u Unit) bool { return u.isFilledBy(sizes) }))]
	var periods []Period
	periodOf := make(map[int64]int, len(numbers))
	for _, number := range numbers {
		if start := unit.start(dateOf(number)); len(periods) == 0 || start.After(periods[len(periods)-1].Start) {
			periods = append(periods, Period{Start: start})
		}
		periodOf[number] = len(periods) - 1
	}
	t.addTo(periods, periodOf)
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

// addTo adds each day to its period, and closes the open strata there.
func (t *Timeline) addTo(periods []Period, periodOf map[int64]int) {
	for number, day := range t.Days {
		periods[periodOf[number]].add(day)
	}
	for _, days := range t.Open {
		var all, scratch opinion.Tally
		documents := make([]int, len(periods))
		for number, tally := range days {
			all.Add(tally)
			periods[periodOf[number]].Add(tally)
			documents[periodOf[number]] += tally.Documents
		}
		for index, count := range documents {
			if count > 0 {
				periods[index].expect(&all, count, &scratch)
			}
		}
	}
}

// isFilledBy reports whether two or more periods have enough documents for a share
// to mean something, and hold three quarters of them all.
func (u Unit) isFilledBy(days map[int64]int) bool {
	sizes := map[time.Time]int{}
	for number, documents := range days {
		sizes[u.start(dateOf(number))] += documents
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

// LastDay returns the last day of the period that starts on a day.
func (u Unit) LastDay(start time.Time) time.Time {
	length := map[Unit]struct{ months, days int }{Day: {0, 1}, Week: {0, 7}, Month: {1, 0}, Quarter: {3, 0}, Year: {12, 0}}[u]
	return start.AddDate(0, length.months, length.days-1)
}
