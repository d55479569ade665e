package input

import (
	"context"

	"github.com/chorus/chorus/internal/format"
)

// scan is scanOwn with the columns that the file's folders stand for.
func (f *file) scan(ctx context.Context, visit format.Visitor) error {
	partition := f.source.Partition()
	if partition == nil {
		return f.scanOwn(ctx, visit)
	}
	err := f.scanOwn(ctx, func(row int, cells []string) error {
		defer func(own []string) { f.names = own }(f.names)
		f.names, cells = partition.Add(f.names, cells)
		return visit(row, cells)
	})
	if f.names != nil {
		f.names, _ = partition.Add(f.names, nil)
	}
	return err
}
