// Package tabular writes a user's rows back with more columns, as CSV, xlsx, Parquet or JSON Lines.
// It streams, changes no value that a format can hold, and refuses what it cannot.
package tabular

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/chorus/chorus/internal/format"
)

// A Column is one of the user's.
type Column struct {
	// Name is distinct, and never empty. Heading, if set, is the cells above the column in its file, which may be neither.
	Name    string
	Heading []string
}

// An Added column holds values of one Type, and its numbers are whole. JSON leaves out the nulls of a Sparse one.
type Added struct {
	Name   string
	Type   format.Type
	Sparse bool
}

// A Row has a cell for each Column.
type Row struct {
	Cells []format.Cell
	// Record, if set, is format.Verbatim's. It holds all the cells but those Outside, which a folder's name gave.
	Record  any
	Outside []int
}

// A Writer takes each row with the cells of the added columns. The file is whole only after Close.
type Writer interface {
	Write(row *Row, added []format.Cell) error
	Close() error
}

// Check reports a format that is not written.
func Check(kind format.Kind) error {
	if !slices.Contains([]format.Kind{format.CSV, format.XLSX, format.Parquet, format.JSONL}, kind) {
		return fmt.Errorf("rows are written as csv, xlsx, parquet or jsonl, not %q", kind)
	}
	return nil
}

// A Table is the user's columns, and what is known of their values.
type Table struct {
	kind    format.Kind
	columns []Column
	survey
}

// New returns a Table to be written in a format.
func New(kind format.Kind, columns []Column) *Table {
	return &Table{kind, columns, survey{values: make([]values, len(columns))}}
}

// Open starts the file. An added column gives way to any of the user's, and to the reserved names.
func (t *Table) Open(w io.Writer, added []Added, reserved []string) (Writer, error) {
	added = t.renamed(added, reserved)
	switch t.kind {
	case format.CSV:
		return newCSV(w, t.headings(added))
	case format.XLSX:
		return newWorkbook(w, t.headings(added), t.values, t.rows)
	case format.Parquet:
		return newParquet(w, t, added), nil
	case format.JSONL:
		return newLines(w, t.columns, added), nil
	}
	return nil, Check(t.kind)
}

// yielding goes before the name of an added column while that is taken.
const yielding = "chorus_"

// renamed compares names in any case, as spreadsheets and Spark do.
func (t *Table) renamed(added []Added, reserved []string) []Added {
	taken := map[string]bool{}
	take := func(names ...string) {
		for _, name := range names {
			name = strings.ToLower(strings.TrimSpace(name))
			outermost, _, _ := strings.Cut(name, ".")
			taken[name], taken[outermost] = true, true
		}
	}
	take(reserved...)
	for _, column := range t.columns {
		take(column.Name)
		take(column.Heading...)
	}
	added = slices.Clone(added)
	for i := range added {
		for taken[strings.ToLower(added[i].Name)] {
			added[i].Name = yielding + added[i].Name
		}
		taken[strings.ToLower(added[i].Name)] = true
	}
	return added
}

// Findings name the columns that annotate always adds.
var Findings = []string{"sentiment", "language", "counted", "points"}

// IsAnnotated reports whether a file's names have Findings among them, in a row.
func IsAnnotated(names []string) bool {
	for ; len(names) >= len(Findings); names = names[1:] {
		if slices.EqualFunc(names[:len(Findings)], Findings, func(name, finding string) bool { return strings.ReplaceAll(name, yielding, "") == finding }) {
			return true
		}
	}
	return false
}

// headings returns the rows above a grid. A survey may have two or three.
func (t *Table) headings(added []Added) (rows [][]string) {
	width := len(t.columns) + len(added)
	rows = append(rows, make([]string, width))
	for i, column := range t.columns {
		rows[0][i] = column.Name
		for row, cell := range column.Heading {
			if row == len(rows) {
				rows = append(rows, make([]string, width))
			}
			rows[row][i] = cell
		}
	}
	for i, column := range added {
		rows[0][len(t.columns)+i] = column.Name
	}
	return rows
}
