package spark

import (
	"slices"
	"testing"

	"github.com/chorus/chorus"
	"github.com/chorus/chorus/input"
)

func TestFilesOnTwoScalesAreConverted(t *testing.T) {
	for _, c := range []struct {
		secondFile string
		given      chorus.Scale
		want       float64
	}{{"stars.csv", chorus.Scale{}, 10}, {"stars.csv", chorus.Scale{Min: 1, Max: 10}, 5}, {"tens.csv", chorus.Scale{}, 5}} {
		table := Table{Names: []string{"rating"}, Columns: input.Columns{Rating: "rating"}}
		counted, err := table.Survey(func(yield func(CountedRow, error) bool) {
			_ = yield(CountedRow{[]string{"9"}, 30, "tens.csv"}, nil) && yield(CountedRow{[]string{"8"}, 30, "tens.csv"}, nil) && yield(CountedRow{[]string{"5"}, 30, c.secondFile}, nil)
		})
		if err != nil {
			t.Fatal(err)
		}
		settled, err := table.Settle(counted, c.given)
		if err != nil || settled.Scale.Max != 10 || settled.Kept != 90 {
			t.Fatalf("%+v: got %+v and %v", c, settled, err)
		}
		cells := []string{"5"}
		if len(settled.Files) > 0 && slices.Contains(settled.Files[0], c.secondFile) {
			cells = append(cells, "0")
		}
		var got []float64
		for doc, err := range table.Documents(func(yield func([]string, error) bool) { yield(cells, nil) }) {
			if err != nil {
				t.Fatal(err)
			}
			got = append(got, *doc.Rating)
		}
		if !slices.Equal(got, []float64{c.want}) {
			t.Errorf("%+v: 5 became %v", c, got)
		}
	}
}

func TestHeaders(t *testing.T) {
	for top, want := range map[string]string{
		`["EndDate","Q1"] ["End Date","Why?"] ["{\"ImportId\":\"endDate\"}","{\"ImportId\":\"QID1\"}"]`: `{"names":["EndDate","Why?"],"rows":3}`,
		`["Respondent ID","Why?"] [null,"Open-Ended Response"] ["101","It broke."]`:                     `{"names":["Respondent ID","Why?"],"rows":2}`,
		`[null,"text","text"] ["0","It broke.","It fell."]`:                                             `{"names":["column 1","text","text (column 3)"],"rows":1}`,
	} {
		if got, err := work(t, &Task{Protocol: protocol}, "header", top); err != nil || got != want+"\n" {
			t.Errorf("%s: got %s and %v", top, got, err)
		}
	}
}
