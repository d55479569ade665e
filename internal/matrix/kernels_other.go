//go:build !amd64 && !arm64

package matrix

import "unsafe"

func product(m Matrix, x factor, w Matrix)              { plainProduct(m, x, w) }
func addScaled(m Matrix, scale float32, x Matrix)       { plainAddScaled(m, scale, x) }
func multiply(m, a, b Matrix)                           { plainMultiply(m, a, b) }
func clamp(m Matrix, low, high float32)                 { plainClamp(m, low, high) }
func zeroAtBounds(m, clamped Matrix, low, high float32) { plainZeroAtBounds(m, clamped, low, high) }
func scan(m, keep, add Matrix, direction Direction)     { plainScan(m, keep, add, direction) }
func quantizedProduct(m, base, x Matrix, q *Quantized)  { plainQuantizedProduct(m, base, x, q) }
func poolWindows(out *[Filters]float32, items []*Taps)  { plainPoolWindows(out, items) }

func sumVectors(sum *[VectorSize]float32, vectors []*Vector) { plainSumVectors(sum, vectors) }
func dot(a, b []float32) float32                             { return plainDot(a, b) }
func addVector(sum []float32, by float32, x []float32)       { plainAdd(sum, by, x) }
func scaleVector(out []float32, by float32, x []float32)     { plainScale(out, by, x) }
func atLeast(x *[WideLanes]float32, least float32) uint64    { return plainAtLeast(x, least) }
func toBytes(out []int8, x []float32)                        { plainToBytes(out, x) }
func fromBytes(out []float32, x []byte)                      { plainFromBytes(out, x) }
func scanItems(scanned, own Matrix, items []*Item)           { plainScanItems(scanned, own, items) }

func prefetch(unsafe.Pointer, uintptr) {}
