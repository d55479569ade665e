package graph

import (
	"context"
	"math"
)

// PathRows returns the path similarity of sentences, given as their words'
// places in a taxonomy whose nodes are numbered after their parents.
//
// Two words score 1 / (1 + the fewest links between them by way of a common
// ancestor). Each word of a sentence takes its best score in the other; the
// scores that are not zero are averaged, and then the two directions.
func PathRows(ctx context.Context, sentences, parents [][]int32, workers int) (Rows, error) {
	n := len(sentences)
	// toward[i*n+j] is the mean best score of j's words in sentence i.
	toward := make([]float32, n*n)
	var scoreAt [unreached + 1]float64
	for links := range unreached {
		scoreAt[links] = 1 / float64(1+links)
	}
	each(n, 64, workers, func(_, from, to int) {
		distance := make([]uint8, len(parents))
		for i := from; i < to && ctx.Err() == nil; i++ {
			measureFrom(sentences[i], parents, distance)
			for j, words := range sentences {
				sum, reached := 0.0, 0
				for _, word := range words {
					sum += scoreAt[distance[word]]
					reached += 1 - int(distance[word]/unreached)
				}
				toward[i*n+j] = float32(sum / float64(max(reached, 1)))
			}
		}
	})
	return func(i int, weights []float64) {
		for j := i + 1; j < n; j++ {
			weights[j] = (float64(toward[i*n+j]) + float64(toward[j*n+i])) / 2
		}
	}, ctx.Err()
}

// unreached is far more links than WordNet's longest path.
const unreached = math.MaxInt8 + 1

// measureFrom sets each node's distance from the nearest of words: up to an
// ancestor, then down. That is one sweep of the taxonomy, not a search for each pair of words.
func measureFrom(words []int32, parents [][]int32, distance []uint8) {
	for node := range distance {
		distance[node] = unreached
	}
	for _, word := range words {
		climb(word, 0, parents, distance)
	}
	for node, above := range parents {
		for _, parent := range above {
			distance[node] = min(distance[node], distance[parent]+1)
		}
	}
}

func climb(node int32, links uint8, parents [][]int32, distance []uint8) {
	if links < distance[node] {
		distance[node] = links
		for _, parent := range parents[node] {
			climb(parent, links+1, parents, distance)
		}
	}
}
