package convert

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/chorus/chorus"
	"github.com/chorus/chorus/internal/value"
)

var daysIn = map[string]int{"d": 1, "day": 1, "w": 7, "week": 7, "fortnight": 14, "m": 30, "month": 30, "quarter": 91, "y": 365, "year": 365}

// ParseSince reads the start of the recent period: a date, or a length such as "2w" or "last month".
// The order, if one is given, settles a date such as 01/02/2024.
func ParseSince(typed, order string) (query chorus.ChangeQuery, err error) {
	const mostUnits = 100_000
	if typed = strings.TrimSpace(typed); typed == "" {
		return query, nil
	}
	length := strings.TrimSuffix(strings.Join(strings.Fields(strings.ToLower(typed)), ""), "ago")
	for _, opener := range []string{"-", "the", "last", "past", "a"} {
		length = strings.TrimPrefix(length, opener)
	}
	unit := strings.TrimLeft(length, "0123456789")
	count, err := strconv.Atoi(strings.TrimSuffix(length, unit))
	if unit == length {
		count, err = 1, nil
	}
	if days := daysIn[strings.TrimSuffix(unit, "s")]; days > 0 && err == nil && 0 < count && count <= mostUnits {
		return chorus.ChangeQuery{Days: count * days}, nil
	}
	if query.Since, _, err = parsePeriod("--since", typed); err == nil {
		return query, nil
	}
	date := value.ParseDate(typed)
	if at := slices.Index(value.DateOrders[:], order); at >= 0 && !date.In[at].IsZero() {
		return chorus.ChangeQuery{Since: date.In[at]}, nil
	}
	readings := slices.CompactFunc(slices.DeleteFunc(date.In[:value.YearFirst], time.Time.IsZero), time.Time.Equal)
	switch len(readings) {
	case 0:
		return query, fmt.Errorf("--since %q is not a date such as 2024-03-01, 1 March 2024 or 2024-03, nor a length such as 7d, 2w or last month", typed)
	case 1:
		return chorus.ChangeQuery{Since: readings[0]}, nil
	}
	return query, fmt.Errorf("--since %q can be %s or %s; write one of those", typed, readings[0].Format(time.DateOnly), readings[1].Format(time.DateOnly))
}
