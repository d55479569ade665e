// Package matrix has the few operations on float32 matrices that the built-in
// models are made of.
//
// Each has a plain routine, and assembly for amd64 and arm64 that does the same
// operations in the same order, so results have the same bits on every
// machine. The arm64 kernels were tested under emulation, and not timed:
//
//	GOARCH=arm64 go test -exec qemu-aarch64 ./internal/matrix
//
// Assembly, unlike the simd experiment, also serves a program that
// imports chorus and is built with plain `go build`. gonum's float32 product
// has no such kernel, and GoMLX compiles a graph before its first result.
package matrix

// Lanes divides the number of columns of every matrix that is written to.
const Lanes = 16

// A Matrix is a view of rows that lie Stride numbers apart.
type Matrix struct {
	Data               []float32
	Rows, Cols, Stride int
}

// New returns a matrix of zeros.
func New(rows, cols int) Matrix { return Of(make([]float32, rows*cols), cols) }

// Of views data as rows of cols numbers.
func Of(data []float32, cols int) Matrix { return Matrix{data, len(data) / cols, cols, cols} }

// Resize gives m a shape, in its own memory if that is enough. What it holds is then undefined.
func (m *Matrix) Resize(rows, cols int) {
	if cap(m.Data) < rows*cols {
		m.Data = make([]float32, rows*cols, rows*cols*5/4)
	}
	*m = Of(m.Data[:rows*cols], cols)
}

// Reset is Resize to a matrix of zeros.
func (m *Matrix) Reset(rows, cols int) {
	m.Resize(rows, cols)
	clear(m.Data)
}

// Row returns one row.
func (m Matrix) Row(row int) []float32 { return m.Data[row*m.Stride:][:m.Cols] }

// Slice views the rows from one up to another.
func (m Matrix) Slice(from, to int) Matrix {
	if from == to {
		return Matrix{Cols: m.Cols, Stride: m.Stride}
	}
	return Matrix{m.Data[from*m.Stride : (to-1)*m.Stride+m.Cols], to - from, m.Cols, m.Stride}
}

// Columns views count columns, from first on.
func (m Matrix) Columns(first, count int) Matrix {
	return Matrix{m.Data[first:], m.Rows, count, m.Stride}
}

// Fill sets every row to row.
func (m Matrix) Fill(row []float32) {
	for r := range m.Rows {
		copy(m.Row(r), row)
	}
}

// Transposed returns a copy of m with rows and columns exchanged.
func (m Matrix) Transposed() Matrix {
	t := New(m.Cols, m.Rows)
	for r := range m.Rows {
		for c, x := range m.Row(r) {
			t.Data[c*t.Stride+r] = x
		}
	}
	return t
}

// fits panics unless m has the given shape, in whole vectors, and memory for it. The assembly relies on that.
func (m Matrix) fits(rows, cols int) {
	if m.Rows != rows || m.Cols != cols || cols%Lanes != 0 || rows > 0 && len(m.Data) < (rows-1)*m.Stride+cols {
		panic("matrix: shapes do not agree")
	}
}
