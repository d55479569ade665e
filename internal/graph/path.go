package graph

import (
	"context"
	"slices"
)

const (
	// unreached is far more links than WordNet's longest path.
	unreached = 128
	// A tally holds a sum of scores, in units of 1/fullScore, above a count of them.
	fullScore, countBits = 1 << 32, 16
)

// PathRows returns the path similarity of sentences, given as their words'
// places in a taxonomy whose nodes are numbered after their parents.
//
// Two words score 1 / (1 + the fewest links between them by way of a common
// ancestor). Each word of a sentence takes its best score in the other; the
// scores that are not zero are averaged, and then the two directions.
func PathRows(ctx context.Context, sentences, parents [][]int32, workers int) (Rows, error) {
	n, words, tree := len(sentences), slices.Concat(sentences...), newTaxonomy(parents)
	var tallyAt [256]uint64
	for links := range uint64(unreached) {
		tallyAt[links] = fullScore/(1+links)<<countBits | 1
	}
	// toward[i*n+j] is the mean best score of j's words in sentence i.
	toward := make([]float32, n*n)
	each(n, 64, workers, func(_, from, to int) {
		distance, running := make([]uint8, len(parents)), make([]uint64, len(words)+1)
		for i := from; i < to && ctx.Err() == nil; i++ {
			tree.measureFrom(sentences[i], distance)
			// One running sum over all words spares a mispredicted loop for each sentence.
			sum := uint64(0)
			for k, word := range words {
				sum += tallyAt[distance[word]]
				running[k+1] = sum
			}
			start := 0
			for j, sentence := range sentences {
				tally := int64(running[start+len(sentence)] - running[start])
				toward[i*n+j] = float32(tally>>countBits) / (fullScore * float32(max(tally&(1<<countBits-1), 1)))
				start += len(sentence)
			}
		}
	})
	return func(i int, weights []float64) {
		for j := i + 1; j < n; j++ {
			weights[j] = (float64(toward[i*n+j]) + float64(toward[j*n+i])) / 2
		}
	}, ctx.Err()
}

// A taxonomy has its links by node, for going up, and in one list from the top down.
type taxonomy struct {
	parents [][]int32
	links   []link
}

type link struct{ parent, child int32 }

func newTaxonomy(parents [][]int32) taxonomy {
	t := taxonomy{parents: parents}
	for child, above := range parents {
		for _, parent := range above {
			t.links = append(t.links, link{parent, int32(child)})
		}
	}
	return t
}

// measureFrom sets each node's distance from the nearest of words: up to an
// ancestor, then down. That is one sweep, not a search for each pair of words.
func (t taxonomy) measureFrom(words []int32, distance []uint8) {
	for node := range distance {
		distance[node] = unreached
	}
	for _, word := range words {
		t.climb(word, 0, distance)
	}
	for _, l := range t.links {
		distance[l.child] = uint8(min(int(distance[l.child]), int(distance[l.parent])+1))
	}
}

func (t taxonomy) climb(node int32, links uint8, distance []uint8) {
	if links < distance[node] {
		distance[node] = links
		for _, parent := range t.parents[node] {
			t.climb(parent, links+1, distance)
		}
	}
}
