package format

import (
	"context"
	"errors"
	"fmt"

	"github.com/chorus/chorus/internal/phrase"
)

// An Error says where in the input something is wrong.
type Error struct {
	File string
	// Row is 0 when the fault is the whole file's.
	Row int
	Err error
}

// Error puts the file and the row before the fault.
func (e *Error) Error() string {
	if e.Row == 0 {
		return fmt.Sprintf("%s: %v", phrase.Printable(e.File), e.Err)
	}
	return fmt.Sprintf("%s: row %d: %v", phrase.Printable(e.File), e.Row, e.Err)
}

// Unwrap returns the fault, which may be a *ColumnError or a *LimitError.
func (e *Error) Unwrap() error { return e.Err }

// AtRow places err at a row, unless it has a place already.
func AtRow(row int, err error) error {
	if _, placed := errors.AsType[*Error](err); placed || err == nil {
		return err
	}
	return &Error{Row: row, Err: err}
}

// InFile places err in a file.
func InFile(name string, err error) error {
	err = AtRow(0, err)
	if placed, ok := errors.AsType[*Error](err); ok && placed.File == "" {
		placed.File = name
	}
	return err
}

// A ColumnError says that a column is missing, or that several are as likely.
type ColumnError struct {
	// Option is the flag that settles it, without dashes: "text", "group-by",
	// "rating", "date", "id", "where" or "sheet".
	Option string
	// Asked is the name that was given, if one was.
	Asked string
	// Ambiguous is true if Candidates are as likely as each other, and false
	// if none fits, when Candidates holds every column.
	Ambiguous  bool
	Candidates []string
}

// Error lists the candidates and names the flag.
func (e *ColumnError) Error() string {
	noun := "column"
	if e.Option == "sheet" {
		noun = "sheet"
	}
	list := " " + phrase.QuoteAll(e.Candidates, ", ")
	if len(list) > 120 {
		list = "\n  " + phrase.QuoteAll(e.Candidates, "\n  ")
	}
	switch {
	case e.Ambiguous:
		return fmt.Sprintf("several %ss are equally likely; choose with --%s:%s", noun, e.Option, list)
	case e.Asked != "":
		return fmt.Sprintf("--%s: no %s is named %q; the %ss are:%s", e.Option, noun, e.Asked, noun, list)
	}
	return fmt.Sprintf("found no %s %s; name one with --%s:%s", e.Option, noun, e.Option, list)
}

// A LimitError says that the input passed one of its Limits.
type LimitError struct {
	// Limit is the name of the field of Limits, or "Archives" for their nesting.
	Limit string
	Max   int64
}

// Error states the limit.
func (e *LimitError) Error() string {
	size := fmt.Sprintf("%d bytes", e.Max)
	if e.Max >= 1<<20 {
		size = fmt.Sprintf("%d MiB", e.Max>>20)
	}
	switch e.Limit {
	case "RecordBytes":
		return fmt.Sprintf("the record is over the limit of %s; look for a quote that is not closed, or split the record", size)
	case "Depth":
		return fmt.Sprintf("the record nests deeper than the limit of %d levels; flatten it", e.Max)
	case "Archives":
		return fmt.Sprintf("archives are nested deeper than the limit of %d; unpack it first", e.Max)
	case "Columns":
		return fmt.Sprintf("there are more columns or fields than the limit of %d; export fewer", e.Max)
	}
	return fmt.Sprintf("it unpacks to more than the limit of %s; unpack or split it first", size)
}

// RecordError refuses a row, line or record that is too long.
func (l Limits) RecordError() error { return &LimitError{"RecordBytes", int64(l.RecordBytes)} }

// DepthError refuses JSON that nests too deep.
func (l Limits) DepthError() error { return &LimitError{"Depth", int64(l.Depth)} }

// ColumnsError refuses too many columns.
func (l Limits) ColumnsError() error { return &LimitError{"Columns", int64(l.Columns)} }

// UnpackedError refuses a file that unpacks to too much.
func (l Limits) UnpackedError() error { return &LimitError{"UnpackedBytes", l.UnpackedBytes} }

// ErrEmpty is the fault of a file with no rows.
var ErrEmpty = errors.New("the file is empty")

// ErrStop ends a scan early. It is not a failure.
var ErrStop = errors.New("scan stopped")

// Damaged explains a library's error, unless it only passes on one of ours.
func Damaged(err error) error {
	_, overLimit := errors.AsType[*LimitError](err)
	if err == nil || overLimit || errors.Is(err, errDamaged) || errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	return fmt.Errorf("%w (%s); copy or export it again", errDamaged, phrase.Printable(err.Error()))
}

var errDamaged = errors.New("the file is cut short or damaged")

// ErrNotRecords is the fault of JSON that has no object for each review.
var ErrNotRecords = errors.New(`the data is laid out by column, or as rows with no names; write an object for each review, as pandas does with orient="records"`)
