package eval

import (
	"math/rand/v2"
	"slices"

	"github.com/chorus/chorus/internal/parallel"
	"github.com/chorus/chorus/metric"
)

const resamples = 2000

// An Estimate is a mean over cases, with its 95% percentile bootstrap interval.
type Estimate struct {
	metric.Score
	Low  metric.Score `json:"low"`
	High metric.Score `json:"high"`
}

// A Statistic is one part of a score.
type Statistic string

// The statistics.
const (
	Precision Statistic = "precision"
	Recall    Statistic = "recall"
	F1        Statistic = "f1"
)

// Label returns the statistic as prose writes it.
func (s Statistic) Label() string {
	if s == F1 {
		return "F1"
	}
	return string(s)
}

// Of returns that part of a score.
func (s Statistic) Of(score metric.Score) float64 { return *s.in(&score) }

func (s Statistic) in(score *metric.Score) *float64 {
	switch s {
	case Precision:
		return &score.Precision
	case Recall:
		return &score.Recall
	default:
		return &score.F1
	}
}

// A resampled score is its mean over the cases, then over each resample of them.
type resampled []metric.Score

// resample draws from the cases with replacement. Every column sees the same
// draws, so the difference of two is a paired one.
func resample(columns [][]metric.Score, cases []int, seed uint64, workers int) []resampled {
	means := make([]resampled, len(columns))
	for column := range means {
		means[column] = make(resampled, 1+resamples)
	}
	parallel.Chunks(1+resamples, 100, workers, func(chunk, from, to int) {
		random, drawn := rand.New(rand.NewPCG(seed, uint64(chunk))), slices.Clone(cases)
		sample := make([]metric.Score, len(cases))
		for round := from; round < to; round++ {
			for i := 0; round > 0 && i < len(drawn); i++ {
				drawn[i] = cases[random.IntN(len(cases))]
			}
			for column, scores := range columns {
				for i, c := range drawn {
					sample[i] = scores[c]
				}
				means[column][round] = metric.Mean(sample)
			}
		}
	})
	return means
}

func (r resampled) minus(other resampled) resampled {
	difference := make(resampled, len(r))
	for i, a := range r {
		b := other[i]
		difference[i] = metric.Score{Precision: a.Precision - b.Precision, Recall: a.Recall - b.Recall, F1: a.F1 - b.F1}
	}
	return difference
}

func (r resampled) estimate() Estimate {
	estimate, values := Estimate{Score: r[0]}, make([]float64, resamples)
	for _, statistic := range []Statistic{Precision, Recall, F1} {
		for i, score := range r[1:] {
			values[i] = statistic.Of(score)
		}
		slices.Sort(values)
		const tail = resamples / 40
		*statistic.in(&estimate.Low), *statistic.in(&estimate.High) = values[tail], values[resamples-1-tail]
	}
	return estimate
}
