package model

import (
	"slices"
	"sync"
	"sync/atomic"

	"github.com/chorus/chorus/internal/matrix"
)

var mostCached atomic.Int64

// RememberAtMost limits the pieces that each Cache of the process holds. Results are the same, but take longer.
func RememberAtMost(pieces int) { mostCached.Store(int64(max(pieces, 1))) }

// A Cache keeps what has been worked out for each piece. It is safe for concurrent use.
type Cache[T any] struct {
	values []atomic.Pointer[T]
	mutex  sync.Mutex
	// kept has the pieces that have values, the oldest first.
	kept []int32
}

// NewCache returns a Cache for so many pieces.
func NewCache[T any](pieces int) *Cache[T] {
	return &Cache[T]{values: matrix.Zeros[atomic.Pointer[T]](pieces)}
}

// mostAtOnce bounds how many pieces are worked out together.
const mostAtOnce = 16

// Gather returns the value of each of some pieces, in room if that is enough. It has
// workOut set those that are not yet known, several at a time, which shares the cost of reading a layer.
func (c *Cache[T]) Gather(room []*T, pieces []int32, workOut func(pieces []int32, values []T)) []*T {
	values := slices.Grow(room[:0], len(pieces))[:len(pieces)]
	for at, piece := range pieces {
		values[at] = c.values[piece].Load()
	}
	for first := range values {
		if values[first] != nil {
			continue
		}
		missing, end := make([]int32, 0, mostAtOnce), first
		for ; end < len(values) && len(missing) < mostAtOnce; end++ {
			if values[end] == nil {
				if values[end] = c.values[pieces[end]].Load(); values[end] == nil && !slices.Contains(missing, pieces[end]) {
					missing = append(missing, pieces[end])
				}
			}
		}
		if len(missing) == 0 {
			break
		}
		made := make([]T, len(missing))
		workOut(missing, made)
		c.keep(missing, made)
		for at := first; at < end; at++ {
			if values[at] == nil {
				values[at] = &made[slices.Index(missing, pieces[at])]
			}
		}
	}
	return values
}

// keep forgets the oldest values if there are too many.
func (c *Cache[T]) keep(pieces []int32, values []T) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	for at, piece := range pieces {
		if c.values[piece].CompareAndSwap(nil, &values[at]) {
			c.kept = append(c.kept, piece)
		}
	}
	for most := mostCached.Load(); most > 0 && int64(len(c.kept)) > most; c.kept = c.kept[1:] {
		c.values[c.kept[0]].Store(nil)
	}
}
