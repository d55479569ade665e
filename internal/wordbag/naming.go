package wordbag

import (
	"hash/maphash"
	"math/bits"

	"github.com/chorus/chorus/internal/text"
)

// A Naming makes terms of words by a rule that is the same in every corpus. Each word remembers
// the hash of its term, because reading its letters again would mean waiting for memory.
type Naming struct {
	name func(*text.Word) string
	memo text.Memo
}

// NewNaming is for package-level variables. name returns a word's term, or "" to leave it out.
func NewNaming(name func(*text.Word) string) Naming { return Naming{name, text.NewMemo()} }

// ByStem names every word and number by its stem.
var ByStem = NewNaming(func(word *text.Word) string {
	if word.Kind >= text.Emoji {
		return ""
	}
	return word.Stem
})

// Hash is the HashOf a word's term.
func (n Naming) Hash(word *text.Word) uint32 {
	return word.Recall(n.memo, func(word *text.Word) uint32 { return HashOf(n.name(word)) })
}

var termSeed = maphash.MakeSeed()

// HashOf is 0 only for no term, and differs from run to run.
func HashOf(term string) uint32 {
	return max(1, uint32(maphash.String(termSeed, term))>>1) * uint32(min(len(term), 1))
}

// Terms returns the term id of each of a corpus's words, -1 for one left out, and the number of terms.
func (n Naming) Terms(corpus *text.Corpus) (termOf []int32, terms int) {
	words := corpus.Words
	return number(len(words), func(id int) uint32 { return n.Hash(words[id]) }, func(a, b int) bool { return n.name(words[a]) == n.name(words[b]) })
}

func number(words int, hashOf func(id int) uint32, same func(a, b int) bool) (termOf []int32, terms int) {
	// The hashes are fetched in a loop of their own, so that the waits for them overlap.
	termOf, hashes := make([]int32, words), make([]uint32, words)
	for id := range hashes {
		hashes[id] = hashOf(id)
	}
	// An open-addressed table of each term's first word, plus one: a third of a map's cost.
	slots := make([]int32, 2<<bits.Len(uint(words)))
	clear(slots) // a new page that is read before it is written faults twice
	mask := uint32(len(slots) - 1)
	for id, hash := range hashes {
		at := hash & mask
		for slots[at] != 0 && (hashes[slots[at]-1] != hash || !same(int(slots[at]-1), id)) {
			at = (at + 1) & mask
		}
		switch {
		case hash == 0:
			termOf[id] = -1
		case slots[at] == 0:
			slots[at], termOf[id], terms = int32(id+1), int32(terms), terms+1
		default:
			termOf[id] = termOf[slots[at]-1]
		}
	}
	return termOf, terms
}
