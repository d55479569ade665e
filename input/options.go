package input

import (
	"fmt"
	"slices"

	"github.com/chorus/chorus"
	"github.com/chorus/chorus/internal/column"
	"github.com/chorus/chorus/internal/convert"
	"github.com/chorus/chorus/internal/format"
	"github.com/chorus/chorus/internal/value"
)

// None turns off the column that it is given for.
const None = column.None

// Options say how to read the input. The zero value finds everything out. The
// tags name each option in JSON and on the command line.
type Options struct {
	Text    []string `json:"text,omitempty" group:"Input" sep:"none" placeholder:"COLUMN" help:"The column with the reviews: a name, a dotted path or a number. Several are joined."`
	GroupBy string   `json:"group_by,omitempty" group:"Input" placeholder:"COLUMN" help:"The column with the product; 'file' makes each file a group, 'none' makes one group."`
	Rating  string   `json:"rating,omitempty" group:"Input" placeholder:"COLUMN" help:"The column with the ratings, or 'none'."`
	Date    string   `json:"date,omitempty" group:"Input" placeholder:"COLUMN" help:"The column with the dates, or 'none'."`
	ID      string   `json:"id,omitempty" name:"id" group:"Input" placeholder:"COLUMN" help:"The column with each review's own id, or 'none'."`

	Where []string `json:"where,omitempty" group:"Input" sep:"none" placeholder:"FIELD=VALUE" help:"Keep the rows with this value; also !=, <, <=, > and >=. Repeatable."`
	Since string   `json:"since,omitempty" group:"Input" placeholder:"DATE" help:"${since=Keep the rows from this year, month or day on, as in 2024-03-01.}"`
	Until string   `json:"until,omitempty" group:"Input" placeholder:"DATE" help:"Keep the rows up to the end of this year, month or day."`

	Format    string `json:"input_format,omitempty" name:"input-format" group:"Input" placeholder:"NAME" help:"One of csv, tsv, xlsx, json, jsonl, parquet, text, or for plain text lines, paragraphs or document; detected by default."`
	Encoding  string `json:"encoding,omitempty" group:"Input" placeholder:"NAME" help:"The text encoding, such as utf-8, windows-1252 or shift_jis; detected by default."`
	Sheet     string `json:"sheet,omitempty" group:"Input" placeholder:"NAME" help:"The sheet of a workbook to read."`
	DateOrder string `json:"date_order,omitempty" group:"Input" placeholder:"ORDER" help:"How to read 01/02/03: dmy, mdy or ymd; detected by default."`

	// Fields gives each document the columns that Columns.Fields names, for chorus.Summarizer.Changes.
	Fields bool `json:"-" kong:"-"`
	// Scale is the scale of the ratings, as in chorus.Options.RatingScale. It is found unless given.
	Scale  chorus.Scale `json:"-" kong:"-"`
	Limits Limits       `json:"-" kong:"-"`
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
	if o.DateOrder != "" && !slices.Contains(value.DateOrders[:], o.DateOrder) {
		return fmt.Errorf("--date-order %q is not dmy, mdy or ymd", o.DateOrder)
	}
	_, err := o.filter()
	return err
}

// Limits bound what one file may cost: RecordBytes, Depth, Columns, UnpackedBytes
// and KeptBytes. A zero field takes its default.
type Limits = format.Limits

// Formats returns the names that Options.Format takes.
func Formats() []string { return format.Formats() }

func (o Options) filter() (convert.Filter, error) {
	return convert.NewFilter(o.Where, o.Since, o.Until)
}

func (o Options) request() column.Request {
	filter, _ := o.filter() // Check reports its error.
	return column.Request{
		Text: o.Text, GroupBy: o.GroupBy, Rating: o.Rating, Date: o.Date, ID: o.ID, DateOrder: o.DateOrder,
		Where: filter.Fields(), NeedDates: filter.HasDates(), Scale: o.Scale, Fields: o.Fields,
	}
}

func (o Options) reading() format.Options {
	return format.Options{Format: o.Format, Encoding: o.Encoding, Sheet: o.Sheet, Limits: o.Limits, Progress: o.Progress, Judge: judge{o.request()}}
}
