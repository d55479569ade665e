package matrix

import "golang.org/x/sys/cpu"

var hasVNNI = cpu.X86.HasAVX512VNNI && cpu.X86.HasAVX512BW && cpu.X86.HasAVX512DQ

// unshuffle puts in order the groups of four bytes that packing four registers interleaves.
var unshuffle = [16]int32{0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15} //nolint:unused // the assembly reads it

// A tile is up to four rows of inputs, rounded, and where their product goes. Steps are in bytes.
type tile struct {
	inputs    [tileRows][mostInner]uint8 //nolint:unused // the assembly's
	rowScales [tileRows]float32          //nolint:unused // the assembly's

	x, out, base             *float32
	xStep, outStep, baseStep int
	rows, inner, cols        int
	weights                  *int8
	start                    *int32
	scales                   *float32
}

func quantizedProduct(m, base, x Matrix, q *Quantized) {
	if !hasAVX2 {
		plainQuantizedProduct(m, base, x, q)
		return
	}
	t := tile{
		xStep: bytes * x.Stride, outStep: bytes * m.Stride, baseStep: bytes * base.Stride,
		inner: q.rows, cols: q.cols, weights: &q.weights[0], start: &q.start[0], scales: &q.scales[0],
	}
	for r := 0; r < x.Rows; r += tileRows {
		t.x, t.out, t.base, t.rows = &x.Data[r*x.Stride], &m.Data[r*m.Stride], &base.Data[r*base.Stride], min(tileRows, x.Rows-r)
		if hasVNNI {
			roundAVX512(&t)
			sumVNNI(&t)
		} else {
			roundAVX2(&t)
			sumAVX2(&t)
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
