// Package spill sorts more items than fit in memory, by way of temporary files.
//
// A Sorter fills a buffer, writes it out as a sorted run, and merges the runs
// at the end. It is our own because the buffer must be bounded in bytes: one
// review may be a word and the next a megabyte, and lanrat/extsort counts items.
package spill

import (
	"context"
	"iter"
	"slices"
)

const (
	// fanIn is the most runs that are merged at once, before the end.
	fanIn = 64
	// blockBytes is the unit in which the buffer grows.
	blockBytes = 64 << 10
	// itemOverhead is an item's slice header, and as much again for their list to grow.
	itemOverhead = 48
)

// A Sorter collects items and yields them in order. The order of equal items
// is not defined. After an error, it can only be closed.
type Sorter struct {
	compare func(a, b []byte) int
	limit   int

	items [][]byte
	block []byte
	held  int
	// runs are in falling order of level.
	runs []run
}

// NewSorter returns a Sorter that holds about limit bytes, and touches no disk
// until it has more. The caller must Close it.
func NewSorter(limit int, compare func(a, b []byte) int) *Sorter {
	return &Sorter{compare: compare, limit: limit}
}

// Add takes a copy of item.
func (s *Sorter) Add(ctx context.Context, item []byte) error {
	if len(item) > blockBytes/8 {
		s.items = append(s.items, slices.Clone(item))
	} else {
		if len(item) > cap(s.block)-len(s.block) {
			s.block = make([]byte, 0, blockBytes)
		}
		s.block = append(s.block, item...)
		s.items = append(s.items, s.block[len(s.block)-len(item):])
	}
	if s.held += len(item) + itemOverhead; s.held < s.limit {
		return nil
	}
	return s.flush(ctx)
}

// flush writes the buffer as a run. Whenever fanIn runs are of one level they
// become one of the next, which bounds the open files and their buffers.
func (s *Sorter) flush(ctx context.Context) error {
	written, err := writeRun(ctx, s.drain(), 0)
	for err == nil {
		s.runs = append(s.runs, written)
		first := len(s.runs) - fanIn
		if first < 0 || s.runs[first].level != written.level {
			return nil
		}
		written, err = writeRun(ctx, merge(s.runs[first:], s.compare), written.level+1)
		s.closeRunsFrom(first)
	}
	return err
}

// drain empties the buffer, in order.
func (s *Sorter) drain() iter.Seq2[[]byte, error] {
	return func(yield func([]byte, error) bool) {
		items := s.items
		s.items, s.block, s.held = nil, nil, 0
		slices.SortFunc(items, s.compare)
		for _, item := range items {
			if !yield(item, nil) {
				return
			}
		}
	}
}

// Sorted yields every item once, and stops at the first error. An item is
// valid until the next one.
func (s *Sorter) Sorted(ctx context.Context) iter.Seq2[[]byte, error] {
	return func(yield func([]byte, error) bool) {
		if len(s.runs) == 0 {
			s.drain()(yield)
		} else if err := s.flush(ctx); err != nil {
			yield(nil, err)
		} else {
			merge(s.runs, s.compare)(yield)
		}
	}
}

// Close gives back the Sorter's disk space. It may be called again.
func (s *Sorter) Close() { s.closeRunsFrom(0) }

func (s *Sorter) closeRunsFrom(first int) {
	for _, r := range s.runs[first:] {
		_ = r.file.Close() // Nothing in it is wanted any more.
	}
	s.runs = s.runs[:first]
}
