// Package column finds which of a table's columns holds the
// text, the product, the rating and the date.
//
// A column's name proposes a role, and its [Profile] must bear it out. Where no
// name is familiar, the profiles decide alone. They are totals, so that no
// choice depends on the order of the rows.
package column

import (
	"slices"
	"strings"

	"github.com/chorus/chorus"
	"github.com/chorus/chorus/internal/format"
)

// None turns off the column that it is given for.
const None = "none"

// ByFile is the GroupBy that makes each file a group, unless a column has that name.
const ByFile = "file"

// A Table is the files that share some columns.
type Table struct {
	Files []File
	// Profiles are in the order of the first file's columns.
	Profiles []*Profile
	// Records is the dotted path of the array that holds the reviews, in nested data.
	Records    string
	Headerless bool
	// Unordered is true if the columns are fields, whose order may differ from row to row.
	Unordered bool
}

// A File is rows that can be read again.
type File struct {
	Name string
	// Names are its columns, in the order of a row's cells.
	Names []string
	Scan  func(format.Visitor) error
}

// A Request is what the user says of the columns. An empty field is found out.
type Request struct {
	Text                                 []string
	GroupBy, Rating, Date, ID, DateOrder string
	// Where holds the field of each condition of a filter.
	Where []string
	// Fields asks for Columns.Fields.
	Fields bool
	// NeedDates is true if rows are filtered by date.
	NeedDates bool
	// Scale is the scale of the ratings, if the user gave one.
	Scale chorus.Scale
}

// Names returns the columns that the request names.
func (r Request) Names() []string {
	names := append([]string{r.GroupBy, r.Rating, r.Date, r.ID}, r.Where...)
	for _, text := range r.Text {
		names = append(append(names, text), strings.Split(text, ",")...)
	}
	return slices.DeleteFunc(names, func(name string) bool { return name == "" || name == None })
}

// Indexes returns each column's place among names, or -1.
func Indexes(names []string, columns ...string) []int {
	places := make([]int, len(columns))
	for i, column := range columns {
		if places[i] = -1; column != "" {
			places[i] = slices.Index(names, column)
		}
	}
	return places
}

// Cell returns the cell at a place, without the space around it, or "" if the row has none there.
func Cell(cells []string, i int) string {
	if i < 0 || i >= len(cells) {
		return ""
	}
	return strings.TrimSpace(cells[i])
}
