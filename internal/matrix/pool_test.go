package matrix

import (
	"math/rand/v2"
	"testing"
)

func TestPoolWindows(t *testing.T) {
	var a, b, c, d Taps
	a[0][0], b[1][0], c[2][0] = 1, 2, 3
	b[0][0], c[1][0], d[2][0] = 4, 5, -6
	a[0][1], b[1][1], c[2][1] = 100, 100, 100
	b[1][2], c[1][2] = -1, -1
	var got [Filters]float32
	if PoolWindows(&got, []*Taps{&a, &b, &c, &d}); got != [Filters]float32{6, 127} {
		t.Errorf("got %v, want 6, 127 and zeros", got[:4])
	}
	if PoolWindows(&got, []*Taps{&a, &b}); got != [Filters]float32{} {
		t.Errorf("two items gave %v", got[:4])
	}
}

func TestPoolingGivesThePlainRoutinesBits(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	var items []*Taps
	var vectors []*Vector
	for count := 1; count < 12; count++ {
		item, vector := new(Taps), &Vector{Scale: float32(random.NormFloat64())}
		for i := range len(item) * Filters {
			item[i/Filters][i%Filters], vector.Bytes[i%VectorSize] = int8(random.IntN(256)), byte(random.IntN(256))
		}
		items, vectors = append(items, item), append(vectors, vector)
		var fast, plain [Filters]float32
		PoolWindows(&fast, items)
		plainPoolWindows(&plain, items)
		var fastSum, plainSum [VectorSize]float32
		SumVectors(&fastSum, vectors)
		plainSumVectors(&plainSum, vectors)
		if fast != plain || fastSum != plainSum {
			t.Fatalf("%d items differ from the plain routines", count)
		}
	}
}
