package ingest

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/chorus/chorus/internal/groupname"
)

// A filter is the parsed form of --where, --since and --until.
type filter struct {
	conditions []condition
	// since is the first moment kept, and before the first one after; either may be zero.
	since, before time.Time
}

type condition struct {
	field, operator, value string
	number                 float64
	numeric                bool

	// These depend on the field's column, and are set by filter.on. A cell is
	// equal to the value if fold makes it folded.
	fold     func(string) string
	folded   string
	isRating bool
	words    ratingWords
}

func newFilter(opts Options) (f filter, err error) {
	for _, where := range opts.Where {
		c, err := parseCondition(where)
		if err != nil {
			return f, err
		}
		f.conditions = append(f.conditions, c)
	}
	if f.since, _, err = parsePeriod("--since", opts.Since); err != nil {
		return f, err
	}
	if _, f.before, err = parsePeriod("--until", opts.Until); err != nil {
		return f, err
	}
	if !f.before.IsZero() && !f.since.Before(f.before) {
		return f, fmt.Errorf("--since %s is after --until %s", opts.Since, opts.Until)
	}
	return f, nil
}

func parseCondition(where string) (condition, error) {
	start := strings.IndexAny(where, "=<>")
	end := start + 1
	if start > 0 && where[start-1:end] == "!=" {
		start--
	} else if start > 0 && strings.HasPrefix(where[end:], "=") {
		end++
	}
	if start <= 0 {
		return condition{}, fmt.Errorf("--where %q is not FIELD=VALUE", where)
	}
	c := condition{field: strings.TrimSpace(where[:start]), operator: strings.Replace(where[start:end], "==", "=", 1), value: strings.TrimSpace(where[end:])}
	c.number, c.numeric = parseNumber(c.value)
	if !c.numeric && c.operator != "=" && c.operator != "!=" {
		return c, fmt.Errorf("--where %q needs a number after %s; for dates, use --since and --until", where, c.operator)
	}
	return c, nil
}

// parsePeriod returns the start of a year, month, day or second, and of the next.
func parsePeriod(flag, s string) (start, next time.Time, err error) {
	if s == "" {
		return start, next, nil
	}
	for _, period := range []struct {
		layout              string
		years, months, days int
	}{{"2006", 1, 0, 0}, {"2006-1", 0, 1, 0}, {"2006-1-2", 0, 0, 1}} {
		if start, err = time.Parse(period.layout, s); err == nil {
			return start, start.AddDate(period.years, period.months, period.days), nil
		}
	}
	if start, err = time.Parse(time.RFC3339, s); err != nil {
		return start, next, fmt.Errorf("%s %q is not a date such as 2024, 2024-03, 2024-03-01 or 2024-03-01T12:00:00Z", flag, s)
	}
	return start, start.Add(time.Second), nil
}

// on returns the filter for one layout's rows.
func (f filter) on(columns Columns) filter {
	f.conditions = slices.Clone(f.conditions)
	for i, column := range columns.Where {
		c, name := &f.conditions[i], parseName(column)
		c.fold = groupname.Fold
		if column == columns.Group || name.ends(kindID) || name.groupRank() > 0 {
			c.fold = groupname.Key
		}
		if c.folded = c.fold(c.value); column == columns.Rating {
			c.isRating, c.words = true, columns.RatingWords
		}
	}
	return f
}

func (f filter) hasDates() bool { return !f.since.IsZero() || !f.before.IsZero() }
func (f filter) keepsAll() bool { return !f.hasDates() && len(f.conditions) == 0 }

func (f filter) covers(date time.Time) bool {
	return !f.hasDates() || !date.IsZero() && !date.Before(f.since) && (f.before.IsZero() || date.Before(f.before))
}

// matches reports whether a row meets every condition, given each one's column.
// Of several values that one column is to equal, any will do.
func (f filter) matches(cells []string, columns []int) bool {
	for i, c := range f.conditions {
		cell := cellAt(cells, columns[i])
		met := c.holds(cell)
		for j, other := range f.conditions {
			met = met || j != i && c.operator == "=" && other.operator == "=" && columns[j] == columns[i] && other.holds(cell)
		}
		if !met {
			return false
		}
	}
	return true
}

// holds compares by value only in the rating column, since version 1.10 is not
// 1.1, nor id 007 id 7. A trailing ".0" is what a data frame makes of a whole number.
func (c condition) holds(cell string) bool {
	if c.operator == "=" || c.operator == "!=" {
		equal := c.fold(cell) == c.folded || c.numeric && strings.TrimSuffix(cell, ".0") == c.value
		if !equal && c.numeric && c.isRating {
			rating, _, ok := parseRating(c.words.numbered(cell))
			equal = ok && rating == c.number
		}
		return equal == (c.operator == "=")
	}
	number, ok := parseNumber(cell)
	if !ok {
		number, _, ok = parseRating(c.words.numbered(cell))
	}
	sign := "<=>"[cmp.Compare(number, c.number)+1]
	return ok && strings.IndexByte(c.operator, sign) >= 0
}
