package ingest

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
)

func leftOut(filtered, records int) string {
	return fmt.Sprintf("the filters left out %d of %s", filtered, plural(records, "row"))
}

func noneLeft(records int) error {
	return fmt.Errorf("the filters leave none of the %s; loosen --where, --since or --until", plural(records, "row"))
}

// whyNoneLeft names a value that no row has, if that is the reason, beside some that rows do have.
func (in *Input) whyNoneLeft(ctx context.Context) error {
	for i, c := range in.filter.conditions {
		if values := in.valuesInPlaceOf(ctx, i); len(values) > 0 {
			return fmt.Errorf("the filters leave none of the %s: no %s is %q; its values include %s",
				plural(in.Records, "row"), c.field, c.value, quoteAll(values, ", "))
		}
	}
	return noneLeft(in.Records)
}

// valuesInPlaceOf returns a few values of the column of a condition that no row
// meets, first those that contain what it asks for.
func (in *Input) valuesInPlaceOf(ctx context.Context, condition int) (values []string) {
	const shown, longest = 8, 200
	c := in.filter.conditions[condition]
	if c.operator != "=" {
		return nil
	}
	near := func(value string) int {
		return rankIf(strings.Contains(strings.ToLower(value), strings.ToLower(c.value)))
	}
	nearerFirst := func(a, b string) int { return cmp.Or(near(b)-near(a), strings.Compare(a, b)) }
	for _, f := range in.files {
		c := in.filter.on(f.layout.Columns).conditions[condition]
		at := f.indexes(f.layout.Columns.Where[condition])[0]
		err := f.rows(ctx, func(_ int, cells []string) error {
			cell := cellAt(cells, at)
			if c.holds(cell) {
				return errStop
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
