package format

// A Type is what a file says that a value is.
type Type uint8

// Untyped values are those of CSV and plain text. A Time is written as in ISO 8601.
const (
	Null Type = iota
	Untyped
	String
	Number
	Boolean
	Time
)

// A Cell is a value with its type.
type Cell struct {
	Text string
	Type Type
}

// Verbatim is what a reader tells of each row beside its cells, so that the row can be written back.
type Verbatim struct {
	// Cells has the type of each column's latest value. A Text, if set, is fuller than the cell's, and the caller clears it.
	Cells []Cell
	// Record is the whole of a record that is one row: a jsontext.Value, or a parquet.Record.
	Record any
}

// Set records a column's value. The nil Verbatim records nothing.
func (v *Verbatim) Set(column int, t Type, fuller string) {
	if v != nil {
		for len(v.Cells) <= column {
			v.Cells = append(v.Cells, Cell{})
		}
		v.Cells[column] = Cell{fuller, t}
	}
}
