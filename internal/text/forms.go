package text

import (
	"encoding/binary"
	"math/bits"
	"math/rand/v2"

	"github.com/chorus/chorus/internal/matrix"
)

// A formTable finds the forms of tokens. Waiting for memory is most of the cost
// of scanning, so a short token is kept in its slot, where a map would point to
// it, and the latest stand again in a part that fits the processor's cache.
type formTable struct {
	recent [1 << recentBits]slot
	// slots is open-addressed, and at most half full.
	slots []slot
	taken int
	long  map[string]int32
}

const recentBits = 14

// A packedToken is up to sixteen bytes, none of them zero, from the low byte of head up.
type packedToken struct{ head, tail uint64 }

type slot struct {
	key    packedToken
	form   int32
	traits traits
}

// hashSeed differs from run to run, so that no text can be made to crowd the table.
var hashSeed = rand.Uint64()

func (k packedToken) hash() uint64 {
	high, low := bits.Mul64(k.head^hashSeed, k.tail^0x9E3779B97F4A7C15)
	return high ^ low
}

func (k packedToken) appendTo(text []byte) []byte {
	var token [16]byte
	binary.LittleEndian.PutUint64(token[:], k.head)
	binary.LittleEndian.PutUint64(token[8:], k.tail)
	return append(text, token[:(bits.Len64(k.head)+7)/8+(bits.Len64(k.tail)+7)/8]...)
}

// recentSlot returns the only place in recent where a token can be.
func (t *formTable) recentSlot(key packedToken) *slot { return &t.recent[key.hash()>>(64-recentBits)] }

// slotOf returns a token's slot, or the free one where it belongs.
func (t *formTable) slotOf(key packedToken) *slot {
	mask := uint64(len(t.slots) - 1)
	at := key.hash() >> bits.LeadingZeros64(mask)
	for t.slots[at].key != key && t.slots[at].key.head != 0 {
		at = (at + 1) & mask
	}
	return &t.slots[at]
}

func (t *formTable) add(added slot) {
	if t.taken++; 2*t.taken > len(t.slots) {
		old := t.slots
		t.slots = matrix.Zeros[slot](2 * len(old))
		for _, moved := range old {
			if moved.key.head != 0 {
				*t.slotOf(moved.key) = moved
			}
		}
	}
	*t.slotOf(added.key) = added
}

// recall puts a token in its recent slot, and makes its form if it is new.
func (l *lexicon) recall(key packedToken, kind Kind) {
	found := *l.slotOf(key)
	if found.key != key {
		form := l.addForm(l.keep(key.appendTo(make([]byte, 0, 16))), kind)
		found = slot{key, form, l.traits[form]}
		l.add(found)
	}
	*l.recentSlot(key) = found
}

func (l *lexicon) packedForm(key packedToken, kind Kind) int32 {
	recent := l.recentSlot(key)
	if recent.key != key {
		l.recall(key, kind)
	}
	return recent.form
}

func (l *lexicon) formOf(token []byte, kind Kind) int32 {
	var packed [16]byte
	if copy(packed[:], token) == len(token) && len(token) > 0 {
		return l.packedForm(packedToken{binary.LittleEndian.Uint64(packed[:]), binary.LittleEndian.Uint64(packed[8:])}, kind)
	}
	form, known := l.long[string(token)]
	if !known {
		form = l.addForm(l.keep(token), kind)
		l.long[l.forms[form].text] = form
	}
	return form
}
