package neural

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"github.com/chorus/chorus/internal/parallel"
	"github.com/chorus/chorus/neural/internal/transformer"
)

// shardSize is the number of examples that one worker runs at once. It does not
// depend on the number of workers, so neither do the sums.
const shardSize = 4

const (
	beta1, beta2 = 0.9, 0.999
	epsilon      = 1e-8
	weightDecay  = 0.01
	// maxNorm is the length that a longer gradient is cut to.
	maxNorm = 1.0
)

// adamW is Adam with decoupled weight decay, which spares biases and norms.
type adamW struct {
	learner *transformer.Learner
	workers int
	// means and squares are running means of each parameter's gradient and of its square.
	means, squares [][]float32
}

func newAdamW(learner *transformer.Learner, workers int) *adamW {
	a := &adamW{learner: learner, workers: workers}
	for i := range learner.Names {
		learner.Edit(i, func(values []float32) {
			a.means, a.squares = append(a.means, make([]float32, len(values))), append(a.squares, make([]float32, len(values)))
		})
	}
	return a
}

// step makes update number t, from 1, and returns the batch's loss before it.
func (a *adamW) step(batch []transformer.Example, t int, rate float64) (float64, error) {
	gradient, err := a.gradient(batch)
	if err != nil {
		return 0, err
	}
	defer gradient.Free()
	var weight, squaredNorm float64
	for _, example := range batch {
		for _, w := range example.Weights {
			weight += float64(w)
		}
	}
	norms := make([]float64, len(a.means))
	a.eachParameter(func(i int) { norms[i] = sumOfSquares(gradient.Slopes[i]) })
	for _, norm := range norms {
		squaredNorm += norm
	}
	if math.IsNaN(squaredNorm) || math.IsInf(squaredNorm, 0) {
		return 0, errors.New("the gradient is no longer finite; train into a new folder with a lower learning rate")
	}
	scale := 1 / max(weight, math.Sqrt(squaredNorm)/maxNorm)
	a.eachParameter(func(i int) { a.update(i, gradient.Slopes[i], float32(scale), t, rate) })
	return gradient.Loss / weight, nil
}

func (a *adamW) eachParameter(work func(i int)) {
	parallel.Chunks(len(a.means), 1, a.workers, func(i, _, _ int) { work(i) })
}

// gradient runs a batch's shards, as many at a time as there are workers, and adds them up in order.
func (a *adamW) gradient(batch []transformer.Example) (total *transformer.Gradient, err error) {
	for round := range slices.Chunk(batch, a.workers*shardSize) {
		parts := make([]*transformer.Gradient, parallel.Count(len(round), shardSize))
		errs := make([]error, len(parts))
		parallel.Chunks(len(round), shardSize, a.workers, func(i, from, to int) { parts[i], errs[i] = a.learner.Gradient(round[from:to]) })
		if err := cmp.Or(errs...); err != nil {
			return nil, err
		}
		if total == nil {
			total, parts = parts[0], parts[1:]
		}
		for _, part := range parts {
			a.eachParameter(func(i int) { addScaled(total.Slopes[i], part.Slopes[i], 1) })
			total.Loss += part.Loss
			part.Free()
		}
	}
	return total, nil
}

func sumOfSquares(values []float32) (sum float64) {
	for _, value := range values {
		sum += float64(value * value)
	}
	return sum
}

func (a *adamW) update(i int, slopes []float32, scale float32, t int, rate float64) {
	correction := math.Sqrt(1 - math.Pow(beta2, float64(t)))
	stride, floor := float32(rate*correction/(1-math.Pow(beta1, float64(t)))), float32(epsilon*correction)
	kept := float32(1)
	if shape := a.learner.Shapes[i]; len(shape) > 1 && shape[0] > 1 {
		kept -= float32(rate * weightDecay)
	}
	a.learner.Edit(i, func(values []float32) {
		values, means, squares := values[:len(slopes)], a.means[i][:len(slopes)], a.squares[i][:len(slopes)]
		for j, slope := range slopes {
			slope *= scale
			mean, square := beta1*means[j]+(1-beta1)*slope, beta2*squares[j]+(1-beta2)*slope*slope
			means[j], squares[j] = mean, square
			values[j] = kept*values[j] - stride*mean/(float32(math.Sqrt(float64(square)))+floor)
		}
	})
}
