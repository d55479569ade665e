// Package format is what the readers of all formats share: the table that they
// Fill in, their limits and their errors. The readers, in the packages below
// it, turn bytes into rows, and leave what the columns mean to a Judge.
package format

import (
	"errors"
	"fmt"

	"github.com/chorus/chorus/internal/phrase"
)

// A Table is what a reader is told of a file, and what it finds besides the rows.
type Table struct {
	// Name is the path that labels the rows and errors.
	Name    string
	Options *Options
	// Limits has the defaults filled in.
	Limits Limits
	// Verbatim, if set, asks for blank records too, and is filled in before each row is visited.
	Verbatim *Verbatim

	// A scan sets these before it visits a row.

	Layout Layout
	// Names are the columns, unless the Layout is a grid. They grow as a scan of JSON meets new fields.
	Names []string
	// Keys are the outermost names in JSON, also those that never have a value. They are set at the end.
	Keys []string
	// RecordsPath is the dotted path of the array that holds the reviews, in nested data.
	RecordsPath string
	// Sheets are all those of a workbook, and Plain is how text with no columns is cut.
	Sheets []string
	Plain  Kind
	// Notes are for the user, a line each.
	Notes []string
}

// Note adds a note on the file.
func (t *Table) Note(format string, args ...any) {
	t.Notes = append(t.Notes, phrase.Printable(t.Name)+": "+fmt.Sprintf(format, args...))
}

// A Layout is how a file's rows relate to its columns.
type Layout int

// Delimited and Sheet are grids: any title and header are among their rows, as are blank ones.
const (
	// Records have named fields, as in JSON and Parquet.
	Records Layout = iota
	// Plain text has one column, whose name is ours.
	Plain
	// Delimited is CSV and its like, where a row of the wrong width is a broken one.
	Delimited
	// Sheet is a workbook's.
	Sheet
)

// IsGrid reports whether the caller must find the header among the rows.
func (l Layout) IsGrid() bool { return l == Delimited || l == Sheet }

// ErrRestart ends a scan that began on a wrong assumption, such as that the
// text is UTF-8. The caller forgets its rows and scans again. No scan returns it
// after one has finished.
var ErrRestart = errors.New("the file must be scanned again")
