//go:build !amd64 && !arm64

package matrix

func product(m Matrix, x factor, w Matrix)              { plainProduct(m, x, w) }
func addScaled(m Matrix, scale float32, x Matrix)       { plainAddScaled(m, scale, x) }
func multiply(m, a, b Matrix)                           { plainMultiply(m, a, b) }
func clamp(m Matrix, low, high float32)                 { plainClamp(m, low, high) }
func zeroAtBounds(m, clamped Matrix, low, high float32) { plainZeroAtBounds(m, clamped, low, high) }
func scan(m, keep, add Matrix, direction Direction)     { plainScan(m, keep, add, direction) }
func dot(sums *[8]float32, a, b []float32)              { plainDot(sums, a, b) }
func quantizedProduct(m, base, x Matrix, q *Quantized)  { plainQuantizedProduct(m, base, x, q) }
func poolWindows(out *[Filters]float32, items []*Taps)  { plainPoolWindows(out, items) }

func sumVectors(sum *[VectorSize]float32, vectors []*[VectorSize]float32) {
	plainSumVectors(sum, vectors)
}
