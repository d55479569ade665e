package metric

import (
	"math"
	"slices"
)

// UnitOverlap returns the distinct words in both texts over those in either.
func (s *Scorer) UnitOverlap(summary, reference Text) float64 {
	either := s.distinct(summary.words, reference.words)
	both := s.distinct(summary.words) + s.distinct(reference.words) - either
	return float64(both) / float64(max(either, 1))
}

// Cosine returns the cosine between the texts' word counts.
func (s *Scorer) Cosine(summary, reference Text) float64 {
	ones := func(t Text) []float64 { return slices.Repeat([]float64{1}, len(t.lineEnds)) }
	return s.weightedCosine(summary, ones(summary), reference, ones(reference))
}

// LSA returns the cosine between the texts' main topics. A text's main topic
// is the first left singular vector of its matrix of word counts by line.
func (s *Scorer) LSA(summary, reference Text) float64 {
	return s.weightedCosine(summary, s.mainTopic(summary), reference, s.mainTopic(reference))
}

// mainTopic returns the first right singular vector v of the text's matrix A,
// by power iteration on AᵀA; the left one points along Av. Starting from equal
// weights gives tied topics equal shares.
func (s *Scorer) mainTopic(t Text) []float64 {
	const iterations, tolerance = 2000, 1e-12
	weights := slices.Repeat([]float64{1}, len(t.lineEnds))
	next := make([]float64, len(weights))
	for range iterations {
		s.project(t, weights, t, next)
		norm, change := math.Sqrt(dot(next, next)), 0.0
		for i, weight := range next {
			change += math.Abs(weight/norm - weights[i])
			weights[i] = weight / norm
		}
		if change < tolerance {
			break
		}
	}
	return weights
}

// weightedCosine returns the cosine between Ax and By, where A and B are the
// texts' matrices of word counts by line.
func (s *Scorer) weightedCosine(a Text, x []float64, b Text, y []float64) float64 {
	product := func(a Text, x []float64, b Text, y []float64) float64 {
		onB := make([]float64, len(y))
		s.project(a, x, b, onB)
		return dot(onB, y)
	}
	shared := product(a, x, b, y)
	if shared == 0 {
		return 0
	}
	return min(shared/math.Sqrt(product(a, x, a, x)*product(b, y, b, y)), 1)
}

// project sets out to BᵀAx.
func (s *Scorer) project(a Text, x []float64, b Text, out []float64) {
	s.weights = append(s.weights, make([]float64, len(s.ids)-len(s.weights))...)
	for i, weight := range x {
		for _, word := range a.line(i) {
			s.weights[word] += weight
		}
	}
	for i := range out {
		out[i] = 0
		for _, word := range b.line(i) {
			out[i] += s.weights[word]
		}
	}
	for _, word := range a.words {
		s.weights[word] = 0
	}
}

func dot(x, y []float64) (sum float64) {
	for i := range x {
		sum += x[i] * y[i]
	}
	return sum
}
