package opinion

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestOverlapsCountADocumentOnce(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	some := func() (ids []ID) {
		for _, i := range random.Perm(10)[:random.IntN(5)] {
			ids = append(ids, NewID(Point, fmt.Sprint(i)))
		}
		return ids
	}
	var documents [][]ID
	var halves [2]Overlaps
	for i := range 500 {
		documents = append(documents, some())
		halves[i%2].Count(documents[i], 1)
	}
	kept := slices.Concat(some(), some(), some())
	var all Overlaps
	for i := range halves {
		halves[i].Keep(kept)
		all.Add(&halves[i])
	}
	for range 50 {
		asked, want := some(), 0
		for _, ids := range documents {
			if slices.ContainsFunc(ids, func(id ID) bool { return slices.Contains(asked, id) && slices.Contains(kept, id) }) {
				want++
			}
		}
		if got := all.OnAny(asked); got != want {
			t.Fatalf("%d documents, want %d", got, want)
		}
	}
}
