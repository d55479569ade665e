package format

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/parquet-go/parquet-go"
)

// A parquetColumn is a leaf of the schema, named as its JSON would be.
type parquetColumn struct {
	path string
	// lists holds the paths of the lists around it, outermost first.
	lists []string
	show  func(parquet.Value) string
	text  bool
	// shared is how many of those lists are also around the reviews.
	shared int
	// values is what is left of the current row.
	values []parquet.Value
}

func (f *File) scanParquet(data *io.SectionReader, visit Visitor) error {
	var opened *parquet.File
	var columns []*parquetColumn
	err := guardParquet(func() (err error) {
		opened, err = parquet.OpenFile(data, data.Size(), parquet.SkipPageIndex(true), parquet.SkipBloomFilters(true), parquet.ReadBufferSize(blockBytes))
		if err == nil {
			columns = parquetColumns(opened.Root(), "", nil, false)
		}
		return err
	})
	if err != nil {
		return err
	}
	driver, err := f.layOutParquet(opened, columns)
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
			return AtRow(row, f.Limits.recordError())
		} else if Blank(cells) {
			return nil
		}
		return AtRow(row, visit(row, cells))
	}
	for _, group := range opened.RowGroups() {
		err := parquetRows(group, func(values parquet.Row) error {
			values.Range(func(i int, values []parquet.Value) bool {
				columns[i].values = values
				return true
			})
			// A value's repetition level says which list moves on to its next
			// element; a column moves with the reviews if it shares that list.
			for level := 0; len(driver.values) > 0; {
				for i, c := range columns {
					if level <= c.shared {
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
			return AtRow(row+1, err)
		}
	}
	return nil
}

// layOutParquet names the columns, and returns one that has a value for each review.
func (f *File) layOutParquet(opened *parquet.File, columns []*parquetColumn) (driver *parquetColumn, err error) {
	if len(columns) > f.Limits.Columns {
		return nil, f.Limits.columnsError()
	}
	sizes, left := make([]int64, len(columns)), f.Limits.UnpackedBytes
	for _, group := range opened.Metadata().RowGroups {
		for i, chunk := range group.Columns[:min(len(group.Columns), len(columns))] {
			sizes[i] += chunk.MetaData.TotalUncompressedSize
			// Runs of nulls take no room in the file, but do once a row's lists are read.
			perValue := int64(1 + 31*min(1, len(columns[i].lists)))
			if left -= max(0, chunk.MetaData.TotalUncompressedSize, perValue*min(chunk.MetaData.NumValues, left+1)); left < 0 {
				return nil, f.Limits.unpackedError()
			}
		}
	}
	var names []string
	var leaves []Leaf
	for i, c := range columns {
		if names = append(names, c.path); c.text {
			leaves = append(leaves, Leaf{Path: c.path, Weight: sizes[i]})
			if len(c.lists) > 0 {
				leaves[len(leaves)-1].Array = c.lists[len(c.lists)-1]
			}
		}
	}
	f.Names, f.shape = DistinctNames(names), &shape{}
	if f.shape.records, err = f.opts.Judge.ChooseRecords(leaves); err != nil {
		return nil, err
	}
	for _, c := range columns {
		for c.shared < len(c.lists) && Within(f.shape.records, c.lists[c.shared]) {
			c.shared++
		}
		if driver == nil || c.shared > driver.shared {
			driver = c
		}
	}
	if driver == nil {
		return nil, ErrEmpty
	}
	return driver, nil
}

// next takes the values that belong to one review, and joins them.
func (c *parquetColumn) next() string {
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

func parquetRows(group parquet.RowGroup, visit func(parquet.Row) error) error {
	var rows parquet.Rows
	if err := guardParquet(func() error { rows = group.Rows(); return nil }); err != nil {
		return err
	}
	defer rows.Close()
	batch, left := make([]parquet.Row, 64), group.NumRows()
	for left > 0 {
		var n int
		err := guardParquet(func() (err error) {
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

// guardParquet calls the library, which panics on some damaged files.
func guardParquet(call func() error) (err error) {
	defer func() {
		if fault := recover(); fault != nil {
			err = damaged(fmt.Errorf("%v", fault))
		}
	}()
	if err := call(); err != nil {
		return damaged(err)
	}
	return nil
}

// parquetColumns lists the leaves under a node. Paths leave out the two levels,
// such as "list.element", that Parquet puts inside each list.
func parquetColumns(node *parquet.Column, path string, lists []string, inList bool) (columns []*parquetColumn) {
	if node.Leaf() {
		show, text := parquetShow(node.Type())
		return []*parquetColumn{{path: path, lists: lists, show: show, text: text}}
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
		columns = append(columns, parquetColumns(child, childPath, childLists, wrapper)...)
	}
	return columns
}
