package value

import (
	"slices"
	"time"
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
	periods [len(DateOrders)]period
}

// A period is the first and the last of some dates, in Unix time.
type period struct {
	first, last int64
	any         bool
}

func (p *period) add(other period) {
	if !p.any {
		*p = other
	} else if other.any {
		p.first, p.last = min(p.first, other.first), max(p.last, other.last)
	}
}

func (p period) days() float64 { return float64(p.last-p.first) / (24 * 60 * 60) }

// Add counts a cell that so many rows have, and reports whether it is a date.
func (s *DateSurvey) Add(file string, row int, cell string, rows int) bool {
	date := ParseDate(cell)
	if !date.Valid() {
		s.Unread.addRows(file, row, cell, rows)
		return false
	}
	for order, in := range date.In {
		if in.IsZero() {
			s.against[order].addRows(file, row, cell, rows)
		} else {
			s.periods[order].add(period{in.Unix(), in.Unix(), true})
		}
	}
	switch {
	case date.Bare:
		s.Bare += rows
		return true
	case date.Separator == '.':
		s.Dotted += rows
	case date.Separator == '-':
		s.dashed += rows
	}
	if s.Written += rows; date.Separator != 0 && date.Twofold() {
		s.twofold.addRows(file, row, cell, rows)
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
func (s *DateSurvey) Merge(other *DateSurvey) {
	s.Written += other.Written
	s.Bare += other.Bare
	s.Dotted += other.Dotted
	s.dashed += other.dashed
	s.Unread.Merge(other.Unread)
	s.twofold.Merge(other.twofold)
	for order, theirs := range other.periods {
		s.against[order].Merge(other.against[order])
		s.periods[order].add(theirs)
	}
}

// Days returns how long the dates run, in the order that makes that longest.
func (s *DateSurvey) Days() float64 {
	return max(s.periods[DayFirst].days(), s.periods[MonthFirst].days(), s.periods[YearFirst].days())
}

// NeedsOrder reports whether the order bears on any date.
func (s *DateSurvey) NeedsOrder() bool {
	return s.twofold.Count > 0 || slices.ContainsFunc(s.against[:], func(t Tally) bool { return t.Count > 0 })
}

// possible returns the orders that read every date, less those that custom or the years rule out.
func (s *DateSurvey) possible() (orders []int) {
	for order, t := range s.against {
		if t.Count == 0 {
			orders = append(orders, order)
		}
	}
	if len(orders) < 2 || !slices.Contains(orders, YearFirst) || s.twofold.Count == 0 {
		return orders
	}
	// Days that are read as years spread a few weeks over decades. The first of each month, read as a year, is 2001.
	leading, trailing := s.periods[YearFirst], s.periods[orders[0]]
	switch {
	case trailing.days() > max(700, 4*leading.days()) && time.Unix(leading.first, 0).UTC().Year() > 2001:
		return []int{YearFirst}
	case leading.days() > max(700, 4*trailing.days()), s.dashed == 0: // By custom, a short year comes first only before a dash.
		return orders[:len(orders)-1]
	}
	return orders
}

// Order returns the one order that reads every date, or "" if it does not matter.
func (s *DateSurvey) Order(asked string) (string, error) {
	if order := slices.Index(DateOrders[:], asked); order >= 0 {
		if t := s.against[order]; t.Count > 0 {
			return "", t.errorf("the date %q is not in the order of --date-order %s; fix it, or use --date none", t.Value, asked)
		}
		return asked, nil
	}
	possible := s.possible()
	switch day, month := s.against[MonthFirst], s.against[DayFirst]; {
	case !s.NeedsOrder():
		return "", nil
	case len(possible) == 0:
		return "", month.errorf("the date %q is not in the order of %q (row %d); write the dates one way", month.Value, day.Value, day.Row)
	case len(possible) == 1, s.twofold.Count == 0, s.Dotted == s.Written: // Dots put the day first.
		return DateOrders[possible[0]], nil
	}
	return "", s.unsure(possible[0], possible[1])
}

func (s *DateSurvey) unsure(a, b int) error {
	return s.twofold.errorf("the date %q can be read two ways, and no other date settles it; use --date-order %s or %s", s.twofold.Value, DateOrders[a], DateOrders[b])
}

// OrderAmong is Order for one of several files. A file that fits two orders
// takes that of all the files, unless its own dates speak against it.
func (s *DateSurvey) OrderAmong(all, settled *DateSurvey, asked string) (string, error) {
	shared, err := all.Order(asked)
	own := s.possible()
	switch {
	case len(all.possible()) == 0 && len(own) == 1:
		return DateOrders[own[0]], nil
	case len(all.possible()) == 0, err != nil && asked == "":
		return s.Order(asked)
	case asked != "" || len(own) < 2 || own[1] != MonthFirst || shared != "dmy" && shared != "mdy":
		return shared, err
	}
	// A run of days in one month, read the wrong way round, is the same day of many months.
	order := slices.Index(DateOrders[:], shared)
	other := DayFirst + MonthFirst - order
	run, theirs := s.periods[other], settled.periods[order]
	switch {
	case run.days() < 3 || run.days() > 12 || s.periods[order].days() < 60 || !theirs.any:
		return shared, nil
	case run.first > theirs.last || run.last < theirs.first:
		return "", s.unsure(DayFirst, MonthFirst)
	}
	return DateOrders[other], nil
}

// Settles reports whether the dates fit only one order.
func (s *DateSurvey) Settles() bool { return len(s.possible()) == 1 }
