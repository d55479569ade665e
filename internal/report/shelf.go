package report

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"encoding/binary"
	"math"

	"github.com/chorus/chorus/internal/spill"
)

// A shelf keeps the parts of a page until their turn comes: in memory up to
// Options.HeldBytes, and past that in temporary files.
type shelf struct {
	sorter *spill.Sorter
	parts  int
	item   []byte
}

func newShelf(heldBytes int) *shelf {
	return &shelf{sorter: spill.NewSorter(cmp.Or(heldBytes, math.MaxInt), bytes.Compare)}
}

// add keeps a copy of a part. Those of a higher rank come first, and equals in
// the order that they were added.
func (s *shelf) add(rank int, part []byte) error {
	s.item = binary.BigEndian.AppendUint64(binary.BigEndian.AppendUint64(s.item[:0], ^uint64(rank)), uint64(s.parts))
	s.item, s.parts = append(s.item, part...), s.parts+1
	return s.sorter.Add(context.Background(), s.item)
}

// writeTo empties the shelf, with a separator between its parts. after, if
// set, is called at the end of each.
func (s *shelf) writeTo(out *bufio.Writer, separator byte, after func(index int)) error {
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
