package change

import (
	"math"

	"github.com/chorus/chorus/internal/trend"
)

// A table counts some documents, and those of them that make one point.
type table struct{ documents, making byPart }

func (t *table) share(s span) trend.Share {
	return trend.Share{Documents: t.making.in(s), Of: t.documents.in(s)}
}

// A contrast is two shares, of which the first may be the higher.
type contrast struct{ high, low trend.Share }

// An excess is how far the high sides of some contrasts lie above what their margins lead one to expect.
type excess struct {
	contrasts      []contrast
	seen           int
	mean, variance float64
	// above and below are the two sums of the Mantel-Haenszel ratio of rates.
	above, below float64
}

func (e *excess) add(c contrast) {
	if c.high.Of == 0 || c.low.Of == 0 || c.high.Documents+c.low.Documents == 0 {
		return
	}
	making, drawn, all := float64(c.high.Documents+c.low.Documents), float64(c.high.Of), float64(c.high.Of+c.low.Of)
	e.contrasts, e.seen = append(e.contrasts, c), e.seen+c.high.Documents
	e.mean += making * drawn / all
	e.variance += making * drawn * (all - making) * (all - drawn) / (all * all * (all - 1))
	e.above += float64(c.high.Documents) * (all - drawn) / all
	e.below += float64(c.low.Documents) * drawn / all
}

// atLeast reports whether the high side's rate is so many times the low side's, stratum by stratum.
func (e *excess) atLeast(times float64) bool { return e.above > 0 && e.above >= times*e.below }

// logP returns the logarithm of the one-sided p-value of the exact Cochran-Mantel-Haenszel test (Birch, 1964), which for
// one contrast is Fisher's: the count is a sum of hypergeometric variables. It is taken as normal where the variance is large.
func (e *excess) logP() float64 {
	const largeVariance, farOut = 200, 35
	if float64(e.seen) <= e.mean || e.variance == 0 {
		return 0
	}
	if z := (float64(e.seen) - e.mean - 0.5) / math.Sqrt(e.variance); e.variance > largeVariance && z > farOut {
		return -z * z / 2
	} else if e.variance > largeVariance {
		return math.Log(math.Erfc(z/math.Sqrt2) / 2)
	}
	sum := distribution{chances: []float64{1}}
	for _, c := range e.contrasts {
		sum = sum.plus(hypergeometric(c))
	}
	tail := vanishing
	for _, chance := range sum.chances[min(max(0, e.seen-sum.least), len(sum.chances)):] {
		tail += chance
	}
	return math.Log(tail)
}

// vanishing is the least chance that is kept, and so the least p-value.
const vanishing = 1e-100

// A distribution has the chance of each count from the least on.
type distribution struct {
	least   int
	chances []float64
}

// hypergeometric is the distribution of a contrast's high count, with both margins fixed.
func hypergeometric(c contrast) distribution {
	making := c.high.Documents + c.low.Documents
	d := distribution{least: max(0, making-c.low.Of)}
	ways := logChoose(c.high.Of+c.low.Of, making)
	for k := d.least; k <= min(making, c.high.Of); k++ {
		d.chances = append(d.chances, math.Exp(logChoose(c.high.Of, k)+logChoose(c.low.Of, making-k)-ways))
	}
	return d.trimmed()
}

func logChoose(n, k int) float64 {
	logFactorial := func(n int) float64 {
		log, _ := math.Lgamma(float64(n + 1))
		return log
	}
	return logFactorial(n) - logFactorial(k) - logFactorial(n-k)
}

func (d distribution) plus(other distribution) distribution {
	sum := distribution{d.least + other.least, make([]float64, len(d.chances)+len(other.chances)-1)}
	for i, a := range other.chances {
		for j, b := range d.chances {
			sum.chances[i+j] += a * b
		}
	}
	return sum.trimmed()
}

func (d distribution) trimmed() distribution {
	for d.chances[0] < vanishing {
		d.least, d.chances = d.least+1, d.chances[1:]
	}
	for d.chances[len(d.chances)-1] < vanishing {
		d.chances = d.chances[:len(d.chances)-1]
	}
	return d
}
