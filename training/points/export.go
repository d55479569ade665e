package main

import (
	"math"
	"slices"

	"github.com/chorus/chorus/internal/matrix"
	"github.com/chorus/chorus/internal/model"
	"github.com/chorus/chorus/internal/point"
)

// export folds the gains and the parents into the weights.
func (l *learner) export(labelled []*example) *point.Weights {
	w := &point.Weights{
		Convolution: matrix.New(matrix.Filters, windowSize+1), Head: matrix.New(len(entries), point.Features+1),
		Unit: l.largestFilter(labelled) / math.MaxInt8, Typical: typicalMeanings(labelled), Corrections: map[int32]*model.Meaning{},
	}
	for f := range matrix.Filters {
		matrix.AddScaled(w.Convolution.Row(f)[:windowSize], inputGain, l.filters.Row(f))
		w.Convolution.Row(f)[windowSize] = l.filterBias[f]
	}
	own := l.head.Weights.Transposed()
	for index, entry := range entries {
		row := w.Head.Row(index)
		for _, part := range slices.Compact([]int{index, entry.Parent}) {
			matrix.AddScaled(row[:matrix.Filters], 1, own.Row(part)[:matrix.Filters])
			matrix.AddScaled(row[matrix.Filters:point.Features], meaningGain, own.Row(part)[matrix.Filters:])
			row[point.Features] += l.head.Bias[part]
		}
		// Emphasis raised the odds, and half of that is taken back.
		row[point.Features] -= float32(math.Log(float64(l.emphasis[index]))) / 2
	}
	for piece, c := range l.corrections {
		w.Corrections[piece] = &c.vector
	}
	return w
}

// largestFilter returns a value that filters all but never pass.
func (l *learner) largestFilter(examples []*example) float32 {
	var values []float32
	for from := 0; from+batchSize <= len(examples); from += 20 * batchSize {
		l.read(examples[from:from+batchSize], false)
		for clause := range l.features.Rows {
			values = append(values, l.features.Row(clause)[:matrix.Filters]...)
		}
	}
	slices.Sort(values)
	return values[len(values)-1-len(values)/20000]
}

// typicalMeanings takes the meanings from made-up sentences, which say nothing but the point.
func typicalMeanings(examples []*example) matrix.Matrix {
	typical := matrix.New(len(entries), model.MeaningSize+1)
	for _, e := range examples {
		meaning := model.Builtin().Meaning(slices.Concat(e.clauses...))
		for _, t := range e.targets {
			if typical.Row(t)[model.MeaningSize] += 1 / float32(len(examples)); e.madeUp {
				(*model.Meaning)(typical.Row(t)).Add(1, &meaning)
			}
		}
	}
	for entry := range typical.Rows {
		(*model.Meaning)(typical.Row(entry)).Normalize()
	}
	return typical
}
