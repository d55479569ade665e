package spark

import (
	"strings"
	"testing"

	"github.com/chorus/chorus"
	"github.com/chorus/chorus/input"
)

func TestFilesOnTwoScalesAreRefused(t *testing.T) {
	for _, c := range []struct {
		secondFile string
		given      chorus.Scale
		refused    bool
	}{{"stars.csv", chorus.Scale{}, true}, {"stars.csv", chorus.Scale{Min: 1, Max: 10}, false}, {"tens.csv", chorus.Scale{}, false}} {
		table := Table{Names: []string{"rating"}, Columns: input.Columns{Rating: "rating"}}
		counted, err := table.Survey(func(yield func(CountedRow, error) bool) {
			_ = yield(CountedRow{[]string{"9"}, 30, "tens.csv"}, nil) && yield(CountedRow{[]string{"8"}, 30, "tens.csv"}, nil) && yield(CountedRow{[]string{"5"}, 30, c.secondFile}, nil)
		})
		if err == nil {
			_, err = table.Settle(counted, c.given)
		}
		if c.refused != (err != nil) || c.refused && !strings.Contains(err.Error(), "stars.csv stop at 5") {
			t.Errorf("%+v: %v", c, err)
		}
	}
}

func TestAHeaderOfSeveralRowsIsRefused(t *testing.T) {
	for _, rows := range [][][]string{
		{{"EndDate", "Q1"}, {"End Date", "Why?"}, {`{"ImportId":"endDate"}`, `{"ImportId":"QID1"}`}, {"2025-03-01", "It broke."}},
		{{"Respondent ID", "Why?"}, {"", "Open-Ended Response"}, {"101", "It broke."}},
	} {
		table := Table{Names: rows[0]}
		if _, err := table.Choose(rows[1:]); err == nil || !strings.Contains(err.Error(), "several rows") {
			t.Errorf("%q: %v", rows[0], err)
		}
	}
}
