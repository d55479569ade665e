package ingest

import "fmt"

// A tally counts the rows that share an oddity, and keeps the first to show.
type tally struct {
	count int
	file  string
	row   int
	value string
}

func (t *tally) add(file string, row int, value string) {
	if t.count++; t.count == 1 {
		t.file, t.row, t.value = file, row, fmt.Sprintf("%.60s", value)
	}
}

func (t *tally) merge(other tally) {
	count := t.count + other.count
	if t.count == 0 || other.count > 0 && other.file < t.file {
		*t = other
	}
	t.count = count
}

// note describes the rows, or returns nothing if there were none.
func (t tally) note(what string) []string {
	if t.count == 0 {
		return nil
	}
	return []string{fmt.Sprintf("%s: %s %s (first at row %d: %q)", printable(t.file), plural(t.count, "row"), what, t.row, t.value)}
}
