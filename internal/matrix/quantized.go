package matrix

import "math"

const (
	// WideLanes divides the number of a Quantized's columns, as Lanes does its rows.
	WideLanes = 64
	// Inputs are rounded to 7 bits, so that two products with 8-bit weights fit in the 16 bits that AVX2 sums them in.
	inputLimit, inputZero, weightLimit = 63, 64, 127
	// smallest keeps a row of zeros from being divided by.
	smallest = 1e-20
	// mostInner bounds the room on the stack for a tile of inputs.
	mostInner, tileRows = 512, 4
)

// A Quantized is the right side of a product in 8-bit integers, with a scale for each column.
type Quantized struct {
	rows, cols int
	// weights holds four rows at a time, column by column, as the instructions take them.
	weights []int8
	// start cancels inputZero in each column's sum.
	start  []int32
	scales []float32
}

// Quantize rounds a matrix.
func Quantize(w Matrix) *Quantized {
	if w.Cols%WideLanes != 0 || w.Rows%Lanes != 0 || w.Rows > mostInner {
		panic("matrix: shape cannot be quantized")
	}
	q := &Quantized{w.Rows, w.Cols, make([]int8, w.Rows*w.Cols), make([]int32, w.Cols), make([]float32, w.Cols)}
	for r := range w.Rows {
		for c, x := range w.Row(r) {
			if x = abs(x); x > q.scales[c] {
				q.scales[c] = x
			}
		}
	}
	for c, largest := range q.scales {
		q.scales[c] = max(largest, smallest) / weightLimit
	}
	for r := range w.Rows {
		for c, x := range w.Row(r) {
			rounded := round(x / q.scales[c])
			q.weights[(r/4*w.Cols+c)*4+r%4] = int8(rounded)
			q.start[c] -= inputZero * rounded
		}
	}
	return q
}

// SetProduct sets m to base + x·q, with each row of x rounded on a scale of
// its own. base may be m, or have a Stride of 0 to give every row the same.
func (m Matrix) SetProduct(base, x Matrix, q *Quantized) {
	m.fits(x.Rows, q.cols)
	base.fits(x.Rows, q.cols)
	x.fits(x.Rows, q.rows)
	quantizedProduct(m, base, x, q)
}

func plainQuantizedProduct(m, base, x Matrix, q *Quantized) {
	var room [mostInner]int32
	for r := range x.Rows {
		largest, inputs := float32(smallest), room[:x.Cols]
		for _, value := range x.Row(r) {
			largest = max(largest, abs(value))
		}
		for k, value := range x.Row(r) {
			inputs[k] = round(float32(value * (inputLimit / largest)))
		}
		out, added, scale := m.Row(r), base.Row(r), largest/inputLimit
		for first := 0; first < q.cols; first += WideLanes {
			var sums [WideLanes]int32
			for k := 0; k < len(inputs); k += 4 {
				a, b, c, d := inputs[k], inputs[k+1], inputs[k+2], inputs[k+3]
				weights := (*[4 * WideLanes]int8)(q.weights[k*q.cols+4*first:])
				for i := range sums {
					sums[i] += a*int32(weights[4*i]) + b*int32(weights[4*i+1]) + c*int32(weights[4*i+2]) + d*int32(weights[4*i+3])
				}
			}
			for i, sum := range sums {
				out[first+i] = float32(float32(float32(sum)*q.scales[first+i])*scale) + added[first+i]
			}
		}
	}
}

func abs(x float32) float32 { return math.Float32frombits(math.Float32bits(x) &^ (1 << 31)) }

func round(x float32) int32 { return int32(math.RoundToEven(float64(x))) }
