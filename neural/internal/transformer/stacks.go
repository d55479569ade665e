package transformer

import (
	"github.com/gomlx/compute/dtypes"
	"github.com/gomlx/gomlx/core/graph"
	"github.com/gomlx/gomlx/ml/layers/activation"
)

// The axes that vary. A sequence's inputs are named after its axis.
const (
	batchAxis  = "batch"
	sourceAxis = "source"
	targetAxis = "target"
)

// The inputs of a sequence, after its name.
const (
	vectorsInput   = ".vectors"
	positionsInput = ".positions"
	maskInput      = ".mask"
	bucketsInput   = ".buckets"
	// sourceMask is how the target sees the source.
	sourceMask = "target.source.mask"
)

func (b *builder) vectors(sequence string) *graph.Node {
	return b.input(sequence+vectorsInput, dtypes.Float32, batchAxis, sequence, b.Width)
}

// embed adds position and segment to a sequence's token vectors.
func (b *builder) embed(s stack, sequence string, segment int) *graph.Node {
	x := b.vectors(sequence)
	if b.wordScale != 1 {
		x = graph.MulScalar(x, b.wordScale)
	}
	table := b.weight(s.positions)
	if s.sinusoidal {
		table = constant(b, b.sinusoids(), b.Positions, b.Width)
	}
	if table != nil {
		x = graph.Add(x, graph.Gather(table, b.input(sequence+positionsInput, dtypes.Int32, batchAxis, sequence, 1)))
	}
	if segments := b.weight(s.segments); segments != nil {
		row := min(segment, segments.Shape().Dim(0)-1)
		x = graph.Add(x, graph.ExpandAxes(graph.Slice(segments, graph.AxisElem(row)), 0))
	}
	return b.norm(s.firstNorm, x)
}

// ownView is how a sequence sees itself, where its keys lie along keyAxis.
func (b *builder) ownView(s stack, sequence, keyAxis string) view {
	v := view{mask: b.input(sequence+maskInput, dtypes.Bool, batchAxis, 1, sequence, keyAxis)}
	if s.relative != "" {
		buckets := b.input(sequence+bucketsInput, dtypes.Int32, 1, sequence, keyAxis, 1)
		v.bias = graph.TransposeAllAxes(graph.Gather(b.weight(s.relative), buckets), 0, 3, 1, 2)
	}
	return v
}

// encode returns the source's last states [batch, source, width], and each
// layer's memory of it. With firstOnly, the last layer works on the first token alone.
func (b *builder) encode(firstOnly bool) (*graph.Node, []memory) {
	s := b.encoder
	x, v := b.embed(s, sourceAxis, 0), b.ownView(s, sourceAxis, sourceAxis)
	memories := make([]memory, s.layers)
	for i := range memories {
		l, all := s.layer(i), x
		if b.preNorm {
			all = b.norm(l.self.norm, x)
		}
		memories[i] = b.remember(l.self, s.heads, all)
		if firstOnly && i == s.layers-1 {
			// Gathered, since GoMLX cannot take the gradient of a slice along an axis that varies.
			x, v.mask = graph.GatherAxis(x, graph.Const(b.graph, []int32{0}), 1), graph.SliceAxis(v.mask, 2, graph.AxisElem(0))
		}
		x = b.residual(l.self.norm, x, func(x *graph.Node) *graph.Node { return b.attend(l.self, x, sight{memories[i], v}) })
		x = b.feedForward(l, x)
	}
	return b.norm(s.lastNorm, x), memories
}

// readSource returns what each layer of the decoder sees of the source.
func (b *builder) readSource() []memory {
	states, memories := b.encode(false)
	if b.IsBERT() {
		return memories
	}
	memories = make([]memory, b.decoder.layers)
	for i := range memories {
		memories[i] = b.remember(b.decoder.layer(i).cross, b.decoder.heads, states)
	}
	return memories
}

// decode returns the target's last states. keep is given each layer's memory of
// the target, and returns the memory to attend to, whose keys lie along keyAxis.
func (b *builder) decode(source []memory, keyAxis string, keep func(layer int, m memory) memory) *graph.Node {
	s := b.decoder
	x, own := b.embed(s, targetAxis, 1), b.ownView(s, targetAxis, keyAxis)
	ofSource := view{mask: b.input(sourceMask, dtypes.Bool, batchAxis, 1, targetAxis, sourceAxis)}
	for i := range s.layers {
		l, other := s.layer(i), sight{source[i], ofSource}
		x = b.residual(l.self.norm, x, func(x *graph.Node) *graph.Node {
			past := sight{keep(i, b.remember(l.self, s.heads, x)), own}
			if b.IsBERT() {
				return b.attend(l.self, x, past, other)
			}
			return b.attend(l.self, x, past)
		})
		if !b.IsBERT() {
			x = b.residual(l.cross.norm, x, func(x *graph.Node) *graph.Node { return b.attend(l.cross, x, other) })
		}
		x = b.feedForward(l, x)
	}
	return b.norm(s.lastNorm, x)
}

// nextTokenLogits scores each token as the one to follow each state.
func (b *builder) nextTokenLogits(x *graph.Node) *graph.Node {
	if b.transform != "" {
		x = b.norm(b.transformNorm, b.dense(b.transform, x, b.activation))
	}
	if b.outputScale != 1 {
		x = graph.MulScalar(x, b.outputScale)
	}
	bias := b.optional(b.outputBias)
	if bias != nil {
		bias = graph.Reshape(bias, bias.Shape().Size())
		if !b.IsBERT() {
			bias = graph.StopGradient(bias) // BART's is not a parameter
		}
	}
	output := b.output
	if !b.weights.has(output) {
		output = b.words
	}
	return b.affine(output, bias, x, activation.TypeNone)
}
