package method

import "math/bits"

// A pairTable numbers pairs of stems. It is open-addressed because a Go map
// took most of the method's time.
type pairTable struct {
	slots []pairSlot
	used  int
}

// A pairSlot is free while its id is 0, which a pair's never is.
type pairSlot struct{ first, second, id int32 }

// reset empties the table, and makes room for so many pairs.
func (t *pairTable) reset(pairs int) {
	t.slots, t.used = append(t.slots[:0], make([]pairSlot, 4<<bits.Len(uint(pairs/2)))...), 0
}

func (t *pairTable) find(first, second int32) *pairSlot {
	for at := (uint64(first)<<32 | uint64(second)) * 0x9E3779B97F4A7C15 >> 36; ; at++ {
		if slot := &t.slots[at&uint64(len(t.slots)-1)]; slot.id == 0 || slot.first == first && slot.second == second {
			return slot
		}
	}
}

// add returns the id of a pair, which is next if it is new.
func (t *pairTable) add(first, second, next int32) int32 {
	if 4*t.used >= 3*len(t.slots)-4 {
		old := t.slots
		t.slots = make([]pairSlot, 2*len(old))
		for _, slot := range old {
			if slot.id != 0 {
				*t.find(slot.first, slot.second) = slot
			}
		}
	}
	slot := t.find(first, second)
	if slot.id == 0 {
		*slot = pairSlot{first, second, next}
		t.used++
	}
	return slot.id
}
