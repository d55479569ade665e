package model

import (
	"sync"
	"sync/atomic"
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
	return &Cache[T]{values: make([]atomic.Pointer[T], pieces)}
}

// Get returns a piece's value, or nil.
func (c *Cache[T]) Get(piece int32) *T { return c.values[piece].Load() }

// Put keeps a piece's value, and returns it. It forgets the oldest if there are too many.
func (c *Cache[T]) Put(piece int32, value *T) *T {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.values[piece].Swap(value) == nil {
		c.kept = append(c.kept, piece)
	}
	if most := mostCached.Load(); most > 0 && int64(len(c.kept)) > most {
		c.values[c.kept[0]].Store(nil)
		c.kept = c.kept[1:]
	}
	return value
}
