package value

import (
	"fmt"

	"github.com/chorus/chorus/internal/format"
	"github.com/chorus/chorus/internal/phrase"
)

// A Tally counts the rows that share an oddity, and keeps the first to show.
type Tally struct {
	Count int
	File  string
	Row   int
	Value string
}

// Add counts a row.
func (t *Tally) Add(file string, row int, value string) { t.addRows(file, row, value, 1) }

func (t *Tally) addRows(file string, row int, value string, rows int) {
	if t.Count == 0 {
		t.File, t.Row, t.Value = file, row, fmt.Sprintf("%.60s", value)
	}
	t.Count += rows
}

// errorf returns an error at the first of the rows.
func (t Tally) errorf(message string, args ...any) error {
	return &format.Error{File: t.File, Row: t.Row, Err: fmt.Errorf(message, args...)}
}

// Merge adds the rows of another file.
func (t *Tally) Merge(other Tally) {
	count := t.Count + other.Count
	if t.Count == 0 || other.Count > 0 && other.File < t.File {
		*t = other
	}
	t.Count = count
}

// Note describes the rows, or returns nothing if there were none.
func (t Tally) Note(what string) []string {
	if t.Count == 0 {
		return nil
	}
	return []string{fmt.Sprintf("%s: %s %s (first at row %d: %q)", phrase.Printable(t.File), phrase.Plural(t.Count, "row"), what, t.Row, t.Value)}
}
