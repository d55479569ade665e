package wordbag

import (
	"hash/maphash"
	"math/bits"

	"github.com/chorus/chorus/internal/matrix"
	"github.com/chorus/chorus/internal/text"
)

// A Naming makes terms of words by a rule that is the same in every corpus. Each word remembers
// the hash of its term, because reading its letters again would mean waiting for memory.
type Naming struct {
	name func(*text.Word) string
	hash func(*text.Word) uint32
	memo text.Memo
}

// NewNaming is for package-level variables. name returns a word's term, or "" to leave it out.
func NewNaming(name func(*text.Word) string) Naming {
	return Naming{name, func(word *text.Word) uint32 { return HashOf(name(word)) }, text.NewMemo()}
}

// ByStem names every word and number by its stem.
var ByStem = NewNaming(func(word *text.Word) string {
	if word.Kind >= text.Emoji {
		return ""
	}
	return word.Stem
})

// Hash is the HashOf a word's term.
func (n Naming) Hash(word *text.Word) uint32 { return word.Recall(n.memo, n.hash) }

// Hashes returns the Hash of each of a corpus's words.
func (n Naming) Hashes(corpus *text.Corpus) []uint32 { return corpus.RecallWords(n.memo, n.hash) }

var termSeed = maphash.MakeSeed()

// HashOf is 0 only for no term, and differs from run to run.
func HashOf(term string) uint32 {
	if term == "" {
		return 0
	}
	return max(1, uint32(maphash.String(termSeed, term))>>1)
}

// Terms returns the term id of each of a corpus's words, -1 for one left out, and the number of terms.
// Callers share termOf, and must not change it.
func (n Naming) Terms(corpus *text.Corpus) (termOf []int32, terms int) {
	type numbered struct {
		termOf []int32
		terms  int
	}
	known := corpus.Recall(n.memo, func() any {
		termOf, terms := number(n.Hashes(corpus), func(a, b int) bool { return n.name(corpus.Words[a]) == n.name(corpus.Words[b]) })
		return numbered{termOf, terms}
	}).(numbered)
	return known.termOf, known.terms
}

// number gives the same term to the words that have the same hash and are the same.
func number(hashes []uint32, same func(a, b int) bool) (termOf []int32, terms int) {
	termOf = make([]int32, len(hashes))
	// An open-addressed table of each term's first word, plus one: a third of a map's cost.
	slots := matrix.Zeros[int32](2 << bits.Len(uint(len(hashes))))
	mask := uint32(len(slots) - 1)
	for id, hash := range hashes {
		if hash == 0 {
			termOf[id] = -1
			continue
		}
		at := hash & mask
		for slots[at] != 0 && (hashes[slots[at]-1] != hash || !same(int(slots[at]-1), id)) {
			at = (at + 1) & mask
		}
		if slots[at] == 0 {
			slots[at], termOf[id], terms = int32(id+1), int32(terms), terms+1
		} else {
			termOf[id] = termOf[slots[at]-1]
		}
	}
	return termOf, terms
}
