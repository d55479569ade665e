package spill

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"encoding/binary"
	"math"
)

// A Shelf keeps the parts of a page until their turn comes: in memory up to
// a limit, and past that in temporary files.
type Shelf struct {
	sorter *Sorter
	parts  int
	item   []byte
}

// NewShelf returns a Shelf that holds so many bytes in memory; 0 holds all.
func NewShelf(heldBytes int) *Shelf {
	return &Shelf{sorter: NewSorter(cmp.Or(heldBytes, math.MaxInt), bytes.Compare)}
}

// Len returns the number of parts that were added.
func (s *Shelf) Len() int { return s.parts }

// Add keeps a copy of a part. Those of a higher rank come first, and equals in
// the order that they were added.
func (s *Shelf) Add(rank int, part []byte) error {
	s.item = binary.BigEndian.AppendUint64(binary.BigEndian.AppendUint64(s.item[:0], ^uint64(rank)), uint64(s.parts))
	s.item, s.parts = append(s.item, part...), s.parts+1
	return s.sorter.Add(context.Background(), s.item)
}

// Drain empties the shelf, with a separator between its parts. after, if
// set, is called at the end of each.
func (s *Shelf) Drain(out *bufio.Writer, separator byte, after func(index int)) error {
	const keyBytes = 16
	defer s.sorter.Close()
	index := 0
	for item, err := range s.sorter.Sorted(context.Background()) {
		if err != nil {
			return err
		}
		if index > 0 {
			out.WriteByte(separator)
		}
		if _, err := out.Write(item[keyBytes:]); err != nil {
			return err
		}
		if after != nil {
			after(index)
		}
		index++
	}
	return nil
}
