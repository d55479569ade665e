package matrix

import (
	"math/rand/v2"
	"slices"
	"testing"
)

// Random numbers never fall halfway between two integers, or on a bound.
func TestKernelsAgreeOnTiesAndBounds(t *testing.T) {
	random := rand.New(rand.NewPCG(9, 10))
	const rows = 6
	x, q := New(rows, mostInner), Quantize(randomView(random, mostInner, WideLanes))
	for i := range x.Data {
		x.Data[i] = float32(i%(4*inputLimit+1))/2 - inputLimit
	}
	bias := Matrix{randomView(random, 1, WideLanes).Data, rows, WideLanes, 0}
	fast, plain := New(rows, WideLanes), New(rows, WideLanes)
	fast.SetProduct(bias, x, q)
	plainQuantizedProduct(plain, bias, x, q)
	if !slices.Equal(fast.Data, plain.Data) {
		t.Fatal("ties are rounded unlike the plain routine's")
	}
	fast.ZeroAtBounds(x.Columns(0, WideLanes), -60, -40)
	plainZeroAtBounds(plain, x.Columns(0, WideLanes), -60, -40)
	if !slices.Equal(fast.Data, plain.Data) {
		t.Fatal("numbers on a bound are cleared unlike the plain routine's")
	}
}
