package tokenizer

import (
	"encoding/binary"
	"strings"
	"unicode/utf8"
)

// A charsMap is SentencePiece's compiled normalisation: a double-array trie
// (in the layout of darts-clone) from bytes to the offset of their replacement.
type charsMap struct {
	units        []uint32
	replacements string // each ends in a zero byte
}

// parseCharsMap reads the trie's size in bytes, the trie, and the replacements.
func parseCharsMap(blob []byte) charsMap {
	if len(blob) < 4 {
		return charsMap{}
	}
	size, rest := binary.LittleEndian.Uint32(blob), blob[4:]
	units := make([]uint32, min(int(size), len(rest))/4)
	for i := range units {
		units[i] = binary.LittleEndian.Uint32(rest[4*i:])
	}
	return charsMap{units, string(rest[4*len(units):])}
}

func (m charsMap) unit(at uint32) uint32 {
	if int(at) >= len(m.units) {
		return 0
	}
	return m.units[at]
}

// next returns what the longest matching start of text becomes, and its
// length. With no match, the first character stands for itself.
func (m charsMap) next(text string) (replacement string, size int) {
	const valueBit, leafBit = 1 << 31, 1 << 8
	children := func(unit uint32) uint32 { return unit >> 10 << (unit & (1 << 9) >> 6) }
	_, size = utf8.DecodeRuneInString(text)
	replacement = text[:size]
	at := children(m.unit(0))
	for i := 0; i < len(text) && text[i] != 0; i++ {
		at ^= uint32(text[i])
		unit := m.unit(at)
		if unit&(valueBit|0xFF) != uint32(text[i]) {
			break
		}
		at ^= children(unit)
		if offset := int(m.unit(at) &^ valueBit); unit&leafBit != 0 && offset < len(m.replacements) {
			replacement, _, _ = strings.Cut(m.replacements[offset:], "\x00")
			size = i + 1
		}
	}
	return replacement, size
}
