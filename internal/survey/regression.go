package survey

import (
	"iter"
	"math"
	"math/bits"

	"github.com/chorus/chorus/internal/opinion"
)

// A cell is the documents that have the same terms, a bit for each. The first term is the constant.
type cell struct {
	terms uint64
	opinion.Set
}

func (c *cell) each() iter.Seq[int] {
	return func(yield func(int) bool) {
		for rest := c.terms; rest != 0 && yield(bits.TrailingZeros64(rest)); {
			rest &= rest - 1
		}
	}
}

func (c *cell) sumOf(byTerm []float64) (sum float64) {
	for term := range c.each() {
		sum += byTerm[term]
	}
	return sum
}

// A regression has a number for each term, in lengths of the scale.
type regression struct {
	slopes, variances []float64
	// confounded marks the terms that cannot be told from others, as when two complaints always come together.
	confounded []bool
}

// fit is ordinary least squares, with the HC2 variances of MacKinnon and White (1985), which hold though ratings
// vary more with some complaints than with others. Each also has one more residual of the usual size:
// a dozen people who complain may all give one star, and would seem to leave no doubt.
func fit(cells []cell, terms int) regression {
	r := regression{make([]float64, terms), make([]float64, terms), make([]bool, terms)}
	inverse, sums, documents := make([][]float64, terms), make([]float64, terms), 0
	for term := range inverse {
		inverse[term] = make([]float64, terms)
	}
	for _, c := range cells {
		documents += c.Documents
		for i := range c.each() {
			sums[i] += float64(c.Sum) / fullScore
			for j := range c.each() {
				inverse[i][j] += float64(c.Documents)
			}
		}
	}
	invert(inverse, r.confounded)
	for i, row := range inverse {
		for j, x := range row {
			r.slopes[i] += x * sums[j]
		}
	}
	allSquares := 0.25 // a miss by half the scale, lest a perfect fit be certain
	weights := make([]float64, terms)
	for _, c := range cells {
		clear(weights)
		for i := range c.each() {
			for j, x := range inverse[i] {
				weights[j] += x
			}
		}
		const leastLeft = 1e-6 // of a document that a term fits exactly
		fitted, left := c.sumOf(r.slopes), max(leastLeft, 1-c.sumOf(weights))
		squares := max(0, float64(c.Squares)/(fullScore*fullScore)-2*fitted*float64(c.Sum)/fullScore+fitted*fitted*float64(c.Documents))
		allSquares += squares
		for term, weight := range weights {
			r.variances[term] += weight * weight * squares / left
		}
	}
	for term := range r.variances {
		r.variances[term] += inverse[term][term] * inverse[term][term] * allSquares / float64(documents-terms)
	}
	return r
}

// invert is the sweep operator of Goodnight (1979), in place. A term that the earlier ones
// determine is left out, with zeros for its row and column, and is marked with those that do.
func invert(m [][]float64, confounded []bool) {
	const negligible = 1e-7
	for k := range m {
		pivot := m[k][k]
		if pivot < negligible {
			for i := range m {
				confounded[i] = confounded[i] || i == k || i < k && math.Abs(m[i][k]) > negligible
				m[i][k], m[k][i] = 0, 0
			}
			continue
		}
		m[k][k] = 1
		for j := range m[k] {
			m[k][j] /= pivot
		}
		for i := range m {
			if factor := m[i][k]; i != k {
				m[i][k] = 0
				for j, x := range m[k] {
					m[i][j] -= factor * x
				}
			}
		}
	}
}
