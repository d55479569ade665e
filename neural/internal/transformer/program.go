package transformer

import (
	"fmt"

	"github.com/gomlx/compute"
	"github.com/gomlx/compute/dtypes"
	"github.com/gomlx/compute/shapes"
	"github.com/gomlx/gomlx/core/graph"
	"github.com/gomlx/gomlx/core/tensors"

	"github.com/chorus/chorus/internal/safetensors"
)

// A Model is an architecture with its weights, on a device.
type Model struct {
	*Architecture
	weights *Weights
	device  Device
	// table holds the token vectors. Programs take vectors rather than ids,
	// so that gradients reach them.
	table safetensors.Tensor
}

// New reads a model's token vectors. The other weights are read by the programs that use them.
func New(a *Architecture, weights *Weights, device Device) (*Model, error) {
	table, err := weights.tensor(a.words)
	if err != nil {
		return nil, err
	}
	if len(table.Shape) != 2 || table.Shape[1] != a.Width {
		return nil, fmt.Errorf("its token vectors have the shape %v, but config.json gives the width %d", table.Shape, a.Width)
	}
	return &Model{a, weights, device, table}, nil
}

// Vocabulary returns the number of token ids.
func (m *Model) Vocabulary() int { return m.table.Shape[0] }

// Vector returns a token's vector, which the caller must not change.
func (m *Model) Vector(id int32) []float32 { return m.table.Data[int(id)*m.Width:][:m.Width] }

// A mode is what a program does with its weights.
type mode int

const (
	// infer makes them constants.
	infer mode = iota
	// inferInt8 also rounds matrices to 8 bits.
	inferInt8
	// attribute makes them constants, in layers that have a gradient.
	attribute
	// learn makes them inputs.
	learn
)

// A builder builds one program. Like GoMLX, it reports failure by a panic, which compile catches.
type builder struct {
	*Model
	mode  mode
	graph *graph.Graph
	// nodes holds inputs and weights by name; inputs lists the former in order.
	nodes  map[string]*graph.Node
	inputs []string
	// learned holds the first value of each weight that is an input.
	learned map[string]safetensors.Tensor
}

// A program is a compiled graph. It is safe for concurrent use.
type program struct {
	graph  *graph.Graph
	inputs []string
}

func (m *Model) compile(mode mode, build func(*builder) []*graph.Node) (_ *program, err error) {
	defer catch(&err)
	b := &builder{
		Model: m, mode: mode, graph: graph.NewGraph(m.device, m.Family),
		nodes: map[string]*graph.Node{}, learned: map[string]safetensors.Tensor{},
	}
	outputs := build(b)
	return &program{b.graph, b.inputs}, b.graph.Compile(outputs...)
}

// catch turns the errors that GoMLX panics with into a returned one.
func catch(err *error) {
	if r := recover(); r != nil {
		*err = fmt.Errorf("%v", r) // not wrapped: GoMLX's errors carry stack traces
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// input declares an input on its first use. An axis is a size, or a name if its size may vary.
func (b *builder) input(name string, dtype dtypes.DType, axes ...any) *graph.Node {
	if node, ok := b.nodes[name]; ok {
		return node
	}
	sizes, names, varies := make([]int, len(axes)), make([]string, len(axes)), false
	for i, axis := range axes {
		switch axis := axis.(type) {
		case int:
			sizes[i] = axis
		case string:
			sizes[i], names[i], varies = shapes.DynamicDim, axis, true
		}
	}
	if varies {
		return b.parameter(name, shapes.MakeDynamic(dtype, sizes, names))
	}
	return b.parameter(name, shapes.Make(dtype, sizes...))
}

func (b *builder) parameter(name string, shape shapes.Shape) *graph.Node {
	b.nodes[name], b.inputs = graph.Parameter(b.graph, name, shape), append(b.inputs, name)
	return b.nodes[name]
}

// weight returns a weight, or nil if name is empty.
func (b *builder) weight(name string) *graph.Node {
	if node, ok := b.nodes[name]; ok || name == "" {
		return node
	}
	t := b.read(name)
	if b.mode == learn {
		b.learned[name] = t
		return b.parameter(name, shapes.Make(dtypes.Float32, t.Shape...))
	}
	b.nodes[name] = constant(b, t.Data, t.Shape...)
	return b.nodes[name]
}

func (b *builder) read(name string) safetensors.Tensor {
	if name == b.words {
		return b.table
	}
	return must(b.weights.tensor(name))
}

// optional returns a weight, or nil if the checkpoint has none of that name.
func (b *builder) optional(name string) *graph.Node {
	if !b.weights.has(name) {
		return nil
	}
	return b.weight(name)
}

type element interface{ float32 | int32 | uint8 | bool }

func constant[T element](b *builder, data []T, sizes ...int) *graph.Node {
	return graph.ConstDonatedTensor(b.graph, upload(b.device, data, sizes...))
}

func upload[T element](device Device, data []T, sizes ...int) *tensors.Tensor {
	buffer := must(device.BufferFromFlatData(0, data, shapes.Make(dtypes.FromGenericsType[T](), sizes...)))
	return must(tensors.FromBuffer(buffer))
}

// A feed holds a run's inputs by name.
type feed map[string]*tensors.Tensor

// run uses up the inputs in given, which lets the program write over them, and only reads those in lent.
func (p *program) run(given, lent feed) []*tensors.Tensor {
	device := p.graph.Backend()
	buffers, donate := make([]compute.Buffer, len(p.inputs)), make([]bool, len(p.inputs))
	for i, name := range p.inputs {
		if t, ok := given[name]; ok {
			buffers[i], donate[i] = must(t.DonateBuffer(device, 0)), true
		} else {
			buffers[i] = must(lent[name].Buffer(device, 0))
		}
	}
	return p.graph.RunWithBuffers(buffers, donate, 0)
}

// take copies an output to the host and frees it.
func take(t *tensors.Tensor) []float32 {
	defer t.MustFinalizeAll()
	return tensors.MustCopyFlatData[float32](t)
}
