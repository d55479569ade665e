package point

import (
	_ "embed"
	"sync"
	"sync/atomic"

	"github.com/chorus/chorus/internal/matrix"
	"github.com/chorus/chorus/internal/model"
	"github.com/chorus/chorus/internal/opinion"
)

//go:embed weights.bin
var weightsFile []byte

// meaningGain brings a clause's meaning to the size of its filters, since they are rounded together.
const meaningGain = 256

// A classifier gives the log-odds that a clause makes each entry of the catalogue. It is safe for concurrent use.
type classifier struct {
	*Catalogue
	model  *model.Model
	stored storedWeights
	// convolution gives a piece's three taps, in units.
	convolution matrix.Layer
	// sides has the complaints, and then the praises.
	sides      [2]side
	fieldSizes mix
	// pieces, heads and typicals keep what has been needed so far.
	pieces   *model.Cache[piece]
	heads    []atomic.Pointer[head]
	typicals []atomic.Pointer[model.Meaning]
}

// A side scores all the parents of one polarity at once. A child is scored only if its parent is likely.
type side struct {
	// parents has the entry of each of the layer's columns, and anyOutput is the side's Any.
	parents   []int
	anyOutput int
	layer     matrix.Layer
}

// A piece is what a word piece adds to a clause's features.
type piece struct {
	taps    matrix.Taps
	meaning matrix.Vector
	_       [12]byte // to fill whole cache lines
}

// A head is an output's weights, and then its bias.
type head [Features + 1]float32

var builtin = sync.OnceValue(func() *classifier {
	stored, err := openWeights(weightsFile)
	if err != nil {
		panic("built-in points: " + err.Error())
	}
	c := &classifier{Catalogue: BuiltinCatalogue(), model: model.Builtin(), stored: stored}
	c.pieces = model.NewCache[piece](c.model.Pieces())
	c.heads, c.typicals = make([]atomic.Pointer[head], c.Outputs()), make([]atomic.Pointer[model.Meaning], len(c.Entries))
	// Each layer is rounded in the same room, since fresh memory is most of the time to start.
	var room matrix.Matrix
	c.openConvolution(&room)
	for _, polarity := range sides {
		c.openSide(polarity, &room)
	}
	c.measureFields()
	return c
})

func (c *classifier) openConvolution(room *matrix.Matrix) {
	room.Resize(model.MeaningSize, Window*matrix.Filters)
	c.convolution = matrix.Layer{Weights: *room, Bias: make([]float32, room.Cols)}
	for filter := range matrix.Filters {
		var stored, row [Window * model.MeaningSize]float32
		c.convolution.Bias[matrix.Filters+filter] = c.stored.convolution.read(filter, stored[:]) / c.stored.unit
		matrix.Scale(row[:], 1/c.stored.unit, stored[:])
		for tap := range Window {
			setColumn(room, tap*matrix.Filters+filter, row[tap*model.MeaningSize:][:model.MeaningSize])
		}
	}
	c.convolution.Round()
	c.convolution.Weights = matrix.Matrix{}
}

func (c *classifier) openSide(polarity opinion.Polarity, room *matrix.Matrix) {
	s := &c.sides[sideIndex(polarity)]
	s.anyOutput = c.Any(polarity)
	for index := range c.Entries {
		if entry := &c.Entries[index]; entry.Parent == index && entry.Polarity == polarity {
			s.parents = append(s.parents, index)
		}
	}
	room.Reset(Features, (len(s.parents)+matrix.WideLanes-1)/matrix.WideLanes*matrix.WideLanes)
	s.layer = matrix.Layer{Weights: *room, Bias: make([]float32, room.Cols)}
	for column, parent := range s.parents {
		h := c.readHead(parent)
		setColumn(room, column, h[:Features])
		s.layer.Bias[column] = h[Features]
	}
	s.layer.Round()
	s.layer.Weights = matrix.Matrix{}
}

func setColumn(m *matrix.Matrix, column int, values []float32) {
	for row, x := range values {
		m.Data[row*m.Stride+column] = x
	}
}

// readHead returns an output's weights, for features as encode scales them.
func (c *classifier) readHead(output int) (h head) {
	var stored [Features]float32
	h[Features] = c.stored.head.read(output, stored[:])
	matrix.AddScaled(h[:matrix.Filters], c.stored.unit, stored[:matrix.Filters])
	matrix.AddScaled(h[matrix.Filters:Features], 1.0/meaningGain, stored[matrix.Filters:])
	return h
}

// logit scores one output.
func (c *classifier) logit(output int, features []float32) float32 {
	h := c.heads[output].Load()
	if h == nil {
		h = new(c.readHead(output))
		c.heads[output].Store(h)
	}
	return matrix.Dot(h[:Features], features) + h[Features]
}

// typical returns the mean meaning of an entry's examples.
func (c *classifier) typical(entry int) *model.Meaning {
	meaning := c.typicals[entry].Load()
	if meaning == nil {
		meaning = new(model.Meaning)
		c.stored.typical.read(entry, meaning[:])
		c.typicals[entry].Store(meaning)
	}
	return meaning
}

// An encoder turns clauses into features, in room of its own.
type encoder struct {
	pieces          []*piece
	taps            []*matrix.Taps
	meanings        []*matrix.Vector
	inputs, outputs matrix.Matrix
}

// gather returns what each of some word pieces adds, until it is next called.
func (e *encoder) gather(c *classifier, numbers []int32) []*piece {
	e.pieces = c.pieces.Gather(e.pieces, numbers, func(numbers []int32, pieces []piece) { e.describe(c, numbers, pieces) })
	return e.pieces
}

// describe works out some pieces. A Boundary has no input.
func (e *encoder) describe(c *classifier, numbers []int32, pieces []piece) {
	e.inputs.Resize(len(numbers), model.MeaningSize)
	e.outputs.Resize(len(numbers), Window*matrix.Filters)
	for row, number := range numbers {
		pieces[row].meaning = c.model.Vector(number)
	}
	for row, number := range numbers {
		input := (*model.Meaning)(e.inputs.Row(row))
		*input, _ = c.model.Direction(number)
		c.stored.correct(number, input)
	}
	c.convolution.Apply(e.outputs, e.inputs)
	for row := range pieces {
		for tap := range Window {
			matrix.ToBytes(pieces[row].taps[tap][:], e.outputs.Row(row)[tap*matrix.Filters:][:matrix.Filters])
		}
	}
}

// encode sets a clause's features and its meaning. Its pieces have a Boundary at each end.
func (e *encoder) encode(pieces []*piece, features []float32, meaning *model.Meaning) {
	e.taps, e.meanings = e.taps[:0], e.meanings[:0]
	for _, p := range pieces {
		e.taps, e.meanings = append(e.taps, &p.taps), append(e.meanings, &p.meaning)
	}
	matrix.PoolWindows((*[matrix.Filters]float32)(features), e.taps)
	var sum model.Meaning
	matrix.SumVectors((*[model.MeaningSize]float32)(&sum), e.meanings[1:len(pieces)-1])
	sum.Normalize()
	*meaning = sum
	matrix.Scale(features[matrix.Filters:], meaningGain, sum[:])
}
