package model

import (
	"math"

	"github.com/chorus/chorus/internal/matrix"
)

// A description is the part of the network that depends on one piece alone, run for some pieces.
type description struct {
	// inputs holds each piece's embedding, and then the hidden layer.
	inputs, raw, features matrix.Matrix
}

func (d *description) resize(pieces int) {
	d.inputs.Resize(pieces, embeddingSize+describerSize)
	d.raw.Resize(pieces, featuresSize)
	d.features.Resize(pieces, featuresSize)
}

// describe works out the features of a description that has its embeddings.
// keep is between 0 and 1, and add takes up the rest, so near stays between -1 and 1.
func (n *network) describe(d *description) {
	hidden := d.inputs.Columns(embeddingSize, describerSize)
	n.hidden.Apply(hidden, d.inputs.Columns(0, embeddingSize))
	hidden.Clamp(0, unbounded)
	n.feature.Apply(d.raw, d.inputs)
	for r := range d.raw.Rows {
		raw, f := (*features)(d.raw.Row(r)), (*features)(d.features.Row(r))
		for i := range nearSize {
			raw[keepAt+i], raw[addAt+i] = squash(raw[keepAt+i]), squash(raw[addAt+i])
			f[keepAt+i] = (1 + raw[keepAt+i]) / 2
			f[addAt+i] = (1 - f[keepAt+i]) * raw[addAt+i]
		}
		copy(f[localAt:], raw[localAt:])
	}
}

// undescribe takes the slopes in a description's features, which it overwrites,
// and sets those in its inputs. It adds to gradient, unless that is nil.
func (n *network) undescribe(d *description, slopes matrix.Matrix, dInputs *matrix.Matrix, gradient *network) {
	for r := range slopes.Rows {
		squashed, slope := (*features)(d.raw.Row(r)), (*features)(slopes.Row(r))
		for i := range nearSize {
			gate, value := squashed[keepAt+i], squashed[addAt+i]
			slope[keepAt+i] = (slope[keepAt+i] - slope[addAt+i]*value) / 2 * squashSlope(gate)
			slope[addAt+i] *= (1 - gate) / 2 * squashSlope(value)
		}
	}
	dInputs.Reset(d.inputs.Rows, d.inputs.Cols)
	n.feature.Back(*dInputs, slopes)
	dHidden := dInputs.Columns(embeddingSize, describerSize)
	dHidden.ZeroAtBounds(d.inputs.Columns(embeddingSize, describerSize), 0, unbounded)
	n.hidden.Back(dInputs.Columns(0, embeddingSize), dHidden)
	if gradient != nil {
		gradient.feature.AddGradient(d.inputs, slopes)
		gradient.hidden.AddGradient(d.inputs.Columns(0, embeddingSize), dHidden)
	}
}

// squash is like tanh, but rounds alike on every machine.
func squash(x float32) float32 { return x / sqrt(1+float32(x*x)) }

// squashSlope is the slope of squash where it gives y.
func squashSlope(y float32) float32 {
	rest := max(0, 1-y*y)
	return rest * sqrt(rest)
}

func sqrt(x float32) float32 { return float32(math.Sqrt(float64(x))) }
