package record

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestSortByHashAgreesWithASort(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for size := range 200 {
		records := make([]Record, size)
		for index := range records {
			records[index] = Record{Document: &Document{Extra: noExtra, position: index}, key: random.Uint64() << (size % 64)}
		}
		random.Shuffle(size, func(i, j int) { records[i], records[j] = records[j], records[i] })
		want := slices.SortedFunc(slices.Values(records), ByContent)
		if sortByHash(records, func(r Record) uint64 { return r.key }, ByContent); !slices.Equal(records, want) {
			t.Fatalf("%d records are out of order", size)
		}
	}
}
