package text

import (
	"hash/maphash"
	"math/bits"
	"slices"
)

// A Bag holds the terms of each sentence, which are what methods compare.
type Bag struct {
	// Names is indexed by term id.
	Names []string
	// TermOf gives each word id its term id, or -1 for a word left out.
	TermOf []int32

	offsets []int32
	terms   []int32
	counts  []uint16
}

// Stems is the usual cleaning: a word stands for its stem, and stop words are left out.
func Stems(word *Word) string {
	if word.Stop {
		return ""
	}
	return word.Stem
}

// NewBag reduces the sentences of a corpus to terms. clean is called once for
// each word, and returns its term or "" to leave it out.
func NewBag(corpus *Corpus, clean func(*Word) string) *Bag {
	bag := &Bag{offsets: make([]int32, 1, len(corpus.Sentences)+1)}
	bag.TermOf, bag.Names = Terms(corpus, clean)
	kept := 0
	for _, word := range corpus.Tokens {
		kept += 1 + int(bag.TermOf[word]>>31) // no branch: stop words come at random
	}
	bag.terms, bag.counts = make([]int32, 0, kept), make([]uint16, 0, kept)
	// place[term] is one past where the term was last stored.
	place := make([]int32, len(bag.Names))
	for _, sentence := range corpus.Sentences {
		start := int32(len(bag.terms))
		for _, word := range corpus.TokensOf(sentence.Span) {
			switch term := bag.TermOf[word]; {
			case term < 0:
			case place[term] > start:
				bag.counts[place[term]-1]++
			default:
				bag.terms, bag.counts = append(bag.terms, term), append(bag.counts, 1)
				place[term] = int32(len(bag.terms))
			}
		}
		bag.offsets = append(bag.offsets, int32(len(bag.terms)))
	}
	return bag
}

// Terms numbers the distinct results of clean over a corpus's words. It
// returns each word's term id, -1 where clean gave "", and each term's name.
func Terms(corpus *Corpus, clean func(*Word) string) (termOf []int32, names []string) {
	termOf = slices.Repeat([]int32{-1}, len(corpus.Words))
	names = make([]string, 0, len(corpus.Words))
	// An open-addressed table of term ids, plus one: a third of a map's cost.
	slots := make([]int32, 2<<bits.Len(uint(len(corpus.Words))))
	mask, seed := uint64(len(slots)-1), maphash.MakeSeed()
	for id, word := range corpus.Words {
		name := clean(word)
		if name == "" {
			continue
		}
		at := maphash.String(seed, name) & mask
		for slots[at] != 0 && names[slots[at]-1] != name {
			at = (at + 1) & mask
		}
		if slots[at] == 0 {
			names = append(names, name)
			slots[at] = int32(len(names))
		}
		termOf[id] = slots[at] - 1
	}
	return termOf, names
}

// Len returns the number of sentences.
func (b *Bag) Len() int { return len(b.offsets) - 1 }

// Row returns a sentence's distinct terms, in order of first use, and how often it uses each.
func (b *Bag) Row(sentence int) (terms []int32, counts []uint16) {
	from, to := b.offsets[sentence], b.offsets[sentence+1]
	return b.terms[from:to], b.counts[from:to]
}
