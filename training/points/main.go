// Command points trains the classifier of internal/point. README.md describes its data.
//
//	go run ./training/points DATA internal/point/weights.bin
package main

import (
	"cmp"
	"log"
	"maps"
	"math/rand/v2"
	"os"
	"slices"

	"github.com/chorus/chorus/internal/atomicfile"
)

const epochs = 7

func main() {
	if len(os.Args) != 3 {
		log.Fatal("usage: points DATA WEIGHTS")
	}
	if err := run(os.Args[1], os.Args[2]); err != nil {
		log.Fatal(err)
	}
}

func run(data, out string) error {
	examples, err := readExamples(data)
	if err != nil {
		return err
	}
	var labelled, heldOut []*example
	for _, e := range examples {
		if e.heldOut {
			heldOut = append(heldOut, e)
		} else {
			labelled = append(labelled, e)
		}
	}
	log.Printf("%d examples, and %d held out", len(labelled), len(heldOut))
	labelled = withRepeats(labelled)
	l := newLearner(labelled)
	l.train(epochs, func() []*example { return withSetting(labelled, l.random) })
	log.Print(l.measure(heldOut))
	return atomicfile.WriteBytes(out, l.export(labelled).Encode())
}

// withRepeats gives more weight to short sentences that make no point, which discovery must not take
// for new ones, and to made-up ones of grave harm, which real reviews seldom have.
func withRepeats(examples []*example) []*example {
	const longest = 9
	for _, e := range examples {
		verdict := e.targets == nil && !e.noPraise && len(e.clauses) == 1 && len(e.clauses[0]) <= longest
		if verdict || e.madeUp && slices.ContainsFunc(e.targets, func(entry int) bool { return entries[entry].Grave }) {
			examples = append(examples, e)
		}
	}
	return examples
}

// withSetting returns examples, and some made-up ones again between real words that make no point. Without
// that, the classifier learns of a rare entry that only short and tidy sentences make it.
func withSetting(examples []*example, random *rand.Rand) []*example {
	const longest, setShare = 6, 0.4
	// A sentence has ten translations, which would outweigh all others.
	const translatedShare = 0.3
	examples = slices.DeleteFunc(slices.Clone(examples), func(e *example) bool { return e.translated && random.Float32() >= translatedShare })
	var fillers [][]int32
	for _, e := range examples {
		if !e.madeUp && e.targets == nil {
			fillers = append(fillers, e.clauses...)
		}
	}
	filler := func() []int32 {
		pieces := fillers[random.IntN(len(fillers))]
		from := random.IntN(len(pieces))
		return pieces[from:min(len(pieces), from+random.IntN(longest+1))]
	}
	for _, e := range examples {
		if e.madeUp && random.Float32() < setShare {
			set := *e
			set.clauses = [][]int32{slices.Concat(filler(), slices.Concat(e.clauses...), filler())}
			examples = append(examples, &set)
		}
	}
	return examples
}

// commonPieces returns the pieces that get a correction, which are most of the weights' size.
func commonPieces(examples []*example) []int32 {
	const most, fewestUses = 14_500, 3
	uses := map[int32]int{}
	for _, e := range examples {
		for _, piece := range slices.Concat(e.clauses...) {
			uses[piece]++
		}
	}
	maps.DeleteFunc(uses, func(_ int32, n int) bool { return n < fewestUses })
	pieces := slices.SortedFunc(maps.Keys(uses), func(a, b int32) int { return cmp.Or(uses[b]-uses[a], cmp.Compare(a, b)) })
	return pieces[:min(most, len(pieces))]
}
