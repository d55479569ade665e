package main

import (
	"strings"
	"testing"

	"github.com/chorus/chorus"
)

func TestPointListsTheRowsBehindItsCount(t *testing.T) {
	report := pipedJSON[chorus.Report](t, "", "summarize", sample, "--points", "2")
	for _, summary := range []chorus.Summary{*report.Overall, report.Groups[0]} {
		if len(summary.Points) != 3 {
			t.Fatalf("%q has the points %+v", summary.Group, summary.Points)
		}
		for i, point := range summary.Points {
			listed := pipedJSON[struct {
				Sentences []struct {
					Group, Text string
					Row         int
					Points      []string
					Clauses     []chorus.Clause
				}
			}](t, "", "sentences", sample, "--point", []string{point.ID, point.Name}[i%2])
			rows := map[int]bool{}
			for _, s := range listed.Sentences {
				if summary.Group == "" || s.Group == summary.Group {
					rows[s.Row] = true
				}
				for at, clause := range s.Clauses {
					if clause.Point != s.Points[at] || s.Text[clause.Start:clause.End] == "" {
						t.Errorf("%+v", s)
					}
				}
			}
			if len(rows) != point.Documents {
				t.Errorf("%q, %s: %d rows behind a count of %d", summary.Group, point.ID, len(rows), point.Documents)
			}
		}
	}
	_, said, status := piped(t, "", "sentences", sample, "--point", "no-such-point")
	if status != exitFailure || !strings.Contains(said, report.Groups[0].Points[0].ID) {
		t.Errorf("status %d, said %q", status, said)
	}
}

func TestCompareShowsPoints(t *testing.T) {
	flags := []string{"compare", sample, "--a", "earbuds", "--b", "hotel"}
	first := pipedJSON[chorus.Comparison](t, "", flags...).Points[0]
	for _, format := range []string{"text", "markdown", "csv", "html"} {
		if out, _, _ := piped(t, "", append(flags, "--format", format)...); !strings.Contains(out, first.Name) || first.P == nil {
			t.Errorf("%s lacks %+v", format, first)
		}
	}
	if none := pipedJSON[chorus.Comparison](t, "", append(flags, "--points", "0")...); none.Points != nil {
		t.Errorf("got %+v", none.Points)
	}
}
