package matrix

import "unsafe"

//go:noescape
func prefetch(from unsafe.Pointer, size uintptr)

//go:noescape
func dot(a, b []float32) float32

//go:noescape
func addVector(sum []float32, by float32, x []float32)

//go:noescape
func scaleVector(out []float32, by float32, x []float32)

//go:noescape
func atLeast(x *[WideLanes]float32, least float32) uint64

//go:noescape
func toBytes(out []int8, x []float32)

//go:noescape
func fromBytes(out []float32, x []byte)
