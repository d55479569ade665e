package sentiment

import (
	"encoding/binary"
	"maps"
	"math"
	"math/bits"
	"slices"

	"github.com/chorus/chorus/internal/text"
)

const (
	// stemMark ends the key of a stem, whose embedding serves words that have none.
	stemMark = "*"
	// An embedding is stored as 16-bit multiples of 1/fixedPoint.
	fixedPoint = 2048
	longestKey = math.MaxUint8
)

// A wordTable is a hash table of embeddings that is read where it lies, so
// opening one costs nothing.
type wordTable struct {
	// slots holds a power of two of 32-bit places in entries, with 0 for none.
	slots []byte
	// entries is a spare byte, then for each key its length, itself and its embedding.
	entries []byte
}

func newWordTable(embeddings map[string]embedding) wordTable {
	table := wordTable{slots: make([]byte, 4<<bits.Len(uint(len(embeddings)*3/2))), entries: []byte{0}}
	for _, key := range slices.Sorted(maps.Keys(embeddings)) {
		if len(key) > longestKey {
			continue
		}
		slot, _ := table.find(key)
		binary.LittleEndian.PutUint32(table.slots[4*slot:], uint32(len(table.entries)))
		table.entries = append(append(table.entries, byte(len(key))), key...)
		for _, x := range embeddings[key] {
			fixed := max(math.MinInt16, min(math.MaxInt16, math.Round(float64(x)*fixedPoint)))
			table.entries = binary.LittleEndian.AppendUint16(table.entries, uint16(int16(fixed)))
		}
	}
	return table
}

func (t *wordTable) size() int { return len(t.slots) / 4 }

func (t *wordTable) place(slot int) int { return int(binary.LittleEndian.Uint32(t.slots[4*slot:])) }

func (t *wordTable) keyAt(place int) []byte { return t.entries[place+1:][:t.entries[place]] }

// find returns the slot that holds key, or else the empty one where it belongs.
func (t *wordTable) find(key string) (slot int, found bool) {
	hash := uint32(2166136261) // FNV-1a; hash/fnv would allocate
	for i := range len(key) {
		hash = (hash ^ uint32(key[i])) * 16777619
	}
	mask := t.size() - 1
	for slot = int(hash>>1) & mask; t.place(slot) != 0; slot = (slot + 1) & mask {
		if string(t.keyAt(t.place(slot))) == key {
			return slot, true
		}
	}
	return slot, false
}

func (t *wordTable) findWord(word *text.Word) (slot int, found bool) {
	if slot, found = t.find(word.Text); found {
		return slot, true
	}
	return t.find(stemKey(word))
}

// entry returns what a full slot holds.
func (t *wordTable) entry(slot int) (key []byte, e embedding) {
	key = t.keyAt(t.place(slot))
	numbers := t.entries[t.place(slot)+1+len(key):]
	for i := range e {
		e[i] = float32(int16(binary.LittleEndian.Uint16(numbers[2*i:]))) / fixedPoint
	}
	return key, e
}

// sound reports whether every search ends and stays inside the table.
func (t *wordTable) sound() bool {
	empty := false
	for slot := range t.size() {
		place := t.place(slot)
		if place == 0 {
			empty = true
		} else if place >= len(t.entries) || place+1+int(t.entries[place])+2*dims > len(t.entries) {
			return false
		}
	}
	return empty && bits.OnesCount(uint(t.size())) == 1
}
