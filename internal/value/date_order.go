package value

import (
	"fmt"
	"slices"

	"github.com/chorus/chorus/internal/format"
)

// A DateSurvey is a column's evidence on the order of day, month and year.
type DateSurvey struct {
	// Written counts the dates that are more than a bare number.
	Written, Bare, Dotted, dashed int
	Unread                        Tally
	// against holds, for each order, the dates that only another can read.
	against [len(DateOrders)]Tally
	// twofold holds the dates that two orders read differently.
	twofold Tally
}

// Add reports whether the cell is a date.
func (p *DateSurvey) Add(file string, row int, cell string) bool {
	r := ParseDate(cell)
	switch {
	case !r.Valid():
		p.Unread.Add(file, row, cell)
		return false
	case r.Bare:
		p.Bare++
		return true
	case r.Separator == '.':
		p.Dotted++
	case r.Separator == '-':
		p.dashed++
	}
	p.Written++
	for order, date := range r.In {
		if date.IsZero() {
			p.against[order].Add(file, row, cell)
		}
	}
	if r.Twofold() {
		p.twofold.Add(file, row, cell)
	}
	return true
}

// Twofold reports whether two orders read the date differently.
func (r Date) Twofold() bool {
	for order, date := range r.In {
		if next := r.In[(order+1)%len(r.In)]; !date.IsZero() && !next.IsZero() && !next.Equal(date) {
			return true
		}
	}
	return false
}

// Merge adds the dates of another file.
func (p *DateSurvey) Merge(other DateSurvey) {
	p.Written += other.Written
	p.Bare += other.Bare
	p.Dotted += other.Dotted
	p.dashed += other.dashed
	p.Unread.Merge(other.Unread)
	p.twofold.Merge(other.twofold)
	for order := range p.against {
		p.against[order].Merge(other.against[order])
	}
}

// Order returns the one order that reads every date, or "" if it does not matter.
func (p *DateSurvey) Order(asked string) (string, error) {
	if order := slices.Index(DateOrders[:], asked); order >= 0 {
		if t := p.against[order]; t.Count > 0 {
			return "", &format.Error{File: t.File, Row: t.Row, Err: fmt.Errorf("the date %q is not in the order of --date-order %s; mend it, or say --date none", t.Value, asked)}
		}
		return asked, nil
	}
	var possible []string
	for order, t := range p.against {
		// By custom, a short year comes first only before a dash.
		if t.Count == 0 && (order != YearFirst || p.dashed > 0 || possible == nil || p.twofold.Count == 0) {
			possible = append(possible, DateOrders[order])
		}
	}
	day, month, t := p.against[MonthFirst], p.against[DayFirst], p.twofold
	switch {
	case len(possible) == 0:
		return "", &format.Error{File: month.File, Row: month.Row, Err: fmt.Errorf("the date %q is not in the order of %q (row %d); write the dates one way, or say --date none", month.Value, day.Value, day.Row)}
	case len(possible) == len(DateOrders) && t.Count == 0:
		return "", nil
	case len(possible) == 1, t.Count == 0, p.Dotted == p.Written: // Dots put the day first.
		return possible[0], nil
	}
	return "", &format.Error{File: t.File, Row: t.Row, Err: fmt.Errorf("the date %q can be read two ways, and no other date settles it; say --date-order %s or %s, or --date none", t.Value, possible[0], possible[1])}
}
