package convert

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/chorus/chorus/internal/column"
	"github.com/chorus/chorus/internal/groupname"
	"github.com/chorus/chorus/internal/phrase"
	"github.com/chorus/chorus/internal/value"
)

// A Filter is the parsed form of --where, --since and --until.
type Filter struct {
	conditions []condition
	// since is the first moment kept, and before the first one after; either may be zero.
	since, before time.Time
}

type condition struct {
	field, operator, value string
	number                 float64
	numeric                bool

	// These depend on the field's column, and are set by Filter.On. A cell is
	// equal to the value if fold makes it folded.
	fold   func(string) string
	folded string
	// ratings is nil unless the column is that of the ratings.
	ratings *value.RatingKey
}

// NewFilter parses the options of those names.
func NewFilter(conditions []string, since, until string) (f Filter, err error) {
	for _, where := range conditions {
		c, err := parseCondition(where)
		if err != nil {
			return f, err
		}
		f.conditions = append(f.conditions, c)
	}
	if f.since, _, err = parsePeriod("--since", since); err != nil {
		return f, err
	}
	if _, f.before, err = parsePeriod("--until", until); err != nil {
		return f, err
	}
	if !f.before.IsZero() && !f.since.Before(f.before) {
		return f, fmt.Errorf("--since %s is after --until %s", since, until)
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
	c.number, c.numeric = value.ParseNumber(c.value)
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

// CheckDate reports a flag's value that NewFilter would not take for a date.
func CheckDate(flag, date string) error {
	_, _, err := parsePeriod(flag, date)
	return err
}

// On returns the filter for one layout's rows.
func (f Filter) On(columns column.Columns) Filter {
	f.conditions = slices.Clone(f.conditions)
	for i, name := range columns.Where {
		c := &f.conditions[i]
		c.fold = groupname.Fold
		if column.HoldsIDs(name) {
			c.fold = groupname.Trim
		} else if name == columns.Group || column.HoldsNames(name) {
			c.fold = groupname.Key
		}
		if c.folded = c.fold(c.value); name == columns.Rating {
			c.ratings = &columns.RatingKey
		}
	}
	return f
}

// Fields returns the field of each condition.
func (f Filter) Fields() (fields []string) {
	for _, c := range f.conditions {
		fields = append(fields, c.field)
	}
	return fields
}

// HasDates reports whether rows are kept by their date.
func (f Filter) HasDates() bool { return !f.since.IsZero() || !f.before.IsZero() }

// KeepsAll reports whether there is nothing to filter by.
func (f Filter) KeepsAll() bool { return !f.HasDates() && len(f.conditions) == 0 }

// Covers reports whether a date is in the period.
func (f Filter) Covers(date time.Time) bool {
	return !f.HasDates() || !date.IsZero() && !date.Before(f.since) && (f.before.IsZero() || date.Before(f.before))
}

// Matches reports whether a row meets every condition, given each one's column.
// Of several values that one column is to equal, any will do.
func (f Filter) Matches(cells []string, columns []int) bool {
	for i, c := range f.conditions {
		cell := column.Cell(cells, columns[i])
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

// Outcomes returns a letter for each condition, by whether a row meets it.
func (f Filter) Outcomes(cells []string, columns []int) string {
	var outcomes strings.Builder
	for i, c := range f.conditions {
		outcomes.WriteString(strconv.FormatBool(c.holds(column.Cell(cells, columns[i])))[:1])
	}
	return outcomes.String()
}

// holds compares by value only in the rating column, since version 1.10 is not
// 1.1, nor id 007 id 7. A trailing ".0" is what a data frame makes of a whole number.
func (c condition) holds(cell string) bool {
	var number float64
	var ok bool
	switch equality := c.operator == "=" || c.operator == "!="; {
	case c.ratings != nil && c.numeric:
		if number, ok = c.ratings.Read(cell); equality {
			// A code for no rating is still what its cell says.
			return (ok && number == c.number || !ok && cell == c.value) == (c.operator == "=")
		}
	case equality:
		return (c.fold(cell) == c.folded || c.numeric && strings.TrimSuffix(cell, ".0") == c.value) == (c.operator == "=")
	default:
		if number, ok = value.ParseNumber(cell); !ok {
			number, _, ok = value.ParseRating(cell)
		}
	}
	sign := "<=>"[cmp.Compare(number, c.number)+1]
	return ok && strings.IndexByte(c.operator, sign) >= 0
}

// Selection returns that of a filter's options, which kept so many rows of all. It is nil if there are none.
func Selection(where []string, since, until string, rows, of int) *column.Selection {
	if len(where) == 0 && since == "" && until == "" {
		return nil
	}
	return &column.Selection{Where: where, Since: since, Until: until, Rows: rows, Of: of}
}

// LeftOut is the note on the rows that filters did not keep. It names them, since not every output can.
func LeftOut(filtered int, s *column.Selection) string {
	return fmt.Sprintf("the filters (%s) left out %d of %s", phrase.Printable(s.Conditions()), filtered, phrase.Plural(s.Of, "row"))
}

// NoneLeft is the error for a filter that keeps no row.
func NoneLeft(records int) error {
	return fmt.Errorf("the filters leave none of the %s; loosen --where, --since or --until", phrase.Plural(records, "row"))
}

// SkippedNote is the note on the rows that a company wrote, or nothing if there were none.
func SkippedNote(skipped int) []string {
	if skipped == 0 {
		return nil
	}
	return []string{"skipped " + phrase.Plural(skipped, "row") + " of agents' replies and private notes, or of a survey's previews"}
}
