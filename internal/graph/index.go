package graph

import (
	"slices"

	"github.com/chorus/chorus/internal/wordbag"
)

// An index lists, for each term, the nodes that use it, in order.
type index struct {
	offsets []int32
	nodes   []int32
	counts  []uint16
}

// newIndex indexes some of a bag's sentences; node i is sentences[i].
func newIndex(bag *wordbag.Bag, sentences []int) *index {
	// Counting two places ahead lets filling leave each offset where it belongs.
	offsets := make([]int32, len(bag.Names)+2)
	for _, sentence := range sentences {
		terms, _ := bag.Row(sentence)
		for _, term := range terms {
			offsets[term+2]++
		}
	}
	for i := 1; i < len(offsets); i++ {
		offsets[i] += offsets[i-1]
	}
	size := offsets[len(offsets)-1]
	x := &index{offsets, make([]int32, size), make([]uint16, size)}
	for node, sentence := range sentences {
		terms, counts := bag.Row(sentence)
		for k, term := range terms {
			place := offsets[term+1]
			x.nodes[place], x.counts[place] = int32(node), counts[k]
			offsets[term+1]++
		}
	}
	return x
}

// of returns the nodes that use a term.
func (x *index) of(term int32) []int32 { return x.nodes[x.offsets[term]:x.offsets[term+1]] }

// after returns the nodes past node that use a term, and how often each does.
func (x *index) after(term int32, node int) (nodes []int32, counts []uint16) {
	skip, _ := slices.BinarySearch(x.of(term), int32(node+1))
	from, to := x.offsets[term]+int32(skip), x.offsets[term+1]
	return x.nodes[from:to], x.counts[from:to]
}
