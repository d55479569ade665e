// Package parquet reads a Parquet file, flat or nested, as rows named as its JSON would be.
package parquet

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/compress"

	"github.com/chorus/chorus/internal/format"
)

// A column is a leaf of the schema, named as its JSON would be.
type column struct {
	path string
	// lists holds the paths of the lists around it, outermost first.
	lists []string
	show  func(parquet.Value) string
	kind  format.Type
	text  bool
	// fuller, if set, writes what show leaves out.
	fuller func(parquet.Value) string
	// shared is how many of those lists are also around the reviews.
	shared int
	// values is what is left of the current row.
	values []parquet.Value
}

// A Record is a row as its file has it, for format.Verbatim.
type Record struct {
	Schema *parquet.Schema
	Row    parquet.Row
}

// Scan visits a row for each review.
func Scan(f *format.Table, data *io.SectionReader, visit format.Visitor) error {
	var opened *parquet.File
	var columns []*column
	err := guard(func() (err error) {
		opened, err = parquet.OpenFile(data, data.Size(), parquet.SkipPageIndex(true), parquet.SkipBloomFilters(true), parquet.ReadBufferSize(format.BlockBytes),
			parquet.FileCompressionCodecs(allowEmpty{&parquet.Snappy}, allowEmpty{&parquet.Gzip}, allowEmpty{&parquet.Brotli}))
		if err == nil {
			columns = leaves(opened.Root(), "", nil, false)
		}
		return err
	})
	if err != nil {
		return err
	}
	driver, err := layOut(f, opened, columns)
	if err != nil {
		return err
	}
	cells, row := make([]string, len(columns)), 0
	emit := func() error {
		row++
		bytes := 0
		for _, cell := range cells {
			bytes += len(cell)
		}
		if bytes > f.Limits.RecordBytes {
			return format.AtRow(row, f.Limits.RecordError())
		} else if format.Blank(cells) && f.Verbatim == nil {
			return nil
		}
		return format.AtRow(row, visit(row, cells))
	}
	for _, group := range opened.RowGroups() {
		err := eachRow(group, func(values parquet.Row) error {
			if f.Verbatim != nil && driver.shared == 0 {
				f.Verbatim.Record = Record{opened.Schema(), values}
			}
			values.Range(func(i int, values []parquet.Value) bool {
				columns[i].values = values
				return true
			})
			// A value's repetition level says which list moves on to its next
			// element; a column moves with the reviews if it shares that list.
			for level := 0; len(driver.values) > 0; {
				for i, c := range columns {
					if level <= c.shared {
						c.tell(f.Verbatim, i)
						cells[i] = c.next()
					}
				}
				if err := emit(); err != nil {
					return err
				}
				if len(driver.values) > 0 {
					level = driver.values[0].RepetitionLevel()
				}
			}
			return nil
		})
		if err != nil {
			return format.AtRow(row+1, err)
		}
	}
	return nil
}

// allowEmpty takes no bytes for no values, which is how some writers compress a page of nulls.
type allowEmpty struct{ compress.Codec }

func (c allowEmpty) Decode(dst, src []byte) ([]byte, error) {
	if len(src) == 0 {
		return dst[:0], nil
	}
	return c.Codec.Decode(dst, src)
}

// layOut names the columns, and returns one that has a value for each review.
func layOut(f *format.Table, opened *parquet.File, columns []*column) (driver *column, err error) {
	if len(columns) > f.Limits.Columns {
		return nil, f.Limits.ColumnsError()
	}
	sizes, left := make([]int64, len(columns)), f.Limits.UnpackedBytes
	for _, group := range opened.Metadata().RowGroups {
		for i, chunk := range group.Columns[:min(len(group.Columns), len(columns))] {
			sizes[i] += chunk.MetaData.TotalUncompressedSize
			// Runs of nulls take no room in the file, but do once a row's lists are read.
			perValue := int64(1 + 31*min(1, len(columns[i].lists)))
			if left -= max(0, chunk.MetaData.TotalUncompressedSize, perValue*min(chunk.MetaData.NumValues, left+1)); left < 0 {
				return nil, f.Limits.UnpackedError()
			}
		}
	}
	var names []string
	var texts []format.Leaf
	for i, c := range columns {
		if names = append(names, c.path); c.text {
			texts = append(texts, format.Leaf{Path: c.path, Weight: sizes[i]})
			if len(c.lists) > 0 {
				texts[len(texts)-1].Array = c.lists[len(c.lists)-1]
			}
		}
	}
	f.Names = format.DistinctNames(names)
	if f.RecordsPath, err = f.Options.Judge.ChooseRecords(texts); err != nil {
		return nil, err
	}
	for _, c := range columns {
		for c.shared < len(c.lists) && format.Within(f.RecordsPath, c.lists[c.shared]) {
			c.shared++
		}
		if driver == nil || c.shared > driver.shared {
			driver = c
		}
	}
	if driver == nil {
		return nil, format.ErrEmpty
	}
	return driver, nil
}

// tell says what the next value is.
func (c *column) tell(v *format.Verbatim, at int) {
	if v != nil && c.fuller != nil && len(c.lists) == c.shared && len(c.values) > 0 && !c.values[0].IsNull() {
		v.Set(at, c.kind, c.fuller(c.values[0]))
	} else {
		v.Set(at, c.kind, "")
	}
}

// next takes the values that belong to one review, and joins them.
func (c *column) next() string {
	end := min(1, len(c.values))
	for end < len(c.values) && c.values[end].RepetitionLevel() > c.shared {
		end++
	}
	parts := make([]string, 0, 1)
	for _, value := range c.values[:end] {
		if !value.IsNull() {
			parts = append(parts, c.show(value))
		}
	}
	c.values = c.values[end:]
	return strings.Join(parts, "\n")
}

func eachRow(group parquet.RowGroup, visit func(parquet.Row) error) error {
	var rows parquet.Rows
	if err := guard(func() error { rows = group.Rows(); return nil }); err != nil {
		return err
	}
	defer rows.Close()
	batch, left := make([]parquet.Row, 64), group.NumRows()
	for left > 0 {
		var n int
		err := guard(func() (err error) {
			if n, err = rows.ReadRows(batch); errors.Is(err, io.EOF) && int64(n) == left {
				return nil
			} else if err == nil && n == 0 {
				return io.ErrNoProgress
			}
			return err
		})
		if err != nil {
			return err
		}
		for _, row := range batch[:n] {
			if err := visit(row); err != nil {
				return err
			}
		}
		left -= int64(n)
	}
	return nil
}

// guard calls the library, which panics on some damaged files.
func guard(call func() error) (err error) {
	defer func() {
		if fault := recover(); fault != nil {
			err = format.Damaged(fmt.Errorf("%v", fault))
		}
	}()
	if err := call(); err != nil {
		return format.Damaged(err)
	}
	return nil
}

// leaves lists the leaves under a node. Paths leave out the two levels,
// such as "list.element", that Parquet puts inside each list.
func leaves(node *parquet.Column, path string, lists []string, inList bool) (columns []*column) {
	if node.Leaf() {
		show, text := showAs(node.Type())
		kind, fuller := typeOf(node.Type())
		return []*column{{path: path, lists: lists, show: show, text: text, kind: kind, fuller: fuller}}
	}
	only := len(node.Columns()) == 1
	for _, child := range node.Columns() {
		wrapper := only && path != "" && child.Repeated() && slices.Contains([]string{"list", "array", "bag", "key_value"}, child.Name())
		childPath, childLists := path, lists
		if element := only && inList && slices.Contains([]string{"element", "item", "array_element"}, child.Name()); !wrapper && !element {
			childPath = strings.TrimPrefix(path+"."+child.Name(), ".")
		}
		if child.Repeated() {
			childLists = append(slices.Clip(lists), childPath)
		}
		columns = append(columns, leaves(child, childPath, childLists, wrapper)...)
	}
	return columns
}
