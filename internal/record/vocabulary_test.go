package record

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"
)

func TestAGroupOfTooManyWordsComesInBatchesWhereverItIsHeld(t *testing.T) {
	const mostWords, documents, wordsEach = 2000, 300, 20
	r := rand.New(rand.NewPCG(1, 2))
	for name, word := range map[string]func() string{
		"Chinese": func() string { return string(rune(0x4e00 + r.IntN(20000))) },
		"Latin":   func() string { return " " + strconv.FormatUint(r.Uint64()>>30, 36) },
		"few":     func() string { return " " + strconv.Itoa(r.IntN(mostWords/2)) },
	} {
		texts := make([]string, documents)
		for i := range texts {
			var text strings.Builder
			for range wordsEach {
				text.WriteString(word())
			}
			texts[i] = text.String()
		}
		var sizes [2][]int
		for run, held := range []int{1 << 30, 1 << 10} {
			budget := Budget{Held: held, Sorted: 1 << 20, Ranked: 1 << 30, Vocabulary: mostWords}
			in := NewInput(budget, 1)
			defer in.Close()
			slices.Reverse(texts)
			for _, text := range texts {
				if err := in.Add(t.Context(), Document{Text: text, Extra: noExtra}); err != nil {
					t.Fatal(err)
				}
			}
			if _, err := in.Finish(t.Context()); err != nil {
				t.Fatal(err)
			}
			for job := range in.Jobs(t.Context()) {
				if job.Large != nil {
					for batch, err := range job.Large.Batches(t.Context(), budget) {
						if err != nil {
							t.Fatal(err)
						}
						sizes[run] = append(sizes[run], len(batch))
					}
				}
			}
		}
		all := 0
		for _, size := range sizes[0] {
			all += size
		}
		const fitting = mostWords / wordsEach
		if name == "few" && all > 0 || name != "few" && (all != documents || sizes[0][0] < fitting || sizes[0][0] > fitting*11/10) || !slices.Equal(sizes[0], sizes[1]) {
			t.Errorf("%s: batches of %v in memory, and %v from disk", name, sizes[0], sizes[1])
		}
	}
}
