package model

import "github.com/chorus/chorus/internal/text"

// The last number of a piece's tone is also its vote in a logistic regression
// on whether a sentence is negative, which costs a fiftieth of a reading.
const (
	voteAt   = toneSize - 1
	voteBias = -0.7
)

func voteGain(pieces int) float32 { return 2 / sqrt(float32(pieces+3)) }

// Skim calls back with a rough log-odds that each sentence is negative. It
// ignores the order of words, so it can rank what is complained of, but not count it.
func (m *Model) Skim(spelling *Spelling, sentences []text.Span, ofSentence func(index int, logOdds float32)) {
	var pieces []int32
	for index, sentence := range sentences {
		pieces = spelling.AppendPieces(pieces[:0], sentence)
		var votes int32
		for _, piece := range pieces {
			votes += m.vote(piece)
		}
		ofSentence(index, float32(voteGain(len(pieces))*float32(votes)/toneUnit)+voteBias)
	}
}

const voteKnown = 1 << 8

func (m *Model) vote(piece int32) int32 {
	vote := m.votes[piece].Load()
	if vote == 0 {
		vote = int32(int8(m.table.record(piece)[MeaningSize+voteAt])) + voteKnown
		m.votes[piece].Store(vote)
	}
	return vote - voteKnown
}

// addVoteSlopes adds the slope of Skim's loss to those in the batch's tones.
func (l *Learner) addVoteSlopes(lessons []Lesson) {
	const weight = 0.3
	for _, lesson := range lessons {
		var votes float32
		for _, piece := range lesson.Pieces {
			votes += l.tones[piece].value[voteAt]
		}
		gain := voteGain(len(lesson.Pieces))
		slope := weight * lesson.Weight * gain * (sigmoid(gain*votes+voteBias) - lesson.Sides[Negative])
		for _, piece := range lesson.Pieces {
			if piece != Boundary && !lesson.Rated {
				l.dInputs.Row(int(l.rowOf[piece]) - 1)[MeaningSize+voteAt] += slope
			}
		}
	}
}
