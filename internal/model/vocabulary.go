package model

import (
	"encoding/binary"
	"math"
	"math/bits"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// WordStart opens the key of a piece that opens a word. A language's code
// before it makes the piece that language's own, as "Bad" is in German.
const WordStart = "▁"

// The pieces that every vocabulary starts with.
const (
	// Boundary stands between sentences.
	Boundary int32 = iota
	// Unknown stands for what no piece spells, and has a vector of zeros.
	Unknown
	// Numeral stands for a number that has no piece of its own.
	Numeral
	// Reserved is how many these are.
	Reserved
)

// A Vocabulary is a hash table of pieces that is read where it lies, so opening one costs nothing.
type Vocabulary struct {
	// slots holds a power of two of 32-bit places in keys, with 0 for none.
	slots []byte
	// keys is a spare byte, then for each key its length, itself, and its piece in 32 bits.
	keys []byte
	// runIndex is worked out for the first text that has no spaces.
	runIndex func() *runIndex
}

func vocabularyOf(slots, keys []byte) Vocabulary {
	return Vocabulary{slots, keys, sync.OnceValue(func() *runIndex { return newRunIndex(keys) })}
}

// NewVocabulary numbers keys from Reserved on. A word typed without its accents finds the first key that has them.
func NewVocabulary(keys []string) Vocabulary {
	v := Vocabulary{slots: make([]byte, 4<<bits.Len(uint(len(keys)*2))), keys: []byte{0}}
	for _, spell := range []func(string) string{func(key string) string { return key }, withoutAccents} {
		for index, key := range keys {
			key = spell(key)
			if slot, piece := v.search([]byte(key)); piece == Unknown && len(key) <= math.MaxUint8 {
				binary.LittleEndian.PutUint32(v.slots[4*slot:], uint32(len(v.keys)))
				v.keys = binary.LittleEndian.AppendUint32(append(append(v.keys, byte(len(key))), key...), uint32(Reserved)+uint32(index))
			}
		}
	}
	return vocabularyOf(v.slots, v.keys)
}

func withoutAccents(key string) string {
	if strings.ContainsFunc(key, func(r rune) bool { return unicode.IsLetter(r) && !unicode.Is(unicode.Latin, r) }) {
		return strings.ReplaceAll(key, "ё", "е")
	}
	return strings.Map(func(r rune) rune {
		switch {
		case unicode.Is(unicode.Mn, r):
			return -1
		case r == 'ı':
			return 'i'
		}
		return r
	}, norm.NFD.String(key))
}

func (v *Vocabulary) place(slot int) int { return int(binary.LittleEndian.Uint32(v.slots[4*slot:])) }

// search returns the slot that holds key, or else Unknown and the empty slot where it belongs.
func (v *Vocabulary) search(key []byte) (slot int, piece int32) {
	hash := uint32(2166136261) // FNV-1a; hash/fnv would allocate
	for _, b := range key {
		hash = (hash ^ uint32(b)) * 16777619
	}
	mask := len(v.slots)/4 - 1
	for slot = int(hash>>1) & mask; v.place(slot) != 0; slot = (slot + 1) & mask {
		if entry := v.keys[v.place(slot):]; string(entry[1:][:entry[0]]) == string(key) {
			return slot, int32(binary.LittleEndian.Uint32(entry[1+len(key):]))
		}
	}
	return slot, Unknown
}

func (v *Vocabulary) find(prefix, rest string) int32 {
	var room [96]byte
	_, piece := v.search(append(append(room[:0], prefix...), rest...))
	return piece
}

// sound reports whether every search ends, inside the table, at one of so many pieces.
func (v *Vocabulary) sound(pieces int) bool {
	empty := false
	for slot := range len(v.slots) / 4 {
		place := v.place(slot)
		if place == 0 {
			empty = true
		} else if place >= len(v.keys) || place+1+int(v.keys[place])+4 > len(v.keys) ||
			int64(binary.LittleEndian.Uint32(v.keys[place+1+int(v.keys[place]):])) >= int64(pieces) {
			return false
		}
	}
	return empty && bits.OnesCount(uint(len(v.slots))) == 1
}
