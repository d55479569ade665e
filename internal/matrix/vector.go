package matrix

import (
	"math"
	"unsafe"
)

// hasLanes panics unless two vectors have one length, in whole lanes, and reports whether it is more than 0.
func hasLanes(a, b int) bool {
	if a != b || a%Lanes != 0 {
		panic("matrix: lengths do not agree")
	}
	return a > 0
}

// Dot returns the inner product of two vectors.
func Dot(a, b []float32) float32 {
	if !hasLanes(len(a), len(b)) {
		return 0
	}
	return dot(a, b)
}

// AddScaled adds scale times x to sum.
func AddScaled(sum []float32, scale float32, x []float32) {
	if hasLanes(len(sum), len(x)) {
		addVector(sum, scale, x)
	}
}

// Scale sets out, which may be x, to scale times x.
func Scale(out []float32, scale float32, x []float32) {
	if hasLanes(len(out), len(x)) {
		scaleVector(out, scale, x)
	}
}

// AtLeast returns a bit for each number, from the lowest bit on, that is set if it is at least some value.
func AtLeast(x *[WideLanes]float32, least float32) uint64 { return atLeast(x, least) }

// ToBytes rounds numbers to the nearest integers from -127 to 127.
func ToBytes(out []int8, x []float32) {
	if hasLanes(len(out), len(x)) {
		toBytes(out, x)
	}
}

// FromBytes sets out to the signed integers that some bytes hold.
func FromBytes[T byte | int8](out []float32, x []T) {
	if hasLanes(len(out), len(x)) {
		fromBytes(out, unsafe.Slice((*byte)(unsafe.Pointer(&x[0])), len(x)))
	}
}

func plainDot(a, b []float32) float32 {
	var sums [Lanes]float32
	for i := range a {
		sums[i%Lanes] += float32(a[i] * b[i])
	}
	for half := Lanes / 2; half > 0; half /= 2 {
		for i := range half {
			sums[i] += sums[half+i]
		}
	}
	return sums[0]
}

func plainScale(out []float32, scale float32, x []float32) {
	for i, value := range x {
		out[i] = scale * value
	}
}

func plainAtLeast(x *[WideLanes]float32, least float32) (set uint64) {
	for i, value := range x {
		if value >= least {
			set |= 1 << i
		}
	}
	return set
}

func plainToBytes(out []int8, x []float32) {
	for i, value := range x {
		out[i] = int8(round(min(max(value, -math.MaxInt8), math.MaxInt8)))
	}
}

func plainFromBytes(out []float32, x []byte) {
	for i, b := range x {
		out[i] = float32(int8(b))
	}
}
