package matrix

import (
	"math/rand/v2"
	"testing"
)

func TestVectors(t *testing.T) {
	x := [WideLanes]float32{0.5, 1.5, -2.4, 300, -300, WideLanes - 1: 2}
	if got := AtLeast(&x, 1.5); got != 1<<1|1<<3|1<<63 {
		t.Errorf("AtLeast gave %b", got)
	}
	var rounded [WideLanes]int8
	if ToBytes(rounded[:], x[:]); rounded != [WideLanes]int8{0, 2, -2, 127, -127, WideLanes - 1: 2} {
		t.Errorf("ToBytes gave %v", rounded)
	}
	FromBytes(x[:], (&[WideLanes]byte{3, 0xfc})[:])
	if Scale(x[:], 2, x[:]); x != [WideLanes]float32{6, -8} || Dot(x[:], x[:]) != 100 {
		t.Errorf("twice (3, -4) is %v", x)
	}
}

func TestVectorsGiveThePlainRoutinesBits(t *testing.T) {
	random := rand.New(rand.NewPCG(9, 10))
	for range 20 {
		var a, b [WideLanes]float32
		var raw [WideLanes]byte
		for i := range a {
			a[i], b[i], raw[i] = float32(100*random.NormFloat64()), float32(random.NormFloat64()), byte(random.Uint32())
		}
		var fast, plain [3][WideLanes]float32
		var fastBytes, plainBytes [WideLanes]int8
		fast[0], plain[0] = a, a
		AddScaled(fast[0][:], 0.3, b[:])
		plainAdd(plain[0][:], 0.3, b[:])
		Scale(fast[1][:], 0.3, b[:])
		plainScale(plain[1][:], 0.3, b[:])
		FromBytes(fast[2][:], raw[:])
		plainFromBytes(plain[2][:], raw[:])
		ToBytes(fastBytes[:], a[:])
		plainToBytes(plainBytes[:], a[:])
		if fast != plain || fastBytes != plainBytes || Dot(a[:], b[:]) != plainDot(a[:], b[:]) || AtLeast(&a, a[7]) != plainAtLeast(&a, a[7]) {
			t.Fatalf("%v and %v differ from the plain routines", a, b)
		}
	}
}
