package point

import (
	"github.com/zeebo/xxh3"

	"github.com/chorus/chorus/internal/lang"
	"github.com/chorus/chorus/internal/text"
)

// A gap is how firmly a token parts the words before it from those after.
type gap uint8

const (
	// A pause may part two statements, or only the items of a list.
	pause gap = 1 << iota
	turn
)

var (
	gapsIn    = lang.Classes("points", map[string]gap{"joins": pause, "turns": turn})
	factsMemo = text.NewMemo()
)

// factsOf returns a word's gap, and above it the mark of its stem if it is a term: a word that may tell of a point.
func factsOf(word *text.Word) uint32 {
	if word.Stop || word.Kind != text.Letters {
		return gapOf(word)
	}
	return gapOf(word) | uint32(markOf(word.Stem))<<8
}

// marks is how many values markOf has.
const marks = 1 << 15

// markOf is a small hash of a stem. It is never 0.
func markOf(stem string) uint16 { return max(1, uint16(xxh3.HashString(stem)%marks)) }

func gapOf(word *text.Word) uint32 {
	switch {
	case word.Text == ";":
		return uint32(turn)
	case word.Kind == text.Punctuation:
		return uint32(pause)
	case word.Language == "":
		return uint32(gapsIn(text.English)[word.Text])
	}
	return uint32(gapsIn(word.Language)[word.Text])
}

// A Cutter cuts the sentences of one corpus into clauses.
type Cutter struct {
	corpus *text.Corpus
	// facts is by word id.
	facts []uint32
}

// NewCutter returns the Cutter of a corpus.
func NewCutter(corpus *text.Corpus) Cutter {
	return Cutter{corpus, corpus.RecallWords(factsMemo, factsOf)}
}

func (c Cutter) markOf(id int32) uint32 { return c.facts[id] >> 8 }

func (c Cutter) isTerm(id int32) bool { return c.markOf(id) != 0 }

// Append appends the clauses of a sentence. One ends at a turn such as "but", and
// at a comma or "and" once it is long enough to have said something.
func (c Cutter) Append(clauses []text.Span, sentence text.Span) []text.Span {
	const beforeTurn, beforePause, after = 2, 8, 4
	from := sentence.From
	for at := from + beforeTurn; at+after <= sentence.To; at++ {
		if g := gap(c.facts[c.corpus.Tokens[at]]); g != 0 && (at-from >= beforePause || g == turn && at-from >= beforeTurn) {
			clauses, from = append(clauses, text.Span{From: from, To: at}), at
			if g == pause {
				from++
			}
		}
	}
	return append(clauses, text.Span{From: from, To: sentence.To})
}
