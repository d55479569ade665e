package convert

import (
	"fmt"
	"strings"
	"testing"
	"time"
)

func TestSinceIsReadAsPeopleTypeIt(t *testing.T) {
	for typed, want := range map[string]string{
		"2024-03-01": "2024-03-01", "2024-3": "2024-03-01", "2024": "2024-01-01", "2024/03/05": "2024-03-05", "20240305": "2024-03-05",
		"5 March 2024": "2024-03-05", "March 5th, 2024": "2024-03-05", "mar 2024": "2024-03-01", "25.03.2024": "2024-03-25", "3/25/24": "2024-03-25",
		"7d": "7 days", "2w": "14 days", "-2w": "14 days", "3 weeks ago": "21 days", "Last Month": "30 days", "a week ago": "7 days", "past 10 days": "10 days",
		"03/05/2024": "2024-05-03 or 2024-03-05", "soon": "is not a date", "0d": "is not a date", "2024-13-45": "is not a date", "99999999999999999999d": "is not a date",
	} {
		query, err := ParseSince(typed, "")
		if got := fmt.Sprintf("%s, %d days, %v", query.Since.Format(time.DateOnly), query.Days, err); !strings.Contains(got, want) {
			t.Errorf("%q: %s, want %s", typed, got, want)
		}
	}
	if query, _ := ParseSince("03/05/2024", "mdy"); query.Since.Month() != time.March {
		t.Errorf("the file's order gave %v", query.Since)
	}
}
