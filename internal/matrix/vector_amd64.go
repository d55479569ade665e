package matrix

import "unsafe"

func dot(a, b []float32) float32 {
	if hasAVX2 {
		return dotAVX2(a, b)
	}
	return plainDot(a, b)
}

func addVector(sum []float32, by float32, x []float32) {
	if hasAVX2 {
		addVectorAVX2(sum, by, x)
	} else {
		plainAdd(sum, by, x)
	}
}

func scaleVector(out []float32, by float32, x []float32) {
	if hasAVX2 {
		scaleVectorAVX2(out, by, x)
	} else {
		plainScale(out, by, x)
	}
}

func atLeast(x *[WideLanes]float32, least float32) uint64 {
	if hasAVX2 {
		return atLeastAVX2(x, least)
	}
	return plainAtLeast(x, least)
}

func toBytes(out []int8, x []float32) {
	if hasAVX2 {
		toBytesAVX2(out, x)
	} else {
		plainToBytes(out, x)
	}
}

func fromBytes(out []float32, x []byte) {
	if hasAVX2 {
		fromBytesAVX2(out, x)
	} else {
		plainFromBytes(out, x)
	}
}

//go:noescape
func dotAVX2(a, b []float32) float32

//go:noescape
func addVectorAVX2(sum []float32, by float32, x []float32)

//go:noescape
func scaleVectorAVX2(out []float32, by float32, x []float32)

//go:noescape
func atLeastAVX2(x *[WideLanes]float32, least float32) uint64

//go:noescape
func toBytesAVX2(out []int8, x []float32)

//go:noescape
func fromBytesAVX2(out []float32, x []byte)

//go:noescape
func prefetch(from unsafe.Pointer, size uintptr)
