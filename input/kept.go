package input

import (
	"context"
	"slices"

	"github.com/chorus/chorus/internal/format"
)

// keptRows holds rows in batches, so that growing copies nothing.
type keptRows struct {
	batches []*batch
	bytes   int64
}

// A batch is some rows, and about how many bytes they take.
type batch struct {
	rows  []struct{ number, width int }
	cells []string
	bytes int
}

// add takes a row, and reports whether the batch is now full.
func (b *batch) add(row int, cells []string) (full bool) {
	const mostRows, mostBytes, stringHeader = 512, 256 << 10, 16
	b.rows, b.cells = append(b.rows, struct{ number, width int }{row, len(cells)}), append(b.cells, cells...)
	b.bytes += stringHeader * (1 + len(cells))
	for _, cell := range cells {
		b.bytes += len(cell)
	}
	return len(b.rows) == mostRows || b.bytes >= mostBytes
}

// next returns an empty batch with room for as much as b has.
func (b *batch) next() *batch {
	return &batch{rows: slices.Grow(b.rows[:0:0], len(b.rows)), cells: make([]string, 0, len(b.cells))}
}

func (b *batch) replay(visit format.Visitor) error {
	cells := b.cells
	for _, row := range b.rows {
		if err := visit(row.number, cells[:row.width]); err != nil {
			return err
		}
		cells = cells[row.width:]
	}
	return nil
}

func (k *keptRows) replay(ctx context.Context, visit format.Visitor) error {
	for _, b := range k.batches {
		if err := ctx.Err(); err != nil {
			return err
		}
		if err := b.replay(visit); err != nil {
			return err
		}
	}
	return nil
}
