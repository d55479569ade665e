package model

import (
	"sync/atomic"

	"github.com/chorus/chorus/internal/text"
)

// A memory keeps how words are split, from one corpus to the next. It is safe for concurrent use.
type memory struct {
	// memo has a word's one piece, or unspaced, or Unknown if there was no room for
	// it, or else unspaced minus the place in several of its first piece.
	memo text.Memo
	used atomic.Int64
	// several has for each word its number of pieces, and then those.
	several [1 << 19]int32
}

// recall returns the memo of each of a corpus's words. A nil memory has none.
func (m *memory) recall(v *Vocabulary, corpus *text.Corpus) []uint32 {
	if m == nil {
		return nil
	}
	return corpus.RecallWords(m.memo, func(word *text.Word) uint32 { return uint32(m.add(v, word)) &^ (1 << 31) })
}

// piecesOf returns a word's one piece, or unspaced, or its several pieces, or else Unknown.
func (m *memory) piecesOf(memos []uint32, id int) (piece int32, several []int32) {
	if memos == nil {
		return Unknown, nil
	}
	piece = int32(memos[id]) << 1 >> 1 // a memo has 31 bits, and the shifts bring back the sign
	if first := unspaced - piece; first > 0 {
		return piece, m.several[first:][:m.several[first-1]]
	}
	return piece, nil
}

func (m *memory) add(v *Vocabulary, word *text.Word) int32 {
	var room [16]int32
	piece, several := v.split(word, room[:0])
	if len(several) == 0 {
		return piece
	}
	end := m.used.Add(int64(1 + len(several)))
	if end > int64(len(m.several)) {
		return Unknown
	}
	first := int(end) - len(several)
	m.several[first-1] = int32(copy(m.several[first:], several))
	return unspaced - int32(first)
}
