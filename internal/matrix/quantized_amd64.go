package matrix

import "golang.org/x/sys/cpu"

var hasVNNI = cpu.X86.HasAVX512VNNI && cpu.X86.HasAVX512BW && cpu.X86.HasAVX512DQ

// unshuffle puts in order the groups of four bytes that packing four registers interleaves.
var unshuffle = [16]int32{0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15} //nolint:unused // the assembly reads it

// A tile is some rows of inputs, rounded, and where the product of four of them goes. Steps are in bytes.
type tile struct {
	inputs    [tileRows * mostInner]uint8 //nolint:unused // the assembly's
	inverses  [mostRounded]float32        //nolint:unused // the assembly's
	rowScales [mostRounded]float32        //nolint:unused // the assembly's

	x, out, base             *float32
	xStep, outStep, baseStep int
	// first is the row of inputs that a sum starts at.
	first, rows, inner, cols int
	weights                  *int8
	start                    *int32
	scales                   *float32
}

// mostRounded is how many rows are rounded together.
const mostRounded = 32

func quantizedProduct(m, base, x Matrix, q *Quantized) {
	if !hasAVX2 {
		plainQuantizedProduct(m, base, x, q)
		return
	}
	var t tile
	t.xStep, t.outStep, t.baseStep = bytes*x.Stride, bytes*m.Stride, bytes*base.Stride
	t.inner, t.cols, t.weights, t.start, t.scales = q.rows, q.cols, &q.weights[0], &q.start[0], &q.scales[0]
	step := min(mostInner/q.rows*tileRows, mostRounded)
	for from := 0; from < x.Rows; from += step {
		rounded := min(step, x.Rows-from)
		if t.x, t.rows = &x.Data[from*x.Stride], rounded; hasVNNI && q.rows%WideLanes == 0 {
			roundAVX512(&t)
		} else {
			roundAVX2(&t)
		}
		for t.first = 0; t.first < rounded; t.first += tileRows {
			r := from + t.first
			if t.out, t.base, t.rows = &m.Data[r*m.Stride], &base.Data[r*base.Stride], min(tileRows, rounded-t.first); hasVNNI {
				sumVNNI(&t)
			} else {
				sumAVX2(&t)
			}
		}
	}
}

//go:noescape
func roundAVX512(t *tile)

//go:noescape
func roundAVX2(t *tile)

//go:noescape
func sumVNNI(t *tile)

//go:noescape
func sumAVX2(t *tile)
