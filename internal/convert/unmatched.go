package convert

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/chorus/chorus/internal/column"
	"github.com/chorus/chorus/internal/format"
	"github.com/chorus/chorus/internal/phrase"
)

// A Source is a file with the columns chosen for it.
type Source struct {
	column.File
	Columns column.Columns
}

// WhyNoneLeft names a value that no row has, if that is the reason, beside some that rows do have.
func (f Filter) WhyNoneLeft(files []Source, records int) error {
	for i, c := range f.conditions {
		if values := f.valuesInPlaceOf(files, i); len(values) > 0 {
			return fmt.Errorf("the filters leave none of the %s: no %s is %q; its values include %s",
				phrase.Plural(records, "row"), c.field, c.value, phrase.QuoteAll(values, ", "))
		}
	}
	return NoneLeft(records)
}

// valuesInPlaceOf returns a few values of the column of a condition that no row
// meets, first those that contain what it asks for.
func (f Filter) valuesInPlaceOf(files []Source, condition int) (values []string) {
	const shown, longest = 8, 200
	c := f.conditions[condition]
	if c.operator != "=" {
		return nil
	}
	near := func(value string) int {
		return min(1, strings.Count(strings.ToLower(value), strings.ToLower(c.value)))
	}
	nearerFirst := func(a, b string) int { return cmp.Or(near(b)-near(a), strings.Compare(a, b)) }
	for _, file := range files {
		c := f.On(file.Columns).conditions[condition]
		at := column.Indexes(file.Names, file.Columns.Where[condition])[0]
		err := file.Scan(func(_ int, cells []string) error {
			cell := column.Cell(cells, at)
			if c.holds(cell) {
				return format.ErrStop
			}
			if cell == "" || len(cell) > longest {
				return nil
			}
			if place, found := slices.BinarySearchFunc(values, cell, nearerFirst); !found && place < shown {
				values = slices.Insert(values[:min(len(values), shown-1)], place, strings.Clone(cell))
			}
			return nil
		})
		if err != nil {
			return nil
		}
	}
	return values
}
