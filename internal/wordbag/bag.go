// Package wordbag reduces the words of a corpus to terms, and its sentences to bags of them.
package wordbag

import (
	"slices"

	"github.com/chorus/chorus/internal/text"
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
	names, hashes := make([]string, len(corpus.Words)), ByStem.Hashes(corpus)
	for id, word := range corpus.Words {
		if names[id] = clean(word); names[id] != word.Stem || hashes[id] == 0 {
			hashes[id] = HashOf(names[id])
		}
	}
	bag.TermOf, _ = number(hashes, func(a, b int) bool { return names[a] == names[b] })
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
	terms, counts, end := make([]int32, kept+1), slices.Repeat([]uint16{1}, kept), int32(0)
	// place[term] is one past where the term was last stored.
	place := make([]int32, len(bag.Names))
	for _, sentence := range corpus.Sentences {
		start, all := end, end
		for _, word := range corpus.TokensOf(sentence.Span) {
			term := bag.TermOf[word]
			terms[all] = term
			all += 1 + term>>31
		}
		for _, term := range terms[start:all] {
			if place[term] > start {
				counts[place[term]-1]++
			} else {
				terms[end], end = term, end+1
				place[term] = end
			}
		}
		bag.offsets = append(bag.offsets, end)
	}
	bag.terms, bag.counts = terms[:end], counts[:end]
	return bag
}

// Len returns the number of sentences.
func (b *Bag) Len() int { return len(b.offsets) - 1 }

// Row returns a sentence's distinct terms, in order of first use, and how often it uses each.
func (b *Bag) Row(sentence int) (terms []int32, counts []uint16) {
	from, to := b.offsets[sentence], b.offsets[sentence+1]
	return b.terms[from:to], b.counts[from:to]
}
