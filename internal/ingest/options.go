package ingest

import (
	"fmt"
	"slices"
	"strings"
)

// None turns off the column that it is given for.
const None = "none"

// byFile is the GroupBy that makes each file a group, unless a column has that name.
const byFile = "file"

// Options say how to read the input. The zero value finds everything out. The
// tags name each option in JSON and on the command line.
type Options struct {
	Text    []string `json:"text,omitempty" group:"Input" sep:"none" placeholder:"COLUMN" help:"The column with the reviews: a name, a dotted path or a number. Several are joined."`
	GroupBy string   `json:"group_by,omitempty" group:"Input" placeholder:"COLUMN" help:"The column with the product; 'file' makes each file a group, 'none' makes one group."`
	Rating  string   `json:"rating,omitempty" group:"Input" placeholder:"COLUMN" help:"The column with the ratings, or 'none'."`
	Date    string   `json:"date,omitempty" group:"Input" placeholder:"COLUMN" help:"The column with the dates, or 'none'."`
	ID      string   `json:"id,omitempty" name:"id" group:"Input" placeholder:"COLUMN" help:"A column of ids to carry into the output."`

	Where []string `json:"where,omitempty" group:"Input" sep:"none" placeholder:"FIELD=VALUE" help:"Keep the rows with this value; also !=, <, <=, > and >=. Repeatable."`
	Since string   `json:"since,omitempty" group:"Input" placeholder:"DATE" help:"Keep the rows from this year, month or day on, as in 2024-03-01."`
	Until string   `json:"until,omitempty" group:"Input" placeholder:"DATE" help:"Keep the rows up to the end of this year, month or day."`

	Format    string `json:"input_format,omitempty" name:"input-format" group:"Input" placeholder:"NAME" help:"One of csv, tsv, xlsx, json, jsonl, parquet, text, or for plain text lines, paragraphs or document; found unless given."`
	Encoding  string `json:"encoding,omitempty" group:"Input" placeholder:"NAME" help:"The text encoding, such as utf-8, windows-1252 or shift_jis; found unless given."`
	Sheet     string `json:"sheet,omitempty" group:"Input" placeholder:"NAME" help:"The sheet of a workbook to read."`
	DateOrder string `json:"date_order,omitempty" group:"Input" placeholder:"ORDER" help:"How to read 01/02/03: dmy, mdy or ymd; found from the dates unless given."`

	Limits Limits `json:"-" kong:"-"`
	// Progress, if set, is told how many of the input's bytes have been read.
	// Open reads them all, and Documents reads a large input once more, from 0.
	// Calls do not overlap.
	Progress func(read, total int64) `json:"-" kong:"-"`
}

// Check reports a mistake in the options that shows without any input, which
// a command treats as bad usage. Open checks too.
func (o Options) Check() error {
	if err := o.reading().Check(); err != nil {
		return err
	}
	if o.DateOrder != "" && !slices.Contains(dateOrders[:], o.DateOrder) {
		return fmt.Errorf("--date-order %q is not dmy, mdy or ymd", o.DateOrder)
	}
	_, err := newFilter(o)
	return err
}

// asked returns the columns that the options name.
func (o Options) asked() []string {
	names := []string{o.GroupBy, o.Rating, o.Date, o.ID}
	for _, text := range o.Text {
		names = append(append(names, text), strings.Split(text, ",")...)
	}
	for _, where := range o.Where {
		if c, err := parseCondition(where); err == nil {
			names = append(names, c.field)
		}
	}
	return slices.DeleteFunc(names, func(name string) bool { return name == "" || name == None })
}
