package matrix

import "math"

// The width of a convolution, and of the vectors that SumVectors adds. Each fills the registers of AVX2.
const (
	Filters    = 256
	VectorSize = 112
)

// Taps are what one item adds to each filter of a convolution, when it is first, second and third in the window.
type Taps [3][Filters]int8

// A Vector is signed integers of 8 bits, times a scale.
type Vector struct {
	Bytes [VectorSize]byte
	Scale float32
}

// PoolWindows sets out to each filter's largest value over all runs of three
// items, or to 0 if that is more. Sums saturate at the limits of 8 bits.
func PoolWindows(out *[Filters]float32, items []*Taps) {
	if len(items) < len(Taps{}) {
		clear(out[:])
		return
	}
	poolWindows(out, items)
}

// SumVectors sets sum to that of some vectors.
func SumVectors(sum *[VectorSize]float32, vectors []*Vector) {
	if clear(sum[:]); len(vectors) > 0 {
		sumVectors(sum, vectors)
	}
}

func plainPoolWindows(out *[Filters]float32, items []*Taps) {
	var most [Filters]int32
	for ; len(items) >= 3; items = items[1:] {
		first, second, third := &items[0][0], &items[1][1], &items[2][2]
		for f := range most {
			sides := max(math.MinInt8, min(math.MaxInt8, int32(first[f])+int32(third[f])))
			most[f] = max(most[f], sides+int32(second[f]))
		}
	}
	for f, x := range most {
		out[f] = float32(min(x, math.MaxInt8))
	}
}

func plainSumVectors(sum *[VectorSize]float32, vectors []*Vector) {
	for _, vector := range vectors {
		for i, b := range vector.Bytes {
			sum[i] += float32(vector.Scale * float32(int8(b)))
		}
	}
}
