package transformer

import (
	"fmt"
	"slices"
	"sync"

	"github.com/gomlx/compute/dtypes"
	"github.com/gomlx/gomlx/core/autodiff"
	"github.com/gomlx/gomlx/core/graph"
	"github.com/gomlx/gomlx/ml/layers/activation"
)

// An Encoder gives each token a vector in its context. It is safe for concurrent use.
type Encoder struct {
	model   *Model
	program *program
}

// Encoder compiles the model's encoder.
func (m *Model) Encoder() (*Encoder, error) {
	p, err := m.compile(infer, func(b *builder) []*graph.Node {
		states, _ := b.encode(false)
		return []*graph.Node{states}
	})
	return &Encoder{m, p}, err
}

// States returns, for each sequence, its tokens' vectors one after another.
func (e *Encoder) States(sequences [][]int32) (states [][]float32, err error) {
	defer catch(&err)
	inputs, length := e.model.feedIDs(sequences)
	all, width := take(e.program.run(inputs, nil)[0]), e.model.Width
	for i, ids := range sequences {
		states = append(states, all[i*length*width:][:len(ids)*width])
	}
	return states, nil
}

// A Classifier is a BERT with a head that labels a sequence. It is safe for concurrent use.
type Classifier struct {
	model    *Model
	forward  *program
	gradient func() (*program, error)
}

const (
	classInput = "class"
	// weightsInput weighs the terms of a sum whose gradient is taken.
	weightsInput = "weights"
)

// Classifier compiles the model's classifier. Its gradient is compiled on first use.
func (m *Model) Classifier() (*Classifier, error) {
	forward, err := m.compile(infer, func(b *builder) []*graph.Node {
		logits := b.classLogits()
		if classes := logits.Shape().Dim(2); classes != len(m.Labels) {
			panic(fmt.Errorf("it has %d classes, and id2label in config.json must name each", classes))
		}
		return []*graph.Node{logits}
	})
	return &Classifier{m, forward, sync.OnceValues(func() (*program, error) { return m.compile(attribute, classGradient) })}, err
}

// classLogits is [batch, 1, classes].
func (b *builder) classLogits() *graph.Node {
	first, _ := b.encode(true)
	return b.dense(b.classifier, b.dense(b.pooler, first, b.poolerActivation), activation.TypeNone)
}

func classGradient(b *builder) []*graph.Node {
	logits := b.classLogits()
	class := b.input(classInput, dtypes.Float32, 1, 1, logits.Shape().Dim(2))
	probability := graph.ReduceSum(graph.Mul(graph.Softmax(logits, 2), class), 1, 2)
	return []*graph.Node{probability, autodiff.Gradient(graph.ReduceAllSum(probability), b.vectors(sourceAxis))[0]}
}

// Logits returns each sequence's score for each class.
func (c *Classifier) Logits(sequences [][]int32) (_ [][]float32, err error) {
	defer catch(&err)
	inputs, _ := c.model.feedIDs(sequences)
	all := take(c.forward.run(inputs, nil)[0])
	return slices.Collect(slices.Chunk(all, len(all)/len(sequences))), nil
}

// A PathPoint is the classifier at one point of the straight path from zero
// token vectors to a sequence's own. The first and last tokens frame the text, and stay as they are.
type PathPoint struct {
	// Probability is that of the classes asked for, together.
	Probability float64
	// Slopes holds each token's share of the probability's rate of change along the path.
	Slopes []float64
}

// AlongPath evaluates a sequence at points from 0 (the baseline) to 1. chosen is 1 for each class that is asked for, and 0 for the rest.
func (c *Classifier) AlongPath(ids []int32, chosen []float32, at []float64) (_ []PathPoint, err error) {
	defer catch(&err)
	m, gradient := c.model, must(c.gradient())
	own := m.lookUp([][]int32{ids}, len(ids))
	scaled := slices.Repeat(own, len(at))
	for i, alpha := range at {
		for j := i*len(own) + m.Width; j < (i+1)*len(own)-m.Width; j++ {
			scaled[j] *= float32(alpha)
		}
	}
	inputs := m.feedSources(slices.Repeat([][]int32{ids}, len(at)), scaled, len(ids))
	inputs[classInput] = upload(m.device, chosen, 1, 1, len(chosen))
	outputs := gradient.run(inputs, nil)
	probabilities, gradients := take(outputs[0]), take(outputs[1])
	points := make([]PathPoint, len(at))
	for i := range points {
		slopes := make([]float64, len(ids)-2)
		for j := m.Width; j < len(own)-m.Width; j++ {
			slopes[j/m.Width-1] += float64(own[j] * gradients[i*len(own)+j])
		}
		points[i] = PathPoint{float64(probabilities[i]), slopes}
	}
	return points, nil
}
