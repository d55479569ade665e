package main

import (
	"math"
	"math/rand/v2"

	"github.com/chorus/chorus/internal/matrix"
	"github.com/chorus/chorus/internal/model"
	"github.com/chorus/chorus/internal/point"
)

const (
	inputSize, windowSize = model.MeaningSize, point.Window * model.MeaningSize
	batchSize             = 64
)

const (
	// Inputs and meanings have length 1, and these gains bring their numbers near 1.
	inputGain, meaningGain = 6, 9
	// The shares of pieces, of corrections and of filters that are dropped in training. Without
	// corrections a sentence is read by its meanings alone, as most in other languages are.
	pieceDropout, correctionDropout, filterDropout = 0.04, 0.2, 0.1
	rate, correctionRate, decay                    = 0.007, 0.35, 0.04
	// Undamped, the faint slopes from all other sentences drive a rare entry down until any extra word hides it.
	damping = 1
)

var outputs = (len(entries) + matrix.WideLanes - 1) / matrix.WideLanes * matrix.WideLanes

// A network is point.Weights before they are rounded, or a gradient in them. A child's logit is its own output plus its parent's.
type network struct {
	all []float32
	// filters has a row for each filter.
	filters    matrix.Matrix
	filterBias []float32
	head       matrix.Layer
}

func newNetwork() *network {
	n := &network{all: make([]float32, (windowSize+1)*matrix.Filters+(point.Features+1)*outputs)}
	rest := n.all
	convolution := matrix.CutLayer(&rest, windowSize, matrix.Filters)
	n.filters, n.filterBias = matrix.Of(convolution.Weights.Data, windowSize), convolution.Bias
	n.head = matrix.CutLayer(&rest, point.Features, outputs)
	return n
}

// A correction is what has been learned of a piece beyond its meaning.
type correction struct {
	vector model.Meaning
	// squares adds up its squared slopes, as in Adagrad.
	squares float32
}

// A learner trains a network on examples that are labelled as wholes: some clause must make each point, and none any other.
type learner struct {
	*network
	gradient    *network
	corrections map[int32]*correction
	adam        matrix.Adam
	random      *rand.Rand
	emphasis    []float32

	// The rest is the latest batch. inputs has a row for each piece, with one of zeros around each clause.
	inputs, dInputs, windows, features, dFeatures, logits matrix.Matrix
	corrected                                             []*correction
	// peaks has, for each clause and filter, the window where it is largest.
	peaks []int32
}

// directions has each piece's direction, and weights its weight in a meaning.
var directions, weights = func() ([]model.Meaning, []float32) {
	d, w := make([]model.Meaning, model.Builtin().Pieces()), make([]float32, model.Builtin().Pieces())
	for piece := range d {
		d[piece], w[piece] = model.Builtin().Direction(int32(piece))
	}
	return d, w
}()

func newLearner(examples []*example) *learner {
	l := &learner{network: newNetwork(), gradient: newNetwork(), corrections: map[int32]*correction{}, adam: matrix.Adam{Decay: decay, Damping: damping}, random: rand.New(rand.NewPCG(1, 0)), emphasis: emphasisOf(examples)}
	for i := range l.filters.Data {
		l.filters.Data[i] = float32(l.random.NormFloat64() / math.Sqrt(float64(windowSize)))
	}
	for index, entry := range entries {
		if l.head.Bias[index] = -1; entry.Parent == index {
			l.head.Bias[index] = -5.5
		}
	}
	for _, piece := range commonPieces(examples) {
		l.corrections[piece] = &correction{}
	}
	return l
}

// read sets the logits of each clause of a batch, with dropout if it is training.
func (l *learner) read(batch []*example, training bool) {
	dropped := func(share float32) bool { return training && l.random.Float32() < share }
	clauses, rows := 0, 1
	for _, e := range batch {
		for _, clause := range e.clauses {
			clauses, rows = clauses+1, rows+len(clause)+1
		}
	}
	l.inputs.Reset(rows, inputSize)
	l.features.Reset(clauses, point.Features)
	l.corrected = append(l.corrected[:0], make([]*correction, rows)...)
	starts := []int{0}
	for _, e := range batch {
		plain := dropped(correctionDropout)
		for _, clause := range e.clauses {
			at := starts[len(starts)-1]
			var meaning model.Meaning
			for _, piece := range clause {
				if at++; len(clause) > 3 && dropped(pieceDropout) {
					continue
				}
				input := (*model.Meaning)(l.inputs.Row(at))
				input.Add(inputGain, &directions[piece])
				meaning.Add(weights[piece], &directions[piece])
				if c := l.corrections[piece]; c != nil && !plain {
					input.Add(inputGain, &c.vector)
					l.corrected[at] = c
				}
			}
			meaning.Normalize()
			matrix.AddScaled(l.features.Row(len(starts) - 1)[matrix.Filters:], meaningGain, meaning[:])
			starts = append(starts, at+1)
		}
	}
	l.windows.Resize(rows-2, matrix.Filters)
	l.windows.Fill(l.filterBias)
	l.windows.AddProduct(windowsOf(l.inputs), l.filters.Transposed())
	l.peaks = append(l.peaks[:0], make([]int32, clauses*matrix.Filters)...)
	for clause := range clauses {
		// A number's bits, with its window below them, order as it does if it is positive.
		var most [matrix.Filters]int64
		for window := starts[clause]; window < starts[clause+1]-1; window++ {
			for f, x := range (*[matrix.Filters]float32)(l.windows.Row(window)) {
				most[f] = max(most[f], int64(int32(math.Float32bits(x)))<<32|int64(window))
			}
		}
		features, peaks := l.features.Row(clause), l.peaks[clause*matrix.Filters:]
		for f, both := range most {
			if features[f], peaks[f] = math.Float32frombits(uint32(both>>32)), int32(both); dropped(filterDropout) {
				features[f] = 0
			} else if training {
				features[f] /= 1 - filterDropout
			}
		}
	}
	l.logits.Resize(clauses, outputs)
	l.head.Apply(l.logits, l.features)
	for clause := range clauses {
		logits := l.logits.Row(clause)
		for index := range entries {
			if parent := entries[index].Parent; parent != index {
				logits[index] += logits[parent]
			}
		}
	}
}

// windowsOf views each three rows in a row as one.
func windowsOf(inputs matrix.Matrix) matrix.Matrix {
	return matrix.Matrix{Data: inputs.Data, Rows: inputs.Rows - 2, Cols: windowSize, Stride: inputSize}
}

// learn takes one step on a batch, at a share of the full rate.
func (l *learner) learn(batch []*example, pace float32) {
	l.read(batch, true)
	first := 0
	for _, e := range batch {
		l.toSlopes(e, l.logits.Slice(first, first+len(e.clauses)))
		first += len(e.clauses)
	}
	l.gradient.head.AddGradient(l.features, l.logits)
	l.dFeatures.Reset(l.features.Rows, matrix.Filters)
	l.dFeatures.AddProduct(l.logits, l.head.Weights.Slice(0, matrix.Filters).Transposed())
	l.dInputs.Reset(l.inputs.Rows, inputSize)
	windows, dWindows := windowsOf(l.inputs), windowsOf(l.dInputs)
	for clause := range l.features.Rows {
		for f, slope := range l.dFeatures.Row(clause) {
			if peak := int(l.peaks[clause*matrix.Filters+f]); l.features.Row(clause)[f] > 0 {
				l.gradient.filterBias[f] += slope
				matrix.AddScaled(l.gradient.filters.Row(f), slope, windows.Row(peak))
				matrix.AddScaled(dWindows.Row(peak), slope, l.filters.Row(f))
			}
		}
	}
	for at, c := range l.corrected {
		if slope := (*model.Meaning)(l.dInputs.Row(at)); c != nil {
			c.squares += slope.Dot(slope)
			c.vector.Add(-pace*correctionRate/float32(math.Sqrt(float64(c.squares)+1)), slope)
		}
	}
	// The biases are large on purpose, so they do not decay.
	matrix.AddScaled(l.head.Bias, pace*rate*decay, l.head.Bias)
	l.adam.Step(l.all, l.gradient.all, pace*rate)
}

// train goes through the examples that draw gives for each epoch, at a rate that warms up and then falls to 0.
func (l *learner) train(epochs int, draw func() []*example) {
	for epoch := range epochs {
		examples := draw()
		l.random.Shuffle(len(examples), func(i, j int) { examples[i], examples[j] = examples[j], examples[i] })
		for from := 0; from < len(examples); from += batchSize {
			done := (float32(epoch) + float32(from)/float32(len(examples))) / float32(epochs)
			l.learn(examples[from:min(from+batchSize, len(examples))], min(0.05+30*done, 1-done))
		}
	}
}

// predict calls back with each example's largest logit for each entry.
func (l *learner) predict(examples []*example, visit func(index int, logits []float32)) {
	for from := 0; from < len(examples); from += batchSize {
		batch, first := examples[from:min(from+batchSize, len(examples))], 0
		l.read(batch, false)
		for index, e := range batch {
			most := l.logits.Row(first)[:len(entries)]
			for clause := 1; clause < len(e.clauses); clause++ {
				for entry := range most {
					most[entry] = max(most[entry], l.logits.Row(first + clause)[entry])
				}
			}
			visit(from+index, most)
			first += len(e.clauses)
		}
	}
}
