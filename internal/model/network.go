package model

import (
	"math"

	"github.com/chorus/chorus/internal/matrix"
)

// The network is two layers of gated scans, each run from both ends of a sentence:
//
//	keep, add, own = describe(piece)                  once for each piece of the vocabulary
//	nearₜ  = keepₜ ⊙ nearₜ∓₁ + addₜ                     what the words around t say
//	localₜ = max(0, ownₜ + nearₜ·Mix)                   "not good" is found here
//	keep′, add′ = localₜ·Gates
//	farₜ   = clamp(keep′ₜ, 0, 1) ⊙ farₜ∓₁ + add′ₜ        and carried here to what it is said of
//	logits = head(mean of local and far over a span, far at the sentence's ends)
//
// No gate depends on its own scan, as in the minGRU of Feng et al. (2024), so
// a batch of sentences is a few matrix products and scans over one long list of
// pieces. A Boundary keeps nothing, which parts one sentence from the next.
const (
	embeddingSize, describerSize = MeaningSize + toneSize, 128
	nearSize, localSize, farSize = 64, 64, 64
	headSize, outputs            = 64, matrix.Lanes

	// The columns of a pass's rows. Each scan has its first half run down and its second up.
	keepAt, addAt, localAt = 0, nearSize, 2 * nearSize
	featuresSize           = localAt + localSize
	farAt, nearAt          = featuresSize, farAt + farSize
	farKeepAt, farAddAt    = nearAt + nearSize, farKeepAt + farSize
	rowSize                = farAddAt + farSize

	spanSize, pooledSize = localSize + farSize, spanSize + farSize

	parameters = (embeddingSize+1)*describerSize + (embeddingSize+describerSize+1)*featuresSize +
		(nearSize+1)*localSize + (localSize+1)*2*farSize + 2*((pooledSize+1)*headSize+(headSize+1)*outputs)
)

var unbounded = float32(math.Inf(1))

// features are a piece's keep, add and own.
type features = matrix.Item

// A network is the parameters that all pieces share, or a gradient in them.
type network struct {
	all                         []float32
	hidden, feature, mix, gates matrix.Layer
	sentence, term              head
}

func newNetwork(all []float32) *network {
	n := &network{all: all}
	n.hidden = matrix.CutLayer(&all, embeddingSize, describerSize)
	n.feature = matrix.CutLayer(&all, embeddingSize+describerSize, featuresSize)
	n.mix = matrix.CutLayer(&all, nearSize, localSize)
	n.gates = matrix.CutLayer(&all, localSize, 2*farSize)
	for _, h := range []*head{&n.sentence, &n.term} {
		h.hidden, h.output = matrix.CutLayer(&all, pooledSize, headSize), matrix.CutLayer(&all, headSize, outputs)
	}
	return n
}

func (n *network) layers() []*matrix.Layer {
	return []*matrix.Layer{&n.hidden, &n.feature, &n.mix, &n.gates, &n.sentence.hidden, &n.sentence.output, &n.term.hidden, &n.term.output}
}

// A pass is the network's run over pieces that start and end with a Boundary.
type pass struct {
	pieces []int32
	// rows has a row for each piece, and slopes the slope of some function in each of its numbers.
	rows, slopes matrix.Matrix
}

// read fills in a pass whose rows have their features.
func (n *network) read(p *pass) {
	scanBothWays(p.rows, nearAt, keepAt, addAt, nearSize)
	n.readFar(p)
}

// readFar fills in a pass whose rows have own and near.
func (n *network) readFar(p *pass) {
	// So many rows at a time stay in the processor's first cache.
	const block = 64
	for from := 0; from < p.rows.Rows; from += block {
		rows := p.rows.Slice(from, min(from+block, p.rows.Rows))
		local := rows.Columns(localAt, localSize)
		n.mix.AddTo(local, rows.Columns(nearAt, nearSize))
		local.Clamp(0, unbounded)
		n.gates.Apply(rows.Columns(farKeepAt, 2*farSize), local)
		rows.Columns(farKeepAt, farSize).Clamp(0, 1)
	}
	farKeep := p.rows.Columns(farKeepAt, farSize)
	for at, piece := range p.pieces {
		if piece == Boundary {
			clear(farKeep.Row(at))
		}
	}
	scanBothWays(p.rows, farAt, farKeepAt, farAddAt, farSize)
}

// unread carries the slopes in local and far back to the features. It adds to gradient, unless that is nil.
func (n *network) unread(p *pass, gradient *network) {
	local, dLocal, dGates := p.rows.Columns(localAt, localSize), p.slopes.Columns(localAt, localSize), p.slopes.Columns(farKeepAt, 2*farSize)
	unscanBothWays(p, farAt, farKeepAt, farAddAt, farSize)
	p.slopes.Columns(farKeepAt, farSize).ZeroAtBounds(p.rows.Columns(farKeepAt, farSize), 0, 1)
	n.gates.Back(dLocal, dGates)
	dLocal.ZeroAtBounds(local, 0, unbounded)
	n.mix.Back(p.slopes.Columns(nearAt, nearSize), dLocal)
	unscanBothWays(p, nearAt, keepAt, addAt, nearSize)
	if gradient != nil {
		gradient.gates.AddGradient(local, dGates)
		gradient.mix.Weights.AddTransposedProduct(p.rows.Columns(nearAt, nearSize), dLocal)
	}
}

func (p *pass) clearSlopes() { p.slopes.Reset(p.rows.Rows, rowSize) }

var directions = [...]matrix.Direction{matrix.Down, matrix.Up}

func scanBothWays(rows matrix.Matrix, out, keep, add, size int) {
	for half, direction := range directions {
		part := func(at int) matrix.Matrix { return rows.Columns(at+half*size/2, size/2) }
		part(out).Scan(part(keep), part(add), direction)
	}
}

// unscanBothWays uses that the slope in add is itself a scan, of the slope in
// out, the other way and with each row taking the next one's keep.
func unscanBothWays(p *pass, out, keep, add, size int) {
	for half, direction := range directions {
		// Row r of what is at 1-half follows row r of what is at half, in the scan's direction.
		part := func(m matrix.Matrix, at, first int) matrix.Matrix {
			return m.Columns(at+half*size/2, size/2).Slice(first, first+m.Rows-1)
		}
		part(p.slopes, add, half).Scan(part(p.rows, keep, 1-half), part(p.slopes, out, half), -direction)
		part(p.slopes, keep, 1-half).Multiply(part(p.slopes, add, 1-half), part(p.rows, out, half))
	}
}
