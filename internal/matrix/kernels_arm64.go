package matrix

// Every arm64 processor has NEON. The kernels read a Matrix's fields by the names that go_asm.h gives them.

func product(m Matrix, x factor, w Matrix) {
	r := 0
	for ; r+tileRows <= m.Rows; r += tileRows {
		tilesNEON(&m.Data[r*m.Stride], &x.data[r*x.rowStep], m.Stride, x.rowStep, x.innerStep, &w)
	}
	for ; r < m.Rows; r++ {
		tilesNEON(&m.Data[r*m.Stride], &x.data[r*x.rowStep], 0, 0, x.innerStep, &w) // the tile's rows are all this one
	}
}

func addScaled(m Matrix, scale float32, x Matrix)       { addScaledNEON(&m, &x, scale) }
func multiply(m, a, b Matrix)                           { multiplyNEON(&m, &a, &b) }
func clamp(m Matrix, low, high float32)                 { clampNEON(&m, low, high) }
func zeroAtBounds(m, clamped Matrix, low, high float32) { zeroAtBoundsNEON(&m, &clamped, low, high) }

func scan(m, keep, add Matrix, direction Direction) {
	scanNEON(&m, &keep, &add, firstRow(m, direction), int(direction))
}

// tilesNEON adds to four rows of out the product of four rows of x, and w. Steps are in numbers.
//
//go:noescape
func tilesNEON(out, x *float32, outStep, rowStep, innerStep int, w *Matrix)

//go:noescape
func addScaledNEON(m, x *Matrix, scale float32)

//go:noescape
func multiplyNEON(m, a, b *Matrix)

//go:noescape
func clampNEON(m *Matrix, low, high float32)

//go:noescape
func zeroAtBoundsNEON(m, clamped *Matrix, low, high float32)

//go:noescape
func scanNEON(m, keep, add *Matrix, first, direction int)
