// Package wordbag reduces the words of a corpus to terms, and its sentences to bags of them.
package wordbag

import "github.com/chorus/chorus/internal/text"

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
func Stems(word *text.Word) string {
	if word.Stop {
		return ""
	}
	return word.Stem
}

// New reduces the sentences of a corpus to terms. clean is called once for
// each word, and returns its term or "" to leave it out.
func New(corpus *text.Corpus, clean func(*text.Word) string) *Bag {
	bag := &Bag{offsets: make([]int32, 1, len(corpus.Sentences)+1)}
	names := make([]string, len(corpus.Words))
	for id, word := range corpus.Words {
		names[id] = clean(word)
	}
	bag.TermOf, _ = number(len(names), func(id int) uint32 { return HashOf(names[id]) }, func(a, b int) bool { return names[a] == names[b] })
	bag.Names = names[:0]
	for id, term := range bag.TermOf {
		if int(term) == len(bag.Names) {
			bag.Names = append(bag.Names, names[id])
		}
	}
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

// Len returns the number of sentences.
func (b *Bag) Len() int { return len(b.offsets) - 1 }

// Row returns a sentence's distinct terms, in order of first use, and how often it uses each.
func (b *Bag) Row(sentence int) (terms []int32, counts []uint16) {
	from, to := b.offsets[sentence], b.offsets[sentence+1]
	return b.terms[from:to], b.counts[from:to]
}
