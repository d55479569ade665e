// Package wordbag reduces the words of a corpus to terms, and its sentences to bags of them.
package wordbag

import (
	"github.com/chorus/chorus/internal/parallel"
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
	bag := &Bag{offsets: make([]int32, len(corpus.Sentences)+1)}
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
	bag.fill(corpus)
	return bag
}

// fill gives each worker a share of the sentences and room for all their terms, and then closes the gaps.
func (b *Bag) fill(corpus *text.Corpus) {
	n, workers := len(corpus.Sentences), max(corpus.Workers, 1)
	share := n/workers + 1
	starts := make([]int32, workers+1)
	parallel.Chunks(n, share, workers, func(part, from, to int) {
		room := int32(1)
		for _, word := range corpus.Tokens[corpus.Sentences[from].From:corpus.Sentences[to-1].To] {
			room += 1 + b.TermOf[word]>>31 // no branch: stop words come at random
		}
		starts[part+1] = room
	})
	for part := range workers {
		starts[part+1] += starts[part]
	}
	b.terms, b.counts = make([]int32, starts[workers]), make([]uint16, starts[workers])
	parallel.Chunks(n, share, workers, func(part, from, to int) { b.fillRows(corpus, from, to, starts[part]) })
	for part, from := 1, share; from < n; part, from = part+1, from+share {
		ends := b.offsets[from+1 : min(n, from+share)+1]
		copy(b.terms[b.offsets[from]:], b.terms[starts[part]:ends[len(ends)-1]])
		copy(b.counts[b.offsets[from]:], b.counts[starts[part]:ends[len(ends)-1]])
		for at := range ends {
			ends[at] -= starts[part] - b.offsets[from]
		}
	}
}

// fillRows stores the terms of some sentences from the place end on.
func (b *Bag) fillRows(corpus *text.Corpus, from, to int, end int32) {
	// place[term] is one past where the term was last stored.
	terms, counts, place := b.terms, b.counts, make([]int32, len(b.Names))
	for index := from; index < to; index++ {
		start, all := end, end
		for _, word := range corpus.TokensOf(corpus.Sentences[index].Span) {
			term := b.TermOf[word]
			terms[all] = term
			all += 1 + term>>31
		}
		for _, term := range terms[start:all] {
			if place[term] > start {
				counts[place[term]-1]++
			} else {
				terms[end], counts[end], end = term, 1, end+1
				place[term] = end
			}
		}
		b.offsets[index+1] = end
	}
}

// Len returns the number of sentences.
func (b *Bag) Len() int { return len(b.offsets) - 1 }

// Row returns a sentence's distinct terms, in order of first use, and how often it uses each.
func (b *Bag) Row(sentence int) (terms []int32, counts []uint16) {
	from, to := b.offsets[sentence], b.offsets[sentence+1]
	return b.terms[from:to], b.counts[from:to]
}
