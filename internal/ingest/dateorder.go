package ingest

import (
	"fmt"
	"slices"
)

// A dateProfile is a column's evidence on the order of day, month and year.
type dateProfile struct {
	// written counts the dates that are more than a bare number.
	written, bare, dotted, dashed int
	unread                        tally
	// against holds, for each order, the dates that only another can read.
	against [len(dateOrders)]tally
	// twofold holds the dates that two orders read differently.
	twofold tally
}

// add reports whether the cell is a date.
func (p *dateProfile) add(file string, row int, cell string) bool {
	r := parseDate(cell)
	switch {
	case !r.valid():
		p.unread.add(file, row, cell)
		return false
	case r.bare:
		p.bare++
		return true
	case r.separator == '.':
		p.dotted++
	case r.separator == '-':
		p.dashed++
	}
	p.written++
	for order, date := range r.in {
		if date.IsZero() {
			p.against[order].add(file, row, cell)
		}
	}
	if r.twofold() {
		p.twofold.add(file, row, cell)
	}
	return true
}

// twofold reports whether two orders read the date differently.
func (r reading) twofold() bool {
	for order, date := range r.in {
		if next := r.in[(order+1)%len(r.in)]; !date.IsZero() && !next.IsZero() && !next.Equal(date) {
			return true
		}
	}
	return false
}

func (p *dateProfile) merge(other dateProfile) {
	p.written += other.written
	p.bare += other.bare
	p.dotted += other.dotted
	p.dashed += other.dashed
	p.unread.merge(other.unread)
	p.twofold.merge(other.twofold)
	for order := range p.against {
		p.against[order].merge(other.against[order])
	}
}

// order returns the one order that reads every date, or "" if it does not matter.
func (p *dateProfile) order(asked string) (string, error) {
	if order := slices.Index(dateOrders[:], asked); order >= 0 {
		if t := p.against[order]; t.count > 0 {
			return "", &Error{t.file, t.row, fmt.Errorf("the date %q is not in the order of --date-order %s; mend it, or say --date none", t.value, asked)}
		}
		return asked, nil
	}
	var possible []string
	for order, t := range p.against {
		// By custom, a short year comes first only before a dash.
		if t.count == 0 && (order != yearFirst || p.dashed > 0 || possible == nil || p.twofold.count == 0) {
			possible = append(possible, dateOrders[order])
		}
	}
	day, month, t := p.against[monthFirst], p.against[dayFirst], p.twofold
	switch {
	case len(possible) == 0:
		return "", &Error{month.file, month.row, fmt.Errorf("the date %q is not in the order of %q (row %d); write the dates one way, or say --date none", month.value, day.value, day.row)}
	case len(possible) == len(dateOrders) && t.count == 0:
		return "", nil
	case len(possible) == 1, t.count == 0, p.dotted == p.written: // Dots put the day first.
		return possible[0], nil
	}
	return "", &Error{t.file, t.row, fmt.Errorf("the date %q can be read two ways, and no other date settles it; say --date-order %s or %s, or --date none", t.value, possible[0], possible[1])}
}
