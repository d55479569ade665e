package transformer

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/gomlx/compute/dtypes"
	"github.com/gomlx/compute/shapes"
	"github.com/gomlx/gomlx/core/autodiff"
	"github.com/gomlx/gomlx/core/graph"
	"github.com/gomlx/gomlx/core/tensors"

	"github.com/chorus/chorus/internal/safetensors"
)

const (
	labelsAxis = "labels"
	// placesInput holds the (sequence, token) of each state that predicts a label.
	placesInput = "places"
	// labelsInput holds the (place, token id) of each label.
	labelsInput = "labels"
)

// An Example is a source and the target to learn.
type Example struct {
	Source []int32
	// Target begins with the decoder's start token, which is given, not learned.
	Target []int32
	// Weights has the weight in the loss of each later token of Target.
	Weights []float32
}

// A Learner works out the gradient of a weighted loss, -Σ λₜ log P(sₜ | s₍<ₜ₎, D).
// Calls of Gradient may overlap each other, but not a call of Edit.
type Learner struct {
	// Names has each parameter's name as it is stored, and Shapes its shape.
	Names  []string
	Shapes [][]int

	model      *Model
	program    *program
	parameters feed
	order      []string
	// words is the index of the table of token vectors among the parameters.
	words int
}

// Learner compiles the model for training. A BERT with no head for predicting
// tokens is given one that starts from the frequencies of the examples' tokens.
func (m *Model) Learner(examples []Example) (_ *Learner, err error) {
	defer catch(&err)
	if m.IsBERT() && !m.weights.has(m.outputBias) {
		m.addHead(examples)
	}
	l := &Learner{model: m, parameters: feed{}}
	l.program = must(m.compile(learn, func(b *builder) []*graph.Node {
		loss := b.loss()
		b.weight(b.words)
		wanted := []*graph.Node{b.vectors(sourceAxis), b.vectors(targetAxis)}
		l.order = slices.Sorted(maps.Keys(b.learned))
		for _, name := range l.order {
			first := b.learned[name]
			l.Names, l.Shapes = append(l.Names, cmp.Or(m.weights.stored[name].name, name)), append(l.Shapes, first.Shape)
			l.parameters[name] = must(tensors.FromShapeForBackend(m.device, 0, shapes.Make(dtypes.Float32, first.Shape...)))
			tensors.MustMutableFlatData(l.parameters[name], func(values []float32) { copy(values, first.Data) })
			wanted = append(wanted, b.weight(name))
		}
		return append([]*graph.Node{loss}, autodiff.Gradient(loss, wanted...)...)
	}))
	l.words = slices.Index(l.order, m.words)
	return l, nil
}

func (m *Model) addHead(examples []Example) {
	const smoothing = 0.1
	counts := slices.Repeat([]float32{smoothing}, m.Vocabulary())
	for _, example := range examples {
		for _, id := range example.Target[1:] {
			counts[id]++
		}
	}
	for id, count := range counts {
		counts[id] = float32(math.Log(float64(count)))
	}
	identity := make([]float32, m.Width*m.Width)
	for i := range m.Width {
		identity[i*m.Width+i] = 1
	}
	vector := func(values []float32) safetensors.Tensor {
		return safetensors.Tensor{Shape: []int{len(values)}, Data: values}
	}
	m.weights.fresh = map[string]safetensors.Tensor{
		m.transform + ".weight":     {Shape: []int{m.Width, m.Width}, Data: identity},
		m.transform + ".bias":       vector(make([]float32, m.Width)),
		m.transformNorm + ".weight": vector(slices.Repeat([]float32{1}, m.Width)),
		m.transformNorm + ".bias":   vector(make([]float32, m.Width)),
		m.outputBias:                vector(counts),
	}
}

// loss scores only the states that predict a label, since scoring the whole vocabulary is dear.
func (b *builder) loss() *graph.Node {
	states := b.decode(b.readSource(), targetAxis, func(_ int, m memory) memory { return m })
	logits := b.nextTokenLogits(graph.Gather(states, b.input(placesInput, dtypes.Int32, labelsAxis, 2)))
	shifted := graph.Sub(logits, graph.StopGradient(graph.ReduceAndKeep(logits, graph.ReduceMax, 1)))
	chosen := graph.Gather(shifted, b.input(labelsInput, dtypes.Int32, labelsAxis, 2))
	surprise := graph.Sub(graph.Log(graph.ReduceSum(graph.Exp(shifted), 1)), chosen)
	return graph.ReduceAllSum(graph.Mul(surprise, b.input(weightsInput, dtypes.Float32, labelsAxis)))
}

// Edit lends the values of parameter i to edit. Calls for different parameters may overlap.
func (l *Learner) Edit(i int, edit func(values []float32)) {
	tensors.MustMutableFlatData(l.parameters[l.order[i]], func(values []float32) {
		edit(values)
		if i == l.words {
			l.model.table.Data = values // the tensor keeps its memory on the host until it is finalized
		}
	})
}

// A Gradient is the weighted loss of some examples, and its slope in each parameter.
type Gradient struct {
	Loss float64
	// Slopes is indexed like Learner.Names, and is valid until Free is called.
	Slopes  [][]float32
	outputs []*tensors.Tensor
}

// Free gives the gradient's memory back to the device.
func (g *Gradient) Free() {
	for _, t := range g.outputs {
		_ = t.FinalizeAll()
	}
}

// Gradient runs the examples as one batch.
func (l *Learner) Gradient(examples []Example) (_ *Gradient, err error) {
	defer catch(&err)
	var sources, targets [][]int32
	for _, e := range examples {
		sources, targets = append(sources, e.Source), append(targets, e.Target[:len(e.Target)-1])
	}
	inputs := l.feedExamples(sources, targets)
	l.feedLabels(inputs, examples)
	outputs := l.program.run(inputs, l.parameters)
	g := &Gradient{Loss: float64(take(outputs[0])[0]), outputs: outputs[3:]}
	for _, t := range g.outputs {
		g.Slopes = append(g.Slopes, onHost(l.model.device, t))
	}
	l.addToTable(g.Slopes[l.words], sources, take(outputs[1]))
	l.addToTable(g.Slopes[l.words], targets, take(outputs[2]))
	return g, nil
}

// onHost returns an output's numbers, in place if the device is the CPU.
func onHost(device Device, t *tensors.Tensor) []float32 {
	if !device.HasSharedBuffers() {
		return tensors.MustCopyFlatData[float32](t)
	}
	values, _ := must(must(t.Buffer(device, 0)).Data()).([]float32)
	return values
}

func (l *Learner) feedExamples(sources, targets [][]int32) feed {
	m := l.model
	f, _ := m.feedIDs(sources)
	length := padded(longest(targets))
	m.feedSourceMask(f, sources, length)
	m.feedSequence(f, targetAxis, m.lookUp(targets, length), layout{
		batch: len(targets), length: length, keys: length, offset: inOrder,
		position: func(b, token int) int { return m.targetStart(sources[b]) + token },
		sees:     func(_, token, key int) bool { return key <= token },
	})
	return f
}

func (l *Learner) feedLabels(f feed, examples []Example) {
	var places, labels []int32
	var weights []float32
	for i, e := range examples {
		for j, id := range e.Target[1:] {
			places, labels = append(places, int32(i), int32(j)), append(labels, int32(len(weights)), id)
			weights = append(weights, e.Weights[j])
		}
	}
	for len(weights)%(4*padding) != 0 {
		places, labels, weights = append(places, 0, 0), append(labels, 0, 0), append(weights, 0)
	}
	device := l.model.device
	f[placesInput], f[labelsInput] = upload(device, places, len(weights), 2), upload(device, labels, len(weights), 2)
	f[weightsInput] = upload(device, weights, len(weights))
}

// addToTable adds the slope of each token's vector to its row of the table's.
func (l *Learner) addToTable(table []float32, sequences [][]int32, slopes []float32) {
	width, stride := l.model.Width, len(slopes)/len(sequences)
	for i, ids := range sequences {
		for j, id := range ids {
			row := table[int(id)*width:][:width]
			for k, slope := range slopes[i*stride+j*width:][:width] {
				row[k] += slope
			}
		}
	}
}
