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

type batch struct {
	rows  []struct{ number, width int }
	cells []string
}

// add keeps a row, and returns about how many bytes that took.
func (k *keptRows) add(row int, cells []string) int64 {
	const batchRows, stringHeader = 512, 16
	if n := len(k.batches); n == 0 {
		k.batches = append(k.batches, &batch{})
	} else if full := k.batches[n-1]; len(full.rows) == batchRows {
		k.batches = append(k.batches, &batch{slices.Grow(full.rows[:0:0], batchRows), make([]string, 0, len(full.cells))})
	}
	last := k.batches[len(k.batches)-1]
	last.rows = append(last.rows, struct{ number, width int }{row, len(cells)})
	last.cells = append(last.cells, cells...)
	bytes := int64(stringHeader)
	for _, cell := range cells {
		bytes += int64(stringHeader + len(cell))
	}
	k.bytes += bytes
	return bytes
}

func (k *keptRows) replay(ctx context.Context, visit format.Visitor) error {
	for _, b := range k.batches {
		if err := ctx.Err(); err != nil {
			return err
		}
		cells := b.cells
		for _, row := range b.rows {
			if err := visit(row.number, cells[:row.width]); err != nil {
				return err
			}
			cells = cells[row.width:]
		}
	}
	return nil
}
