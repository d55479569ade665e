package matrix

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

// randomView is a matrix inside a wider one, so that a kernel that strays is caught.
func randomView(random *rand.Rand, rows, cols int) Matrix {
	whole := New(rows, cols+7)
	for i := range whole.Data {
		whole.Data[i] = float32(random.NormFloat64())
	}
	return whole.Columns(3, cols)
}

func clone(m Matrix) Matrix {
	m.Data = slices.Clone(m.Data)
	return m
}

func TestProductsAgreeWithTheDefinition(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 40 {
		rows, inner, cols := 1+random.IntN(11), 1+random.IntN(150), Lanes*(1+random.IntN(9))
		start, x, w := randomView(random, rows, cols), randomView(random, rows, inner), randomView(random, inner, cols)
		direct, transposed := clone(start), clone(start)
		direct.AddProduct(x, w)
		transposed.AddTransposedProduct(x.Transposed(), w)
		for r := range rows {
			for c := range cols {
				want := float64(start.Row(r)[c])
				for k := range inner {
					want += float64(x.Row(r)[k]) * float64(w.Row(k)[c])
				}
				if got := direct.Row(r)[c]; math.Abs(float64(got)-want) > 1e-4 || got != transposed.Row(r)[c] {
					t.Fatalf("%dx%dx%d at %d,%d: got %g and %g, want %g", rows, inner, cols, r, c, got, transposed.Row(r)[c], want)
				}
			}
		}
	}
}

func TestScanStartsFromEitherEnd(t *testing.T) {
	keep, add, out := New(3, Lanes), New(3, Lanes), New(3, Lanes)
	for r := range 3 {
		keep.Row(r)[0], add.Row(r)[0] = 0.5, float32(r+1)
	}
	for direction, want := range map[Direction][3]float32{Down: {1, 2.5, 4.25}, Up: {2.75, 3.5, 3}} {
		out.Scan(keep, add, direction)
		if got := [3]float32{out.Row(0)[0], out.Row(1)[0], out.Row(2)[0]}; got != want {
			t.Errorf("direction %d: got %v, want %v", direction, got, want)
		}
	}
}

func checkKernelsAgainstPlain(t *testing.T) {
	t.Helper()
	random := rand.New(rand.NewPCG(3, 4))
	for range 30 {
		rows, cols := 1+random.IntN(9), Lanes*(1+random.IntN(9))
		start, a, b, w := randomView(random, rows, cols), randomView(random, rows, cols), randomView(random, rows, cols), randomView(random, cols, cols)
		for name, pair := range map[string][2]func(Matrix){
			"product":  {func(m Matrix) { m.AddProduct(a, w) }, func(m Matrix) { plainProduct(m, factor{a.Data, a.Stride, 1}, w) }},
			"rows":     {func(m Matrix) { AddRows(m.Row(0), 0.3, a) }, func(m Matrix) { plainAddScaled(Matrix{m.Data, rows, cols, 0}, 0.3, a) }},
			"multiply": {func(m Matrix) { m.Multiply(a, b) }, func(m Matrix) { plainMultiply(m, a, b) }},
			"clamp":    {func(m Matrix) { m.Clamp(0, 1) }, func(m Matrix) { plainClamp(m, 0, 1) }},
			"bounds":   {func(m Matrix) { m.ZeroAtBounds(a, 0, 1) }, func(m Matrix) { plainZeroAtBounds(m, a, 0, 1) }},
			"down":     {func(m Matrix) { m.Scan(a, b, Down) }, func(m Matrix) { plainScan(m, a, b, Down) }},
			"up":       {func(m Matrix) { m.Scan(a, m, Up) }, func(m Matrix) { plainScan(m, a, m, Up) }},
		} {
			fast, plain := clone(start), clone(start)
			pair[0](fast)
			pair[1](plain)
			if !slices.Equal(fast.Data, plain.Data) {
				t.Fatalf("%s differs from its plain routine on %dx%d", name, rows, cols)
			}
		}
	}
}

func TestKernelsGiveThePlainRoutinesBits(t *testing.T) { checkKernelsAgainstPlain(t) }

func BenchmarkProduct(b *testing.B) {
	out, x, w := New(64, 128), New(64, 64), New(64, 128)
	for b.Loop() {
		out.AddProduct(x, w)
	}
	b.ReportMetric(float64(b.N*64*64*128)/float64(b.Elapsed().Nanoseconds()), "MAC/ns")
}
