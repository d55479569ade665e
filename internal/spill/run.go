package spill

import (
	"bufio"
	"cmp"
	"container/heap"
	"context"
	"encoding/binary"
	"errors"
	"io"
	"iter"
	"math"
	"os"
	"slices"

	"github.com/klauspost/compress/s2"
)

const fileBufferBytes = 32 << 10

// A run is sorted items, each after its length: in a temporary file, or else packed in memory.
type run struct {
	file   *os.File
	packed *blocks
	items  int
	// level is how many merges its items have been through.
	level int
}

func writeRun(ctx context.Context, items iter.Seq2[[]byte, error], level int) (run, error) {
	file, err := TempFile()
	if err != nil {
		return run{}, err
	}
	count, err := writeItems(ctx, file, items)
	if err != nil {
		_ = file.Close()
		return run{}, Explain(err)
	}
	return run{file: file, items: count, level: level}, nil
}

// packRun compresses, which about halves reviews and leaves the collector no pointers to follow.
func packRun(ctx context.Context, items iter.Seq2[[]byte, error]) (run, error) {
	packed := new(blocks)
	out := s2.NewWriter(packed, s2.WriterBlockSize(blockBytes), s2.WriterConcurrency(1))
	count, err := writeItems(ctx, out, items)
	return run{packed: packed, items: count}, errors.Join(err, out.Close())
}

// blocks is a buffer that gives up its memory as it is read.
type blocks struct {
	unread  [][]byte
	written int
}

func (b *blocks) Write(p []byte) (int, error) {
	b.unread, b.written = append(b.unread, slices.Clone(p)), b.written+len(p)
	return len(p), nil
}

func (b *blocks) Read(p []byte) (int, error) {
	if len(b.unread) == 0 {
		return 0, io.EOF
	}
	n := copy(p, b.unread[0])
	if b.unread[0] = b.unread[0][n:]; len(b.unread[0]) == 0 {
		b.unread[0], b.unread = nil, b.unread[1:]
	}
	return n, nil
}

func (r run) open() io.Reader {
	if r.file == nil {
		return s2.NewReader(r.packed, s2.ReaderMaxBlockSize(blockBytes))
	}
	return io.NewSectionReader(r.file, 0, math.MaxInt64)
}

func writeItems(ctx context.Context, w io.Writer, items iter.Seq2[[]byte, error]) (count int, err error) {
	out := bufio.NewWriterSize(w, 8*fileBufferBytes)
	for item, err := range items {
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return 0, err
		}
		_, _ = out.Write(binary.AppendUvarint(out.AvailableBuffer(), uint64(len(item)))) // A bufio.Writer keeps its first error.
		if _, err := out.Write(item); err != nil {
			return 0, err
		}
		count++
	}
	return count, out.Flush()
}

// A cursor is a place in a run.
type cursor struct {
	in   *bufio.Reader
	item []byte
	left int
}

func (c *cursor) advance() error {
	size, err := binary.ReadUvarint(c.in)
	if err != nil {
		return Explain(err)
	}
	if cap(c.item) > fileBufferBytes {
		c.item = nil // one huge item should not cost its room for good
	}
	c.item, c.left = slices.Grow(c.item[:0], int(size))[:size], c.left-1
	_, err = io.ReadFull(c.in, c.item)
	return Explain(err)
}

// cursors is a heap with the cursor of the lowest item on top.
type cursors struct {
	all     []*cursor
	compare func(a, b []byte) int
}

func (h *cursors) Len() int           { return len(h.all) }
func (h *cursors) Less(i, j int) bool { return h.compare(h.all[i].item, h.all[j].item) < 0 }
func (h *cursors) Swap(i, j int)      { h.all[i], h.all[j] = h.all[j], h.all[i] }
func (h *cursors) Push(c any)         { h.all = append(h.all, c.(*cursor)) }
func (h *cursors) Pop() any {
	last := h.all[len(h.all)-1]
	h.all = h.all[:len(h.all)-1]
	return last
}

// merge yields the items of all runs in order.
func merge(runs []run, compare func(a, b []byte) int) iter.Seq2[[]byte, error] {
	return func(yield func([]byte, error) bool) {
		open := &cursors{compare: compare}
		var err error
		for _, r := range runs {
			if r.items > 0 && err == nil {
				c := &cursor{in: bufio.NewReaderSize(r.open(), fileBufferBytes), left: r.items}
				if err = c.advance(); err == nil {
					heap.Push(open, c)
				}
			}
		}
		for err == nil && open.Len() > 0 {
			lowest := open.all[0]
			if !yield(lowest.item, nil) {
				return
			}
			if lowest.left == 0 {
				heap.Pop(open)
			} else if err = lowest.advance(); err == nil {
				heap.Fix(open, 0)
			}
		}
		if err != nil {
			yield(nil, err)
		}
	}
}
