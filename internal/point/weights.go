package point

import (
	"encoding/binary"
	"errors"
	"maps"
	"math"
	"slices"

	"github.com/zeebo/xxh3"

	"github.com/chorus/chorus/internal/matrix"
	"github.com/chorus/chorus/internal/model"
)

// The sizes of the classifier. A clause's features are its filters, and then its meaning.
const (
	Window   = len(matrix.Taps{})
	Features = matrix.Filters + model.MeaningSize
)

const weightsVersion = 1

// Weights are the classifier as it is trained:
//
//	input   = a piece's direction of meaning + its correction
//	filters = the most, over a clause, of 0 and Convolution·(three inputs in a row)
//	logits  = Head·(filters, the clause's meaning at length 1)
type Weights struct {
	// Convolution has a row for each filter, and Head one for each entry and the two of Any. Each ends with its bias.
	Convolution, Head matrix.Matrix
	// Unit is what 1 stands for in a filter's 8 bits.
	Unit float32
	// Typical has the mean meaning of each entry's examples, and then their share of all examples.
	Typical matrix.Matrix
	// Corrections are for the pieces that training met often.
	Corrections map[int32]*model.Meaning
}

// Encode returns the weights in the form that ships: the version, a hash of the catalogue's
// ids, the model's number of pieces and Unit; the rows of Convolution, Head and Typical; and each
// corrected piece's number and row. A row is its last number, a scale, and the others in 8 bits.
func (w *Weights) Encode() []byte {
	encoded := binary.LittleEndian.AppendUint32(header(), math.Float32bits(w.Unit))
	for _, m := range []matrix.Matrix{w.Convolution, w.Head, w.Typical} {
		for r := range m.Rows {
			encoded = appendRow(encoded, m.Row(r))
		}
	}
	for _, piece := range slices.Sorted(maps.Keys(w.Corrections)) {
		encoded = appendRow(binary.LittleEndian.AppendUint32(encoded, uint32(piece)), w.Corrections[piece][:])
	}
	return encoded
}

func header() []byte {
	var ids []byte
	for _, entry := range BuiltinCatalogue().Entries {
		ids = append(append(ids, entry.ID...), ' ')
	}
	encoded := binary.LittleEndian.AppendUint64([]byte{weightsVersion}, xxh3.Hash(ids))
	return binary.LittleEndian.AppendUint32(encoded, uint32(model.Builtin().Pieces()))
}

func rowBytes(numbers int) int { return 8 + numbers - 1 }

func appendRow(encoded []byte, row []float32) []byte {
	last, rest := row[len(row)-1], row[:len(row)-1]
	scale := max(slices.Max(rest), -slices.Min(rest), 1e-20) / math.MaxInt8
	encoded = binary.LittleEndian.AppendUint32(binary.LittleEndian.AppendUint32(encoded, math.Float32bits(last)), math.Float32bits(scale))
	for _, x := range rest {
		encoded = append(encoded, byte(int8(math.Round(float64(x/scale)))))
	}
	return encoded
}

func floatAt(encoded []byte) float32 {
	return math.Float32frombits(binary.LittleEndian.Uint32(encoded))
}

// A table is encoded rows of one size, read where they lie.
type table struct {
	encoded []byte
	size    int
}

// read sets all but the last of a row's numbers, and returns the last.
func (t table) read(index int, row []float32) float32 {
	encoded := t.encoded[index*t.size:][:t.size]
	scale, lanes := floatAt(encoded[4:]), (t.size-8)/matrix.Lanes*matrix.Lanes
	matrix.FromBytes(row[:lanes], encoded[8:][:lanes])
	matrix.Scale(row[:lanes], scale, row[:lanes])
	for i, b := range encoded[8+lanes:] {
		row[lanes+i] = scale * float32(int8(b))
	}
	return t.last(index)
}

func (t table) last(index int) float32 { return floatAt(t.encoded[index*t.size:]) }

// storedWeights are Weights as Encode wrote them.
type storedWeights struct {
	unit                       float32
	convolution, head, typical table
	corrections                []byte
	// corrected has the piece of each correction, in order.
	corrected []int32
}

func openWeights(encoded []byte) (w storedWeights, err error) {
	wanted, entries := header(), BuiltinCatalogue().Outputs()
	if len(encoded) < len(wanted) || !slices.Equal(encoded[:len(wanted)], wanted) {
		return w, errors.New("the weights are of another version, catalogue or vocabulary; train them again")
	}
	w.unit, encoded = floatAt(encoded[len(wanted):]), encoded[len(wanted)+4:]
	cut := func(rows, numbers int) (t table) {
		t.size = rowBytes(numbers)
		t.encoded, encoded = encoded[:rows*t.size], encoded[rows*t.size:]
		return t
	}
	w.convolution, w.head, w.typical = cut(matrix.Filters, Window*model.MeaningSize+1), cut(entries, Features+1), cut(entries, model.MeaningSize+1)
	w.corrections, w.corrected = encoded, make([]int32, len(encoded)/correctionBytes)
	for index := range w.corrected {
		w.corrected[index] = int32(binary.LittleEndian.Uint32(encoded[index*correctionBytes:]))
	}
	return w, nil
}

var correctionBytes = 4 + rowBytes(model.MeaningSize)

// correct adds a piece's correction, if it has one, to its input.
func (w *storedWeights) correct(piece int32, input *model.Meaning) {
	if index, found := slices.BinarySearch(w.corrected, piece); found {
		var m model.Meaning
		m[len(m)-1] = table{w.corrections[index*correctionBytes+4:], correctionBytes - 4}.read(0, m[:])
		input.Add(1, &m)
	}
}
