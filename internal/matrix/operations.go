package matrix

// A factor is the left side of a product: its number (r, k) is data[r·rowStep + k·innerStep].
type factor struct {
	data               []float32
	rowStep, innerStep int
}

// AddProduct adds x·w to m.
func (m Matrix) AddProduct(x, w Matrix) { m.addProduct(factor{x.Data, x.Stride, 1}, x.Rows, x.Cols, w) }

// AddTransposedProduct adds xᵀ·w to m.
func (m Matrix) AddTransposedProduct(x, w Matrix) {
	// So many rows of both at a time stay in the processor's cache.
	const block = 64
	for from := 0; from < x.Rows; from += block {
		to := min(from+block, x.Rows)
		m.addProduct(factor{x.Slice(from, to).Data, 1, x.Stride}, x.Cols, to-from, w.Slice(from, to))
	}
}

func (m Matrix) addProduct(x factor, rows, inner int, w Matrix) {
	m.fits(rows, w.Cols)
	w.fits(inner, w.Cols)
	if rows > 0 && inner > 0 {
		_ = x.data[(rows-1)*x.rowStep+(inner-1)*x.innerStep]
		product(m, x, w)
	}
}

// AddRows adds scale times each row of x to sum.
func AddRows(sum []float32, scale float32, x Matrix) {
	x.fits(x.Rows, len(sum))
	if x.Rows > 0 {
		addScaled(Matrix{sum, x.Rows, len(sum), 0}, scale, x)
	}
}

// AddToRows adds scale times row to each row of m.
func (m Matrix) AddToRows(scale float32, row []float32) {
	m.fits(m.Rows, len(row))
	if m.Rows > 0 {
		addScaled(m, scale, Matrix{row, m.Rows, len(row), 0})
	}
}

// Multiply sets m to the products of a's and b's numbers.
func (m Matrix) Multiply(a, b Matrix) {
	if m.agrees(a, b) {
		multiply(m, a, b)
	}
}

// Clamp brings m's numbers within bounds.
func (m Matrix) Clamp(low, high float32) {
	if m.agrees(m, m) {
		clamp(m, low, high)
	}
}

// ZeroAtBounds clears m's numbers where clamped's are not strictly within
// bounds, which takes a slope back through Clamp.
func (m Matrix) ZeroAtBounds(clamped Matrix, low, high float32) {
	if m.agrees(clamped, clamped) {
		zeroAtBounds(m, clamped, low, high)
	}
}

// A Direction is the order in which Scan takes the rows.
type Direction int

// The directions.
const (
	Down Direction = 1
	Up   Direction = -1
)

// Scan sets each row of m to keep ⊙ (the row before) + add, starting from zeros. add may be m.
func (m Matrix) Scan(keep, add Matrix, direction Direction) {
	if m.agrees(keep, add) {
		scan(m, keep, add, direction)
	}
}

// agrees checks that three matrices have one shape, and reports whether they have rows.
func (m Matrix) agrees(a, b Matrix) bool {
	m.fits(m.Rows, m.Cols)
	a.fits(m.Rows, m.Cols)
	b.fits(m.Rows, m.Cols)
	return m.Rows > 0
}
