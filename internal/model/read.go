package model

import (
	"github.com/chorus/chorus/internal/matrix"
	"github.com/chorus/chorus/internal/parallel"
	"github.com/chorus/chorus/internal/text"
)

// batchPieces is about how many pieces are read at a time, so that their rows stay in the processor's cache.
const batchPieces = 320

// A batch is some sentences as pieces, and the room to read them in.
type batch struct {
	pass
	// places has the pieces of each of the sentences' tokens.
	places           []Range
	sentences, terms answers
	description      description
	features         []*features
}

var batches parallel.Spares[batch]

// fill takes sentences until the batch is full, and the terms in them. It returns those that are left.
func (b *batch) fill(m *Model, spelling *Spelling, sentences, terms []text.Span) (_, _ []text.Span) {
	b.pieces, b.places = append(b.pieces[:0], Boundary), b.places[:0]
	b.sentences.questions, b.terms.questions = b.sentences.questions[:0], b.terms.questions[:0]
	for ; len(sentences) > 0 && len(b.pieces) < batchPieces; sentences = sentences[1:] {
		sentence, whole, firstPlace := sentences[0], Range{From: int32(len(b.pieces))}, len(b.places)
		if b.pieces, b.places = spelling.Append(b.pieces, b.places, sentence); sentence.From == sentence.To {
			b.pieces = append(b.pieces, Unknown)
		}
		whole.To, b.pieces = int32(len(b.pieces)), append(b.pieces, Boundary)
		b.sentences.questions = append(b.sentences.questions, question{whole, whole})
		for places := b.places[firstPlace:]; len(terms) > 0 && sentence.From <= terms[0].From && terms[0].To <= sentence.To; terms = terms[1:] {
			term := Range{places[terms[0].From-sentence.From].From, places[terms[0].To-1-sentence.From].To}
			b.terms.questions = append(b.terms.questions, question{term, whole})
		}
	}
	b.rows.Resize(len(b.pieces), rowSize)
	b.features = m.described.Gather(b.features, b.pieces, func(pieces []int32, all []features) { m.describe(pieces, all, &b.description) })
	return sentences, terms
}

// readAsIs judges the batch's sentences with each piece's own features.
func (b *batch) readAsIs(n *network) {
	matrix.ScanItems(b.rows.Columns(nearAt, nearSize), b.rows.Columns(localAt, localSize), b.features)
	n.readFar(&b.pass)
	n.sentence.answer(&b.pass, &b.sentences)
}

// Read reads each of some sentences once, and calls back with what it says of
// each, and of each term, by index. A term is a span of at least one token.
// Every term must be in one of the sentences, and they come in the sentences' order.
func (m *Model) Read(spelling *Spelling, sentences, terms []text.Span, ofSentence, ofTerm func(index int, logits *Logits)) {
	b := batches.Get()
	defer batches.Put(b)
	for sentence, term := 0, 0; len(sentences) > 0; {
		sentences, terms = b.fill(m, spelling, sentences, terms)
		b.readAsIs(m.network)
		m.network.term.answer(&b.pass, &b.terms)
		for index := range b.sentences.questions {
			ofSentence(sentence, b.sentences.at(index))
			sentence++
		}
		for index := range b.terms.questions {
			ofTerm(term, b.terms.at(index))
			term++
		}
	}
}
