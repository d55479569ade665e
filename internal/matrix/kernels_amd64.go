package matrix

import "golang.org/x/sys/cpu"

var hasAVX2, hasAVX512 = cpu.X86.HasAVX2, cpu.X86.HasAVX512F

// A job is the arguments of a kernel, which go_asm.h gives to the assembly by name. Steps are in bytes.
type job struct {
	out, a, b             *float32
	outStep, aStep, bStep int
	// innerStep is between the numbers of a row of a product's left side.
	innerStep  int
	rows, cols int
	low, high  float32
}

const (
	bytes = 4
	// heldLanes is how many columns a kernel can carry from row to row in registers.
	heldLanes = 32
)

func jobOf(out, a, b Matrix) job {
	return job{
		out: &out.Data[0], a: &a.Data[0], b: &b.Data[0],
		outStep: bytes * out.Stride, aStep: bytes * a.Stride, bStep: bytes * b.Stride, rows: out.Rows, cols: out.Cols,
	}
}

func product(m Matrix, x factor, w Matrix) {
	if !hasAVX2 {
		plainProduct(m, x, w)
		return
	}
	for r := 0; r < m.Rows; {
		j, rows := job{outStep: bytes * m.Stride, aStep: bytes * x.rowStep, bStep: bytes * w.Stride, innerStep: bytes * x.innerStep, rows: w.Rows}, tileRows
		if r+tileRows > m.Rows {
			j.outStep, j.aStep, rows = 0, 0, 1 // the tile's rows are all this one
		}
		for c := 0; c < m.Cols; {
			j.out, j.a, j.b = &m.Data[r*m.Stride+c], &x.data[r*x.rowStep], &w.Data[c]
			if hasAVX512 && c+WideLanes <= m.Cols {
				tileAVX512(&j)
				c += WideLanes
			} else {
				tileAVX2(&j)
				c += Lanes
			}
		}
		r += rows
	}
}

func addScaled(m Matrix, scale float32, x Matrix) {
	if !hasAVX2 {
		plainAddScaled(m, scale, x)
		return
	}
	j := job{out: &m.Data[0], a: &x.Data[0], outStep: bytes * m.Stride, aStep: bytes * x.Stride, rows: m.Rows, cols: m.Cols, low: scale}
	if m.Stride != 0 || m.Rows == 1 || m.Cols%heldLanes != 0 {
		addScaledAVX2(&j)
		return
	}
	if hasAVX512 && m.Cols == 2*WideLanes {
		addRowsAVX512(&j)
		return
	}
	for c := 0; c < m.Cols; c += heldLanes {
		j.out, j.a = &m.Data[c], &x.Data[c]
		addRowsAVX2(&j)
	}
}

func multiply(m, a, b Matrix) {
	if !hasAVX2 {
		plainMultiply(m, a, b)
		return
	}
	j := jobOf(m, a, b)
	multiplyAVX2(&j)
}

func clamp(m Matrix, low, high float32) {
	if !hasAVX2 {
		plainClamp(m, low, high)
		return
	}
	j := jobOf(m, m, m)
	j.low, j.high = low, high
	if hasAVX512 && m.Cols == WideLanes {
		clampAVX512(&j)
	} else {
		clampAVX2(&j)
	}
}

func zeroAtBounds(m, clamped Matrix, low, high float32) {
	if !hasAVX2 {
		plainZeroAtBounds(m, clamped, low, high)
		return
	}
	j := jobOf(m, clamped, clamped)
	j.low, j.high = low, high
	zeroAtBoundsAVX2(&j)
}

func scan(m, keep, add Matrix, direction Direction) {
	if !hasAVX2 || m.Cols%heldLanes != 0 {
		plainScan(m, keep, add, direction)
		return
	}
	first, step := firstRow(m, direction), int(direction)*bytes
	j := job{outStep: step * m.Stride, aStep: step * keep.Stride, bStep: step * add.Stride, rows: m.Rows}
	for c := 0; c < m.Cols; c += heldLanes {
		j.out, j.a, j.b = &m.Data[first*m.Stride+c], &keep.Data[first*keep.Stride+c], &add.Data[first*add.Stride+c]
		if hasAVX512 {
			scanAVX512(&j)
		} else {
			scanAVX2(&j)
		}
	}
}

// The tiles add to four rows of out the product of four rows of a, and of j.rows rows of b.

//go:noescape
func tileAVX512(j *job)

//go:noescape
func tileAVX2(j *job)

//go:noescape
func addScaledAVX2(j *job)

//go:noescape
func multiplyAVX2(j *job)

//go:noescape
func clampAVX2(j *job)

//go:noescape
func zeroAtBoundsAVX2(j *job)

//go:noescape
func scanAVX2(j *job)

//go:noescape
func scanAVX512(j *job)

//go:noescape
func clampAVX512(j *job)

//go:noescape
func addRowsAVX2(j *job)

//go:noescape
func addRowsAVX512(j *job)
