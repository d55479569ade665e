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

	"github.com/chorus/chorus/internal/parallel"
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
	// Limit is about how many bytes it holds, and Workers how many goroutines may sort them.
	Limit, Workers int
	// Spare is how many more bytes it may fill with packed runs before it uses the disk.
	Spare   int
	compare func(a, b []byte) int

	items [][]byte
	block []byte
	held  int
	// runs are in falling order of level.
	runs []run
}

// NewSorter returns a Sorter that holds about limit bytes, and touches no disk
// until it has more. The caller must Close it.
func NewSorter(limit int, compare func(a, b []byte) int) *Sorter {
	return &Sorter{compare: compare, Limit: limit, Workers: 1}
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
	if s.held += len(item) + itemOverhead; s.held < s.Limit {
		return nil
	}
	return s.flush(ctx)
}

// flush writes the buffer as a run. Whenever fanIn runs are of one level they
// become one of the next, which bounds the open files and their buffers.
func (s *Sorter) flush(ctx context.Context) error {
	written, err := s.newRun(ctx)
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

func (s *Sorter) newRun(ctx context.Context) (run, error) {
	if s.Spare == 0 || s.held > s.Spare {
		return writeRun(ctx, s.drain(), 0)
	}
	packed, err := packRun(ctx, s.drain())
	s.Spare -= packed.packed.written
	return packed, err
}

// drain empties the buffer, in order.
func (s *Sorter) drain() iter.Seq2[[]byte, error] {
	return func(yield func([]byte, error) bool) {
		items := s.items
		s.items, s.block, s.held = nil, nil, 0
		const smallestPart, mostParts = 4096, 4
		size := max(len(items)/max(1, min(s.Workers, mostParts))+1, smallestPart)
		parts := slices.Collect(slices.Chunk(items, size))
		parallel.Chunks(len(parts), 1, s.Workers, func(part, _, _ int) { slices.SortFunc(parts[part], s.compare) })
		for len(parts) > 0 {
			lowest := 0
			for other := 1; other < len(parts); other++ {
				if s.compare(parts[other][0], parts[lowest][0]) < 0 {
					lowest = other
				}
			}
			item := parts[lowest][0]
			parts[lowest][0] = nil // so that a block can go once it is read
			if parts[lowest] = parts[lowest][1:]; len(parts[lowest]) == 0 {
				parts = slices.Delete(parts, lowest, lowest+1)
			}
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
		if r.file != nil {
			_ = r.file.Close() // Nothing in it is wanted any more.
		}
	}
	s.runs = slices.Delete(s.runs, first, len(s.runs))
}
