package matrix

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestScanItemsGivesScansBits(t *testing.T) {
	const half = WideLanes / 2
	random := rand.New(rand.NewPCG(11, 12))
	for _, rows := range []int{1, 2, 9, 40} {
		all, items := New(rows, len(Item{})), make([]*Item, rows)
		for i := range all.Data {
			all.Data[i] = random.Float32()
		}
		want := New(rows, 2*WideLanes)
		for r := range items {
			items[r] = (*Item)(all.Row(r))
			copy(want.Row(r)[WideLanes:], items[r][2*WideLanes:])
		}
		want.Columns(0, half).Scan(all.Columns(0, half), all.Columns(WideLanes, half), Down)
		want.Columns(half, half).Scan(all.Columns(half, half), all.Columns(WideLanes+half, half), Up)
		for _, routine := range []func(Matrix, Matrix, []*Item){ScanItems, plainScanItems} {
			got := New(rows, 2*WideLanes)
			if routine(got.Columns(0, WideLanes), got.Columns(WideLanes, WideLanes), items); !slices.Equal(got.Data, want.Data) {
				t.Errorf("%d rows differ", rows)
			}
		}
	}
}
