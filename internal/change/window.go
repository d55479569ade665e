package change

import (
	"fmt"
	"maps"
	"slices"
	"time"
)

const oneDay = 24 * time.Hour

func dayOf(date time.Time) time.Time { return date.UTC().Truncate(oneDay) }

// A part is a stretch of time. The one before the recent is as long as it, and the one before that three times as long.
type part int

const (
	longAgo part = iota
	lately
	justBefore
	justNow
	parts
)

// A span is the parts from one up to another.
type span struct{ from, to part }

var (
	earlier, recent = span{longAgo, justNow}, span{justNow, parts}
	// previous is where a spike lies that has just passed, and ofLate shows whether a change is still news.
	previous, ofLate = span{justBefore, justNow}, span{lately, justNow}
)

// byPart has a count for each part.
type byPart [parts]int32

func (b *byPart) in(s span) (sum int) {
	for _, count := range b[s.from:s.to] {
		sum += int(count)
	}
	return sum
}

func (b *byPart) add(other *byPart) {
	for p, count := range other {
		b[p] += count
	}
}

// A window cuts the dates into parts.
type window struct {
	// since starts the recent period. The others are days that have documents.
	first, lastBefore, since, last time.Time
	starts                         [parts]time.Time
}

func (in *Input) window(query Query) (w window, err error) {
	days := slices.SortedFunc(maps.Keys(in.days), time.Time.Compare)
	if len(days) == 0 {
		return w, ErrNoDates
	}
	w.first, w.last = days[0], days[len(days)-1]
	switch {
	case !query.Since.IsZero():
		w.since = query.Since.UTC()
	case query.Days > 0:
		w.since = w.last.AddDate(0, 0, 1-query.Days)
	default:
		w.since = in.usualSince(days)
	}
	before, _ := slices.BinarySearchFunc(days, w.since, time.Time.Compare)
	if before == 0 || w.last.Before(dayOf(w.since)) {
		return w, w.check(before, len(days)-before)
	}
	w.lastBefore = days[before-1]
	length := int((w.last.Unix()-dayOf(w.since).Unix())/int64(oneDay/time.Second)) + 1
	w.starts = [parts]time.Time{lately: w.since.AddDate(0, 0, -4*length), justBefore: w.since.AddDate(0, 0, -length), justNow: w.since}
	return w, nil
}

// usualSince gives the recent period a week, or longer if that has too few documents to show
// anything. Where no such length leaves most of them earlier, it takes the latest fifth.
func (in *Input) usualSince(days []time.Time) time.Time {
	const fewest = 50
	fromDay := make([]int, len(days)+1)
	for index, day := range slices.Backward(days) {
		fromDay[index] = fromDay[index+1] + in.days[day]
	}
	for _, length := range [...]int{7, 14, 30, 90, 365} {
		since := days[len(days)-1].AddDate(0, 0, 1-length)
		if at, _ := slices.BinarySearchFunc(days, since, time.Time.Compare); fromDay[at] >= fewest && 3*fromDay[at] <= 2*fromDay[0] {
			return since
		}
	}
	at := len(days) - 1
	for at > 1 && 5*fromDay[at] < fromDay[0] {
		at--
	}
	return days[at]
}

func (w *window) partOf(date time.Time) part {
	p := justNow
	for p > longAgo && date.Before(w.starts[p]) {
		p--
	}
	return p
}

// check reports a side that has no documents.
func (w *window) check(before, after int) error {
	since, first, last := w.since.Format(time.DateOnly), w.first.Format(time.DateOnly), w.last.Format(time.DateOnly)
	switch {
	case before > 0 && after > 0:
		return nil
	case first == last:
		return fmt.Errorf("every review is dated %s, so there is nothing to compare them with; add an earlier export", first)
	case after == 0:
		return fmt.Errorf("no review is dated %s or later: they run from %s to %s; give --since a date between those", since, first, last)
	}
	return fmt.Errorf("no review is dated before %s to compare with: they run from %s to %s; give --since a later date, or add an earlier export", since, first, last)
}
