package method

import "iter"

// ranking yields the allowed sentences from the highest score down, the earlier
// first among equals. It is a heap, so that taking a few does not sort them all.
func (in *Input) ranking(scores []float64) iter.Seq[int] {
	return func(yield func(int) bool) {
		heap := make([]int32, 0, len(scores))
		for sentence := range scores {
			if in.allows(sentence) {
				heap = append(heap, int32(sentence))
			}
		}
		for parent := len(heap)/2 - 1; parent >= 0; parent-- {
			sink(heap, parent, scores)
		}
		for len(heap) > 0 && yield(int(heap[0])) {
			heap[0] = heap[len(heap)-1]
			heap = heap[:len(heap)-1]
			sink(heap, 0, scores)
		}
	}
}

// sink is container/heap's step without its interface calls, which would cost
// a large group more than a round of PageRank.
func sink(heap []int32, parent int, scores []float64) {
	before := func(a, b int32) bool { return scores[a] > scores[b] || scores[a] == scores[b] && a < b }
	for child := 2*parent + 1; child < len(heap); parent, child = child, 2*child+1 {
		if child+1 < len(heap) && before(heap[child+1], heap[child]) {
			child++
		}
		if !before(heap[child], heap[parent]) {
			return
		}
		heap[parent], heap[child] = heap[child], heap[parent]
	}
}

// different returns the first allowed sentences, up to limit, that repeat none before them.
func (in *Input) different(sentences iter.Seq[int], limit int) (kept []int) {
	seen := map[string]bool{}
	for sentence := range sentences {
		if key := wording(in.Corpus, sentence); in.allows(sentence) && !seen[key] {
			seen[key], kept = true, append(kept, sentence)
		}
		if len(kept) == limit {
			break
		}
	}
	return kept
}

func followedBy(first []int, rest iter.Seq[int]) iter.Seq[int] {
	return func(yield func(int) bool) {
		for _, sentence := range first {
			if !yield(sentence) {
				return
			}
		}
		rest(yield)
	}
}
