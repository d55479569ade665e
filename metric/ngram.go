package metric

import "math/bits"

// RougeN scores the runs of n words that two texts share. A run matches at
// most as often as the other text has it. It panics if n is below 1.
func (s *Scorer) RougeN(summary, reference Text, n int) Score {
	a, b := s.ngramsOfBoth(summary, reference, n)
	return scoreOf(s.matches(a, b), len(a), len(b))
}

// ngramsOfBoth numbers the n-grams of two texts alike.
func (s *Scorer) ngramsOfBoth(x, y Text, n int) (a, b []int32) {
	if n < 1 {
		panic("metric: an n-gram has at least one word")
	}
	if n == 1 {
		return x.words, y.words
	}
	s.grams = [2][]int32{append(s.grams[0][:0], x.words...), append(s.grams[1][:0], y.words...)}
	a, b = s.grams[0], s.grams[1]
	for length := 1; length < n && len(a)+len(b) > 0; length++ {
		s.resetPairs(len(a) + len(b))
		a, b = s.lengthen(a, x.words), s.lengthen(b, y.words)
	}
	return a, b
}

// lengthen turns the ids of a text's n-grams into those of its (n+1)-grams, in
// place. Ids are comparable until the next resetPairs.
func (s *Scorer) lengthen(grams, words []int32) []int32 {
	grams = grams[:max(len(grams)-1, 0)]
	for i, next := range words[len(words)-len(grams):] {
		grams[i] = s.pairs.id(grams[i], next)
	}
	return grams
}

// matches returns the size of the intersection of two multisets.
func (s *Scorer) matches(a, b []int32) (matches int) {
	counts := s.counts
	for _, id := range a {
		counts[id]++
	}
	for _, id := range b {
		hit := min(counts[id], 1)
		counts[id] -= hit
		matches += int(hit)
	}
	s.uncount(a)
	return matches
}

// distinct returns the number of different ids in all the lists.
func (s *Scorer) distinct(lists ...[]int32) (n int) {
	for _, ids := range lists {
		for _, id := range ids {
			n += int(1 - s.counts[id])
			s.counts[id] = 1
		}
	}
	for _, ids := range lists {
		s.uncount(ids)
	}
	return n
}

func (s *Scorer) uncount(ids []int32) {
	for _, id := range ids {
		s.counts[id] = 0
	}
}

// Multiplying by goldenRatio spreads keys over the high bits.
const goldenRatio = 0x9e3779b97f4a7c15

// A pairTable numbers pairs of ids by their slot in an open hash table. It is
// emptied for every comparison, which a map is too slow for.
type pairTable struct {
	keys  []uint64 // 0 is a free slot
	shift int
}

// resetPairs empties the table and makes room for n pairs.
func (s *Scorer) resetPairs(n int) {
	width := bits.Len(uint(3*n + 1))
	s.pairs = pairTable{resize(s.pairs.keys, 1<<width), 64 - width}
	clear(s.pairs.keys)
	s.reserve(1 << width)
}

func (t *pairTable) id(first, second int32) int32 {
	key := uint64(first+1)<<32 | uint64(second)
	slot := int(key * goldenRatio >> t.shift)
	for t.keys[slot] != 0 && t.keys[slot] != key {
		slot = (slot + 1) & (len(t.keys) - 1)
	}
	t.keys[slot] = key
	return int32(slot)
}
