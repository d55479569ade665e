package point

import (
	_ "embed"
	"math"
	"os"
	"slices"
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
	// convolution gives a piece's three taps, and family the logit of each parent and of Any.
	convolution, family matrix.Layer
	// outputs has the entry of each of family's columns. Each side has so many families from its first column on, and then its Any.
	outputs               []int
	firstColumn, families [2]int
	everyColumn           columns
	fieldSizes            mix
	// pieces and children keep what has been needed so far.
	pieces   []atomic.Pointer[piece]
	children []atomic.Pointer[childWeights]
}

// mostColumns bounds the catalogue's parents, which are scored for every clause.
const mostColumns = 4 * matrix.WideLanes

type columns [mostColumns]bool

// A piece is what a word piece adds to a clause's features.
type piece struct {
	taps    matrix.Taps
	meaning [model.MeaningSize]float32
	weight  float32
}

// childWeights end with the bias.
type childWeights [Features + 1]float32

var builtin = sync.OnceValue(func() *classifier {
	if path := os.Getenv("WEIGHTS"); path != "" { // KNOB
		weightsFile, _ = os.ReadFile(path) // KNOB
	} // KNOB
	stored, err := openWeights(weightsFile)
	if err != nil {
		panic("built-in points: " + err.Error())
	}
	c := &classifier{Catalogue: BuiltinCatalogue(), model: model.Builtin(), stored: stored}
	c.pieces, c.children = make([]atomic.Pointer[piece], c.model.Pieces()), make([]atomic.Pointer[childWeights], len(c.Entries))

	c.convolution = matrix.Layer{Weights: matrix.New(model.MeaningSize, Window*matrix.Filters), Bias: make([]float32, Window*matrix.Filters)}
	var row [Window * model.MeaningSize]float32
	for filter := range matrix.Filters {
		c.convolution.Bias[matrix.Filters+filter] = stored.convolution.read(filter, row[:])
		for i, x := range row {
			c.convolution.Weights.Data[i%model.MeaningSize*Window*matrix.Filters+i/model.MeaningSize*matrix.Filters+filter] = x
		}
	}
	c.convolution.Round()

	for side, polarity := range [...]opinion.Polarity{opinion.Negative, opinion.Positive} {
		c.firstColumn[side] = len(c.outputs)
		for _, parent := range c.parents {
			if c.Entries[parent].Polarity == polarity {
				c.outputs, c.families[side] = append(c.outputs, parent), c.families[side]+1
			}
		}
		c.outputs = append(c.outputs, c.Any(polarity))
	}
	c.family = matrix.Layer{Weights: matrix.New(Features, mostColumns), Bias: make([]float32, mostColumns)}
	for column, output := range c.outputs {
		weights := c.readHead(output)
		for i, x := range weights[:Features] {
			c.family.Weights.Data[i*mostColumns+column] = x
		}
		c.family.Bias[column], c.everyColumn[column] = weights[Features], true
	}
	c.family.Round()
	c.measureFields()
	return c
})

// columnOf returns the column of an output's family.
func (c *classifier) columnOf(output int) int {
	if output < len(c.Entries) {
		output = c.Entries[output].Parent
	}
	return slices.Index(c.outputs, output)
}

// readHead returns an entry's weights, for features as encode scales them.
func (c *classifier) readHead(entry int) (w childWeights) {
	var stored [Features]float32
	w[Features] = c.stored.head.read(entry, stored[:])
	matrix.AddScaled(w[:matrix.Filters], c.stored.unit, stored[:matrix.Filters])
	matrix.AddScaled(w[matrix.Filters:Features], 1.0/meaningGain, stored[matrix.Filters:])
	return w
}

func (c *classifier) childLogit(entry int, features []float32) float32 {
	w := c.children[entry].Load()
	if w == nil {
		w = new(c.readHead(entry))
		c.children[entry].Store(w)
	}
	return matrix.Dot(w[:Features], features) + w[Features]
}

func (c *classifier) piece(number int32) *piece {
	if p := c.pieces[number].Load(); p != nil {
		return p
	}
	return c.describe(number)
}

// describe works out a piece. A Boundary has no input.
func (c *classifier) describe(number int32) *piece {
	p, input := &piece{}, c.stored.correction(number)
	direction, weight := c.model.Direction(number)
	input.Add(1, &direction)
	(*model.Meaning)(&p.meaning).Add(weight, &direction)
	p.weight = weight
	var taps [Window * matrix.Filters]float32
	c.convolution.Apply(matrix.Of(taps[:], len(taps)), matrix.Of(input[:], len(input)))
	perUnit := 1 / c.stored.unit
	for i, x := range taps {
		p.taps[i/matrix.Filters][i%matrix.Filters] = int8(max(-math.MaxInt8, min(math.MaxInt8, int32(math.RoundToEven(float64(x*perUnit))))))
	}
	c.pieces[number].Store(p)
	return p
}

// An encoder turns clauses into features, in room of its own.
type encoder struct {
	taps     []*matrix.Taps
	meanings []*[model.MeaningSize]float32
}

// encode sets a clause's features and its meaning.
func (e *encoder) encode(c *classifier, pieces []int32, features []float32, meaning *model.Meaning) {
	edge := &c.piece(model.Boundary).taps
	e.taps, e.meanings = append(e.taps[:0], edge), e.meanings[:0]
	for _, number := range pieces {
		p := c.piece(number)
		e.taps, e.meanings = append(e.taps, &p.taps), append(e.meanings, &p.meaning)
	}
	e.taps = append(e.taps, edge)
	matrix.PoolWindows((*[matrix.Filters]float32)(features), e.taps)
	matrix.SumVectors((*[model.MeaningSize]float32)(meaning), e.meanings)
	meaning.Normalize()
	clear(features[matrix.Filters:])
	matrix.AddScaled(features[matrix.Filters:], meaningGain, meaning[:])
}
