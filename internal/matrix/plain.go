package matrix

// A conversion to float32 forbids the compiler to fuse a product with a sum, which would round differently.

func plainProduct(m Matrix, x factor, w Matrix) {
	for r := range m.Rows {
		out := m.Row(r)
		for k := range w.Rows {
			if scale := x.data[r*x.rowStep+k*x.innerStep]; scale != 0 {
				plainAdd(out, scale, w.Row(k))
			}
		}
	}
}

func plainAdd(sum []float32, scale float32, x []float32) {
	for ; len(sum) >= 4 && len(x) >= 4; sum, x = sum[4:], x[4:] {
		sum[0] += float32(scale * x[0])
		sum[1] += float32(scale * x[1])
		sum[2] += float32(scale * x[2])
		sum[3] += float32(scale * x[3])
	}
}

func plainAddScaled(m Matrix, scale float32, x Matrix) {
	for r := range m.Rows {
		plainAdd(m.Row(r), scale, x.Row(r))
	}
}

func plainMultiply(m, a, b Matrix) {
	for r := range m.Rows {
		out, left, right := m.Row(r), a.Row(r), b.Row(r)
		for c := range out {
			out[c] = left[c] * right[c]
		}
	}
}

func plainClamp(m Matrix, low, high float32) {
	for r := range m.Rows {
		row := m.Row(r)
		for c, x := range row {
			row[c] = min(max(x, low), high)
		}
	}
}

func plainZeroAtBounds(m, clamped Matrix, low, high float32) {
	for r := range m.Rows {
		row := m.Row(r)
		for c, x := range clamped.Row(r) {
			if x <= low || x >= high {
				row[c] = 0
			}
		}
	}
}

func plainScan(m, keep, add Matrix, direction Direction) {
	r, before := firstRow(m, direction), make([]float32, m.Cols)
	for range m.Rows {
		out, kept, added := m.Row(r), keep.Row(r), add.Row(r)
		for c := range out {
			out[c] = float32(kept[c]*before[c]) + added[c]
		}
		r, before = r+int(direction), out
	}
}

func firstRow(m Matrix, direction Direction) int {
	if direction == Up {
		return m.Rows - 1
	}
	return 0
}
