package tabular

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/parquet-go/parquet-go"

	"github.com/chorus/chorus/internal/format"
	parquetfile "github.com/chorus/chorus/internal/format/parquet"
)

// A survey is what must be known of all the rows before the first is written.
type survey struct {
	rows   int
	values []values
	// schema is that of every row's record, and outside their Outside, if they agree on both.
	schema  *parquet.Schema
	outside []int
}

// values is a set of what a column's cells can be stored as without loss.
type values uint16

const (
	text values = 1 << iota
	// A numeral is an untyped cell that a spreadsheet would show the same as a number.
	numeral
	integer
	// A long integer, such as an id, is too long for a double.
	long
	double
	boolean
	day
	// A moment is a time of day with no zone, and an instant one in UTC.
	moment
	instant
)

func (v values) only(allowed values) bool { return v != 0 && v&^allowed == 0 }

// NeedsSurvey reports whether Survey must see every row before Open.
func (t *Table) NeedsSurvey() bool { return t.kind == format.XLSX || t.kind == format.Parquet }

// Survey looks at a row, and refuses one that the format cannot hold.
func (t *Table) Survey(row *Row) error {
	t.rows++
	for i, cell := range row.Cells {
		t.values[i] |= valueOf(cell)
	}
	record, _ := row.Record.(parquetfile.Record)
	if t.rows == 1 {
		t.schema, t.outside = record.Schema, slices.Clone(row.Outside)
	} else if t.schema != nil && record.Schema != t.schema {
		if record.Schema == nil || !parquet.EqualNodes(record.Schema, t.schema) || !slices.Equal(row.Outside, t.outside) {
			record.Schema = nil
		}
		t.schema = record.Schema
	}
	if t.kind == format.XLSX {
		return t.fitsSheet(row)
	}
	return nil
}

func valueOf(cell format.Cell) values {
	switch {
	case cell.Text == "":
		return 0
	case cell.Type == format.Untyped && isNumeral(cell.Text):
		return numeral
	case cell.Type == format.Number:
		return numberOf(cell.Text)
	case cell.Type == format.Boolean && (cell.Text == "true" || cell.Text == "false"):
		return boolean
	case cell.Type == format.Time:
		_, kind := timeOf(cell.Text)
		return kind
	}
	return text
}

// isNumeral is false of "007" and "4.50", and of twelve digits, which Excel shows as 1.23E+11.
func isNumeral(s string) bool {
	const longest = 11
	if s == "" || len(s) > longest || s[len(s)-1]-'0' > 9 {
		return false
	}
	number, err := strconv.ParseFloat(s, 64)
	return err == nil && s != "-0" && strconv.FormatFloat(number, 'f', -1, 64) == s
}

func numberOf(s string) values {
	// A double keeps 15 digits of any number, and is written in at most 17.
	const longestInteger, mostDigits = 1e15, 17
	if whole, err := strconv.ParseInt(s, 10, 64); err == nil && -longestInteger < whole && whole < longestInteger {
		return integer
	} else if err == nil {
		return long
	}
	digits, _, _ := strings.Cut(strings.ToLower(s), "e")
	digits = strings.Trim(strings.Replace(digits, ".", "", 1), "-0")
	if _, err := strconv.ParseFloat(s, 64); err == nil && strings.ContainsAny(s, ".eE") && len(digits) <= mostDigits {
		return double
	}
	return text
}

func timeOf(s string) (time.Time, values) {
	layout, kind := "2006-01-02T15:04:05", moment
	if len(s) <= len(time.DateOnly) {
		layout, kind = time.DateOnly, day
	} else if strings.HasSuffix(s, "Z") {
		layout, kind = time.RFC3339, instant
	}
	t, err := time.Parse(layout, strings.Replace(s, " ", "T", 1))
	if err != nil {
		return t, text
	}
	return t, kind
}
