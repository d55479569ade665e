package point

import (
	"github.com/chorus/chorus/internal/lang"
	"github.com/chorus/chorus/internal/text"
)

// A gap is how firmly a token parts the words before it from those after.
type gap uint8

const (
	// A pause may part two statements, or only the items of a list.
	pause gap = 1 << iota
	turn
	// termBit is no gap. It marks a word that may tell of a point.
	termBit
)

var (
	gapsIn    = lang.Classes("points", map[string]gap{"joins": pause, "turns": turn})
	factsMemo = text.NewMemo()
)

// factsOf returns a word's gap, and whether it is a term.
func factsOf(word *text.Word) uint32 {
	if word.Stop || word.Kind != text.Letters {
		return gapOf(word)
	}
	return gapOf(word) | uint32(termBit)
}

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
	// gaps is by word id.
	gaps []gap
}

// NewCutter returns the Cutter of a corpus.
func NewCutter(corpus *text.Corpus) Cutter {
	c := Cutter{corpus, make([]gap, len(corpus.Words))}
	for id, word := range corpus.Words {
		c.gaps[id] = gap(word.Recall(factsMemo, factsOf))
	}
	return c
}

func (c Cutter) isTerm(id int32) bool { return c.gaps[id]&termBit != 0 }

// Append appends the clauses of a sentence. One ends at a turn such as "but", and
// at a comma or "and" once it is long enough to have said something.
func (c Cutter) Append(clauses []text.Span, sentence text.Span) []text.Span {
	const beforeTurn, beforePause, after = 2, 8, 4
	from := sentence.From
	for at := from + beforeTurn; at+after <= sentence.To; at++ {
		if g := c.gaps[c.corpus.Tokens[at]] &^ termBit; g != 0 && (at-from >= beforePause || g == turn && at-from >= beforeTurn) {
			clauses, from = append(clauses, text.Span{From: from, To: at}), at
			if g == pause {
				from++
			}
		}
	}
	return append(clauses, text.Span{From: from, To: sentence.To})
}
