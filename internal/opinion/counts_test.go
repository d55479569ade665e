package opinion

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestTallyCountsDocumentsNotAnnotations(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	documents := make([][]Annotation, 300)
	var halves [2]Tally
	var one, all Tally
	for i := range documents {
		for range random.IntN(6) {
			documents[i] = append(documents[i], Annotation{Entry: ID(1 + random.IntN(5)), Polarity: Negative + Polarity(random.IntN(4))})
		}
		one.SetDocument(Neutral, new(0.1), documents[i])
		halves[i%2].Add(&one)
	}
	all.Add(&halves[1])
	all.Add(&halves[0])
	for id := range ID(7) {
		those := func(wanted ...Polarity) (count int) {
			for _, annotations := range documents {
				if slices.ContainsFunc(annotations, func(a Annotation) bool { return a.Entry == id && slices.Contains(wanted, a.Polarity) }) {
					count++
				}
			}
			return count
		}
		speak := those(Negative, Neutral, Positive, Unknown)
		if got, want := all.Of(id), (Counts{speak, those(Positive), those(Neutral), those(Negative), Ratings{int64(speak), int64(speak) * 1000}}); got != want {
			t.Errorf("entry %d: got %+v, want %+v", id, got, want)
		}
	}
}

func TestPercent(t *testing.T) {
	for share, want := range map[[2]int]string{{0, 0}: "0%", {0, 9}: "0%", {1, 201}: "<1%", {1, 200}: "1%", {1, 8}: "13%", {200, 201}: ">99%", {9, 9}: "100%"} {
		if got := Percent(share[0], share[1]); got != want {
			t.Errorf("%v: got %s, want %s", share, got, want)
		}
	}
}
