package convert

import (
	"testing"

	"github.com/chorus/chorus/internal/column"
)

func TestTitleThatRepeatsTheBody(t *testing.T) {
	const body = "Very poor experience with the mortgage team, sadly."
	for title, want := range map[string]bool{
		"very poor experience!": true, "Very poor experience with the mortg…": true, "... with the mortgage team ...": true, "": true,
		"Very po": false, "Poor": false, "Very poor value": false, "👎": false,
	} {
		if got := onlyRepeats(title, body); got != want {
			t.Errorf("onlyRepeats(%q) = %v", title, got)
		}
	}
}

func FuzzCells(f *testing.F) {
	f.Add("rating<=4")
	f.Fuzz(func(t *testing.T, cell string) {
		if filter, err := NewFilter([]string{cell}, "", ""); err == nil {
			filter.On(column.Columns{Rating: "a", Where: []string{"a"}}).Matches([]string{cell}, []int{0})
		}
		if !onlyRepeats(cell, cell) {
			t.Error("a text does not repeat itself")
		}
		column.Heading(cell)
	})
}
