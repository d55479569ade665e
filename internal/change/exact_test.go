package change

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/chorus/chorus/internal/trend"
)

func contrastOf(high, highOf, low, lowOf int) contrast {
	return contrast{trend.Share{Documents: high, Of: highOf}, trend.Share{Documents: low, Of: lowOf}}
}

func pOf(contrasts ...contrast) float64 {
	var e excess
	for _, c := range contrasts {
		e.add(c)
	}
	return math.Exp(e.logP())
}

func TestOneContrastIsFishersTest(t *testing.T) {
	// The lady tasting tea names three cups of four, and then all.
	for cups, want := range map[int]float64{3: 17.0 / 70, 4: 1.0 / 70} {
		if got := pOf(contrastOf(cups, 4, 4-cups, 4)); math.Abs(got-want) > 1e-12 {
			t.Errorf("%d cups: %g, want %g", cups, got, want)
		}
	}
}

func TestPIsTheShareOfShufflesWithinStrata(t *testing.T) {
	const shuffles = 20000
	random := rand.New(rand.NewPCG(1, 2))
	for _, strata := range [][]contrast{
		{contrastOf(4, 10, 5, 40), contrastOf(2, 6, 1, 9), contrastOf(0, 5, 3, 30)},
		{contrastOf(330, 700, 600, 1400)},
		{contrastOf(330, 700, 600, 1400), contrastOf(300, 600, 490, 1000)},
	} {
		reached := 0
		for range shuffles {
			surplus := 0
			for _, c := range strata {
				making, left := c.high.Documents+c.low.Documents, c.high.Of+c.low.Of
				for range c.high.Of {
					drawn := one(random.IntN(left) < making)
					surplus, making, left = surplus+drawn, making-drawn, left-1
				}
				surplus -= c.high.Documents
			}
			reached += one(surplus >= 0)
		}
		if got, want := pOf(strata...), float64(reached)/shuffles; math.Abs(got-want) > 0.005 {
			t.Errorf("%v: %g, and by shuffling %g", strata, got, want)
		}
	}
}
