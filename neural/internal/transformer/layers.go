package transformer

import (
	"math"

	"github.com/gomlx/compute"
	"github.com/gomlx/compute/dtypes"
	"github.com/gomlx/gomlx/core/graph"
	"github.com/gomlx/gomlx/ml/layers/activation"
	"github.com/gomlx/gomlx/ml/nn"
)

// hidden is the score of a key that a query may not see.
const hidden = -1e9

// dense applies the named layer to the last axis of x.
func (b *builder) dense(name string, x *graph.Node, act activation.Type) *graph.Node {
	return b.affine(name+".weight", b.optional(name+".bias"), x, act)
}

// affine is act(x·Wᵀ + bias), for a matrix stored as [outputs, inputs]. bias may be nil.
func (b *builder) affine(matrix string, bias, x *graph.Node, act activation.Type) *graph.Node {
	switch {
	case act == activation.TypeGeluApprox && b.mode >= attribute:
		return tanhGELU(b.affine(matrix, bias, x, activation.TypeNone))
	case b.mode == inferInt8 && x.Shape().Dim(-1)%blockSize == 0:
		return b.affineInt8(matrix, bias, x, act)
	case b.mode == attribute:
		// The fused layer's gradient also works out the matrix's, which costs half as much again.
		y := graph.DotGeneral(x, []int{x.Rank() - 1}, nil, b.weight(matrix), []int{1}, nil)
		if bias != nil {
			y = graph.Add(y, graph.ExpandLeftToRank(bias, y.Rank()))
		}
		return activation.Apply(act, y)
	}
	return nn.Dense(x, b.weight(matrix), bias, compute.DenseLayoutOutputsInput, act)
}

// tanhGELU is spelled out because the SIMD gradient of GoMLX's own is wrong (compute v0.1.47).
func tanhGELU(x *graph.Node) *graph.Node {
	inner := graph.Mul(x, graph.OnePlus(graph.MulScalar(graph.Square(x), 0.044715)))
	return graph.Mul(graph.MulScalar(x, 0.5), graph.OnePlus(graph.Tanh(graph.MulScalar(inner, math.Sqrt(2/math.Pi)))))
}

// norm applies the named norm, if name is not empty.
func (b *builder) norm(name string, x *graph.Node) *graph.Node {
	last := []int{x.Rank() - 1}
	switch {
	case name == "":
		return x
	case b.rms:
		return nn.RMSNorm(x, b.weight(name+".weight"), last, b.epsilon, 0, dtypes.Float32)
	}
	return nn.LayerNorm(x, last, b.epsilon, b.weight(name+".weight"), b.weight(name+".bias"), nil)
}

func (b *builder) residual(norm string, x *graph.Node, sublayer func(*graph.Node) *graph.Node) *graph.Node {
	if b.preNorm {
		return graph.Add(x, sublayer(b.norm(norm, x)))
	}
	return b.norm(norm, graph.Add(x, sublayer(x)))
}

func (b *builder) feedForward(l layer, x *graph.Node) *graph.Node {
	return b.residual(l.norm, x, func(x *graph.Node) *graph.Node {
		inner := b.dense(l.up, x, b.activation)
		if l.gate != "" {
			inner = graph.Mul(inner, b.dense(l.gate, x, activation.TypeNone))
		}
		return b.dense(l.down, inner, activation.TypeNone)
	})
}

// memory is what a layer's queries can attend to. Both are [batch, heads, tokens, head width].
type memory struct{ keys, values *graph.Node }

// A view is how queries see a memory.
type view struct {
	// mask is true where a query may see a key: [batch, 1, queries, keys].
	mask *graph.Node
	// bias is added to the scores, if it is not nil: [1, heads, queries, keys].
	bias *graph.Node
}

// A sight is a memory and a view of it.
type sight struct {
	memory
	view
}

// project applies a layer to x [batch, tokens, width] and splits the result into heads.
func (b *builder) project(name string, heads int, x *graph.Node) *graph.Node {
	y := b.dense(name, x, activation.TypeNone)
	y = graph.DynamicReshape(y, graph.DimensionSpecFor(y, 0), graph.DimensionSpecFor(y, 1),
		graph.StaticDim(heads), graph.StaticDim(y.Shape().Dim(2)/heads))
	return graph.TransposeAllAxes(y, 0, 2, 1, 3)
}

func (b *builder) remember(names attention, heads int, x *graph.Node) memory {
	return memory{b.project(names.key, heads, x), b.project(names.value, heads, x)}
}

// attend lets each token of x attend to all of sights in one softmax.
func (b *builder) attend(names attention, x *graph.Node, sights ...sight) *graph.Node {
	first := sights[0]
	heads, headWidth := first.keys.Shape().Dim(1), first.keys.Shape().Dim(3)
	scale := b.scoreScale
	if scale == 0 {
		scale = 1 / math.Sqrt(float64(headWidth))
	}
	queries := b.project(names.query, heads, x)
	var y *graph.Node
	if len(sights) == 1 && b.mode <= inferInt8 {
		y = nn.FusedScaledDotProductAttention(queries, first.keys, first.values, compute.AttentionAxesLayoutBHSD,
			&nn.FusedSDPAConfig{Scale: scale, Mask: first.mask, Bias: first.bias})
	} else {
		y = plainAttention(graph.MulScalar(queries, scale), sights)
	}
	y = graph.TransposeAllAxes(y, 0, 2, 1, 3)
	y = graph.DynamicReshape(y, graph.DimensionSpecFor(y, 0), graph.DimensionSpecFor(y, 1), graph.StaticDim(heads*headWidth))
	return b.dense(names.out, y, activation.TypeNone)
}

// plainAttention divides by the softmax's sum after mixing the values, where
// there are fewer numbers to divide, and which lets it span several memories.
func plainAttention(queries *graph.Node, sights []sight) *graph.Node {
	g := queries.Graph()
	scores := make([]*graph.Node, len(sights))
	var highest, mixed, total *graph.Node
	for i, s := range sights {
		offsets := graph.Where(s.mask, graph.Scalar(g, dtypes.Float32, 0), graph.Scalar(g, dtypes.Float32, hidden))
		scores[i] = graph.Add(graph.Einsum("bhqd,bhkd->bhqk", queries, s.keys), graph.StopGradient(offsets))
		if s.bias != nil {
			scores[i] = graph.Add(scores[i], s.bias)
		}
		highest = fold(graph.Max, highest, graph.ReduceAndKeep(scores[i], graph.ReduceMax, 3))
	}
	highest = graph.StopGradient(highest)
	for i, s := range sights {
		weights := graph.Exp(graph.Sub(scores[i], highest))
		mixed = fold(graph.Add, mixed, graph.Einsum("bhqk,bhkd->bhqd", weights, s.values))
		total = fold(graph.Add, total, graph.ReduceAndKeep(weights, graph.ReduceSum, 3))
	}
	return graph.Div(mixed, total)
}

// fold joins next to a running result, which is nil at first.
func fold(join func(a, b *graph.Node) *graph.Node, result, next *graph.Node) *graph.Node {
	if result == nil {
		return next
	}
	return join(result, next)
}
