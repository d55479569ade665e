package matrix

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func checkQuantizedProduct(t *testing.T) {
	t.Helper()
	random := rand.New(rand.NewPCG(5, 6))
	for range 30 {
		rows, inner, cols := 1+random.IntN(70), Lanes*(1+random.IntN(12)), WideLanes*(1+random.IntN(3))
		exact, x, w := randomView(random, rows, cols), randomView(random, rows, inner), randomView(random, inner, cols)
		clear(x.Row(random.IntN(rows)))
		fast, plain := clone(exact), clone(exact)
		fast.SetProduct(fast, x, Quantize(w))
		plainQuantizedProduct(plain, plain, x, Quantize(w))
		if !slices.Equal(fast.Data, plain.Data) {
			t.Fatalf("the product differs from its plain routine on %dx%dx%d", rows, inner, cols)
		}
		exact.AddProduct(x, w)
		for i, want := range exact.Data {
			if math.Abs(float64(fast.Data[i]-want)) > 0.08*math.Sqrt(float64(inner)) {
				t.Fatalf("%dx%dx%d: got %g, want about %g", rows, inner, cols, fast.Data[i], want)
			}
		}
	}
}

func TestQuantizedProductIsNearTheExactOne(t *testing.T) { checkQuantizedProduct(t) }

func BenchmarkQuantizedProduct(b *testing.B) {
	out, x, w := New(64, 128), New(64, 64), Quantize(New(64, 128))
	for b.Loop() {
		out.SetProduct(out, x, w)
	}
	b.ReportMetric(float64(b.N*64*64*128)/float64(b.Elapsed().Nanoseconds()), "MAC/ns")
}
