// Package model is the network that ships in the binary. It reads a sentence
// once, as word pieces, and gives its side and emotions, the side that it takes
// on any span in it, and a vector of its meaning.
//
// A Vocabulary turns tokens into pieces, and each piece has a Meaning in one
// space for all languages. Read and Attribute run the network, and a Learner
// trains it. The steps that made the shipped weights are in training/.
package model

import (
	"sync"
	"sync/atomic"

	"github.com/chorus/chorus/internal/matrix"
	"github.com/chorus/chorus/internal/text"
)

// A Model is safe for concurrent use.
type Model struct {
	// Languages are those that it was trained on.
	Languages  []text.Language
	Vocabulary Vocabulary
	table      table
	network    *network

	// described keeps the features of each piece met so far.
	described *Cache[features]
	// votes has, for each piece that was skimmed, its vote plus voteKnown. The common pieces' lie close together, as their records do not.
	votes []atomic.Int32
	// memory is nil for all but the built-in model.
	memory *memory
	// readyToAttribute transposes the layers, which most runs never need.
	readyToAttribute sync.Once
}

func newModel(languages []text.Language, vocabulary Vocabulary, t table, parameters []float32) *Model {
	m := &Model{Languages: languages, Vocabulary: vocabulary, table: t, network: newNetwork(parameters)}
	for _, layer := range m.network.layers() {
		layer.Round()
	}
	m.described, m.votes = NewCache[features](t.pieces()), matrix.Zeros[atomic.Int32](t.pieces())
	return m
}

// Pieces returns the number of pieces, the reserved ones included.
func (m *Model) Pieces() int { return m.table.pieces() }

// Spell works out the pieces of each of a corpus's words, the first time that it is asked.
func (m *Model) Spell(corpus *text.Corpus) *Spelling {
	return corpus.Recall(m, func() any { return m.Vocabulary.spell(corpus, m.memory) }).(*Spelling)
}

// Direction returns a piece's meaning at length 1, and its weight in a text's, which is small for a word that says little.
func (m *Model) Direction(piece int32) (Meaning, float32) { return m.table.direction(piece) }

// Meaning returns the meaning of the text that has some pieces, at length 1, or zeros if they say nothing.
func (m *Model) Meaning(pieces []int32) (sum Meaning) {
	for _, piece := range pieces {
		direction, weight := m.table.direction(piece)
		sum.Add(weight, &direction)
	}
	sum.Normalize()
	return sum
}

// Vector returns a piece's direction times its weight, as it is stored.
func (m *Model) Vector(piece int32) matrix.Vector { return m.table.vector(piece) }

// describe works out some pieces' features. A Boundary's stay at zero.
func (m *Model) describe(pieces []int32, all []features, room *description) {
	room.resize(len(pieces))
	for _, piece := range pieces {
		matrix.Prefetch(m.table.record(piece))
	}
	for row, piece := range pieces {
		m.table.embed(room.inputs.Row(row), piece, new(m.table.tone(piece)))
	}
	m.network.describe(room)
	for row, piece := range pieces {
		if piece != Boundary {
			copy(all[row][:], room.features.Row(row))
		}
	}
}
