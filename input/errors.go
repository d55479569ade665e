package input

import "github.com/chorus/chorus/internal/format"

// An Error gives the File and Row of a fault in the input. Row is 0 when the
// fault is the whole file's. Its Err may be a *ColumnError or a *LimitError.
type Error = format.Error

// A ColumnError says that a column is missing, or that several Candidates are as
// likely. Its Option names the option that settles it.
type ColumnError = format.ColumnError

// A LimitError says that the input passed one of its Limits.
type LimitError = format.LimitError

// An UnsettledError says that the files were read, but that Err keeps their columns from
// being settled. Its Layouts have no Columns, and show a user what there is to choose from.
type UnsettledError struct {
	Layouts []*Layout
	Err     error
}

func (e *UnsettledError) Error() string { return e.Err.Error() }
func (e *UnsettledError) Unwrap() error { return e.Err }
