package format

import (
	"slices"
	"strconv"
	"strings"
)

// A Visitor is given a row with its number. The cells are valid until it returns.
type Visitor func(row int, cells []string) error

// SampleRows is how many rows are looked at to find a header or a separator.
const SampleRows = 40

// A Row is one of the first rows of a grid.
type Row struct {
	Number int
	Cells  []string
}

// CollectSample keeps the first rows that are not blank, then stops the scan.
func CollectSample(sample *[]Row) Visitor {
	return func(row int, cells []string) error {
		if !Blank(cells) {
			*sample = append(*sample, Row{row, slices.Clone(cells)})
		}
		if len(*sample) == SampleRows {
			return ErrStop
		}
		return nil
	}
}

// DistinctNames tidies a header so that every column has a name of its own.
func DistinctNames(header []string) []string {
	names := make([]string, len(header))
	taken := map[string]bool{}
	for i, name := range header {
		if name = strings.Clone(strings.Join(strings.Fields(name), " ")); name == "" {
			name = "column " + strconv.Itoa(i+1)
		}
		for taken[name] {
			name += " (column " + strconv.Itoa(i+1) + ")"
		}
		names[i], taken[name] = name, true
	}
	return names
}

// Blank reports whether a row has nothing but white space.
func Blank(cells []string) bool {
	return !slices.ContainsFunc(cells, func(cell string) bool { return strings.TrimSpace(cell) != "" })
}

// A Leaf is a path that holds text.
type Leaf struct {
	Path string
	// Array is the path of the innermost array around it, or "".
	Array string
	// Weight grows with its words.
	Weight int64
}

// A Field is a value with its dotted path.
type Field struct{ Name, Value string }

// A Thread is the array of each ticket's messages.
type Thread struct {
	Array string
	// FollowUps returns what the customer wrote in them, for the column of that name.
	FollowUps func(ticket []Field, messages [][]Field) string
}

// FollowUps names the column that a reader adds for a Thread.
const FollowUps = "customer's later messages"

// Within reports whether path is parent or lies under it. All lie under "".
func Within(path, parent string) bool {
	rest, ok := strings.CutPrefix(path, parent)
	return ok && (parent == "" || rest == "" || rest[0] == '.')
}
