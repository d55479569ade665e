package graph

import (
	"slices"

	"github.com/chorus/chorus/internal/wordbag"
)

// distinctSets numbers the different sets of terms among a bag's sentences,
// smallest first. It returns each sentence's set, and a sentence for each set.
func distinctSets(bag *wordbag.Bag) (setOf []int32, examples []int) {
	var bySize [][]int32
	for sentence := range bag.Len() {
		size := sizeOf(bag, sentence)
		for len(bySize) <= size {
			bySize = append(bySize, nil)
		}
		bySize[size] = append(bySize[size], int32(sentence))
	}
	setOf = make([]int32, bag.Len())
	byHash := map[uint64]int32{}
	for _, sentences := range bySize {
		clear(byHash)
		for _, sentence := range sentences {
			terms, _ := bag.Row(int(sentence))
			hash := hashOfSet(terms)
			set, seen := byHash[hash]
			if !seen || !hasAll(bag, examples[set], terms) {
				set = int32(len(examples))
				byHash[hash], examples = set, append(examples, int(sentence))
			}
			setOf[sentence] = set
		}
	}
	return setOf, examples
}

// hashOfSet is a sum, so that the order of terms does not matter.
func hashOfSet(terms []int32) (hash uint64) {
	for _, term := range terms {
		x := uint64(term+1) * 0x9e3779b97f4a7c15
		hash += (x ^ x>>29) * 0xbf58476d1ce4e5b9
	}
	return hash
}

func hasAll(bag *wordbag.Bag, sentence int, terms []int32) bool {
	own, _ := bag.Row(sentence)
	return !slices.ContainsFunc(terms, func(term int32) bool { return !slices.Contains(own, term) })
}
