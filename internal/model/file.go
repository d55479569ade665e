package model

import (
	"encoding/binary"
	"errors"
	"math"
	"slices"
	"strings"

	"github.com/chorus/chorus/internal/text"
)

// ErrDamaged is for bytes that Encode did not write.
var ErrDamaged = errors.New("the file is damaged; copy it or train it again")

// Encode returns the model as five sections, each after its size in bytes: the
// languages, the network's parameters, the vocabulary's slots and keys, and the
// pieces' records. Numbers are little-endian, of 32 bits.
func (m *Model) Encode() (encoded []byte) {
	var languages, numbers []byte
	for _, language := range m.Languages {
		languages = append(append(languages, language...), ' ')
	}
	for _, x := range m.network.all {
		numbers = binary.LittleEndian.AppendUint32(numbers, math.Float32bits(x))
	}
	for _, section := range [][]byte{languages, numbers, m.Vocabulary.slots, m.Vocabulary.keys, m.table} {
		encoded = append(binary.LittleEndian.AppendUint32(encoded, uint32(len(section))), section...)
	}
	return encoded
}

// Decode returns a model that reads encoded where it lies.
func Decode(encoded []byte) (*Model, error) {
	m, err := decodeTrusted(encoded)
	if err == nil && (!m.Vocabulary.sound(m.Pieces()) || slices.ContainsFunc(m.network.all, func(x float32) bool { return !(-unbounded < x && x < unbounded) })) {
		return nil, ErrDamaged
	}
	return m, err
}

func decodeTrusted(encoded []byte) (*Model, error) {
	var sections [5][]byte
	for index := range sections {
		if len(encoded) < 4 || int64(binary.LittleEndian.Uint32(encoded)) > int64(len(encoded)-4) {
			return nil, ErrDamaged
		}
		end := 4 + int(binary.LittleEndian.Uint32(encoded))
		sections[index], encoded = encoded[4:end], encoded[end:]
	}
	if len(sections[1]) != 4*parameters || len(sections[4]) < int(Reserved)*recordBytes {
		return nil, ErrDamaged
	}
	var languages []text.Language
	for code := range strings.FieldsSeq(string(sections[0])) {
		languages = append(languages, text.Language(code))
	}
	numbers := make([]float32, parameters)
	for i := range numbers {
		numbers[i] = math.Float32frombits(binary.LittleEndian.Uint32(sections[1][4*i:]))
	}
	return newModel(languages, vocabularyOf(sections[2], sections[3]), sections[4], numbers), nil
}
