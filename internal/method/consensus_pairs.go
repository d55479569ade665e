package method

import (
	"math/bits"
	"slices"
)

// A pair is two stems in a row. Zero is none.
type pair uint64

func pairOf(first, second int32) pair { return pair(first+1)<<32 | pair(second) }

func (p pair) stems() (first, second int32) { return int32(p>>32) - 1, int32(p) }

// A pairTable holds a value for each pair. It is open-addressed because a Go
// map took most of the method's time.
type pairTable[V any] struct {
	slots []pairSlot[V]
	used  int
}

type pairSlot[V any] struct {
	key   pair
	value V
}

// reset empties the table, and leaves it more than so many slots.
func (t *pairTable[V]) reset(slots int) {
	size := 1 << bits.Len(uint(slots))
	t.slots, t.used = slices.Grow(t.slots[:0], size)[:size], 0
	clear(t.slots)
}

// find returns a pair's slot, or the free one where it belongs.
func (t *pairTable[V]) find(key pair) *pairSlot[V] {
	for at := key * 0x9E3779B97F4A7C15 >> 36; ; at++ {
		// One test for both, since whether a pair is new cannot be predicted.
		if slot := &t.slots[at&pair(len(t.slots)-1)]; min(slot.key, slot.key^key) == 0 {
			return slot
		}
	}
}

// add returns the value of a pair, for which there must be room.
func (t *pairTable[V]) add(key pair) *V {
	slot := t.find(key)
	t.used += one(slot.key == 0)
	slot.key = key
	return &slot.value
}

func (t *pairTable[V]) makeRoom(pairs int) {
	if needed := t.used + pairs; 4*needed >= 3*len(t.slots) {
		old := t.slots
		t.slots = make([]pairSlot[V], 2<<bits.Len(uint(needed)))
		for _, slot := range old {
			if slot.key != 0 {
				*t.find(slot.key) = slot
			}
		}
	}
}

// one compiles to no branch.
func one(yes bool) int {
	if yes {
		return 1
	}
	return 0
}
