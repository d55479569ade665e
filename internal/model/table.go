package model

import (
	"encoding/binary"
	"math"

	"github.com/chorus/chorus/internal/matrix"
)

const (
	// MeaningSize is the length of a vector of meaning.
	MeaningSize = 112
	toneSize    = 16
	// A piece's record is the direction of its meaning, its tone, and the length of its meaning.
	recordBytes = MeaningSize + toneSize + 4
	// A tone is stored in multiples of 1/toneUnit.
	toneUnit = 24
)

// A Meaning is a vector that is near another if their texts say much the same, in any of the model's languages.
type Meaning [MeaningSize]float32

// Normalize scales a vector to length 1, unless it is zero, and returns the length that it had.
func (m *Meaning) Normalize() float32 {
	length := float32(math.Sqrt(float64(m.Dot(m))))
	if length > 0 {
		matrix.Scale(m[:], 1/length, m[:])
	}
	return length
}

// Dot is the cosine of two normalized vectors.
func (m *Meaning) Dot(other *Meaning) float32 { return matrix.Dot(m[:], other[:]) }

// Add adds scale times other.
func (m *Meaning) Add(scale float32, other *Meaning) { matrix.AddScaled(m[:], scale, other[:]) }

// A table has a record for each piece. Its tone is what the network learned of it beyond its meaning.
type table []byte

func newTable(meanings []Meaning) table {
	t := make(table, len(meanings)*recordBytes)
	for piece, meaning := range meanings {
		record, largest := t.record(int32(piece)), float32(math.SmallestNonzeroFloat32)
		binary.LittleEndian.PutUint32(record[MeaningSize+toneSize:], math.Float32bits(meaning.Normalize()))
		for _, x := range meaning {
			largest = max(largest, x, -x)
		}
		for i, x := range meaning {
			record[i] = toByte(x / largest * math.MaxInt8)
		}
	}
	return t
}

func toByte(x float32) byte {
	return byte(int8(max(-math.MaxInt8, min(math.MaxInt8, math.Round(float64(x))))))
}

func (t table) pieces() int { return len(t) / recordBytes }

func (t table) record(piece int32) *[recordBytes]byte {
	return (*[recordBytes]byte)(t[int(piece)*recordBytes:])
}

// direction returns a piece's meaning at length 1, and its true length, which is small for a word that says little.
func (t table) direction(piece int32) (direction Meaning, length float32) {
	matrix.FromBytes(direction[:], t.record(piece)[:MeaningSize])
	direction.Normalize()
	return direction, t.length(piece)
}

func (t table) length(piece int32) float32 {
	return math.Float32frombits(binary.LittleEndian.Uint32(t.record(piece)[MeaningSize+toneSize:]))
}

func (t table) vector(piece int32) matrix.Vector {
	var stored Meaning
	v := matrix.Vector{Bytes: [MeaningSize]byte(t.record(piece)[:])}
	matrix.FromBytes(stored[:], v.Bytes[:])
	if length := stored.Normalize(); length > 0 {
		v.Scale = t.length(piece) / length
	}
	return v
}

func (t table) tone(piece int32) (tone [toneSize]float32) {
	for i := range tone {
		tone[i] = float32(int8(t.record(piece)[MeaningSize+i])) / toneUnit
	}
	return tone
}

func (t table) setTone(piece int32, tone *[toneSize]float32) {
	for i, x := range tone {
		t.record(piece)[MeaningSize+i] = toByte(x * toneUnit)
	}
}

// embed writes the network's input for a piece, whose numbers are each of about size 1.
func (t table) embed(input []float32, piece int32, tone *[toneSize]float32) {
	const gain = 8
	direction, _ := t.direction(piece)
	matrix.Scale(input[:MeaningSize], gain, direction[:])
	copy(input[MeaningSize:], tone[:])
}
