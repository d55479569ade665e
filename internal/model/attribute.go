package model

import (
	"math"

	"github.com/chorus/chorus/internal/matrix"
	"github.com/chorus/chorus/internal/text"
)

// Attribute sets attributions[i][t] to the Integrated Gradient (Sundararajan,
// Taly and Yan, 2017) of token t of sentence i. F is the log-odds of the likelier
// of positive and negative against the other. The path is the straight line from the features of a zero
// embedding to each piece's own, and is summed by the midpoint rule in so many steps.
func (m *Model) Attribute(spelling *Spelling, sentences []text.Span, steps int, attributions [][]float32) {
	m.readyToAttribute.Do(func() {
		for _, layer := range m.network.layers() {
			layer.Transpose(true)
		}
	})
	b := batches.Get().(*batch)
	defer batches.Put(b)
	baseline := m.featuresOf(Unknown, &b.description)
	var byPiece []float32
	for len(sentences) > 0 {
		taken := sentences
		sentences, _ = b.fill(m, spelling, sentences, nil)
		byPiece = b.integrate(m.network, baseline, steps, byPiece[:0])
		places := b.places
		for _, sentence := range taken[:len(taken)-len(sentences)] {
			share(attributions[0], places[:sentence.To-sentence.From], byPiece)
			attributions, places = attributions[1:], places[sentence.To-sentence.From:]
		}
	}
}

// integrate appends the attribution of each of the batch's pieces.
func (b *batch) integrate(n *network, baseline *features, steps int, byPiece []float32) []float32 {
	byPiece = append(byPiece, make([]float32, len(b.pieces))...)
	b.paths.Resize(len(b.pieces), featuresSize)
	for at, f := range b.features {
		copy(b.paths.Row(at), f[:])
	}
	b.paths.AddToRows(-1, baseline[:])
	b.readAsIs(n)
	sides := make([]float32, len(b.sentences.questions))
	for index := range sides {
		sides[index] = float32(math.Copysign(1, float64(b.sentences.at(index).logOdds())))
	}
	for step := range steps {
		for at, piece := range b.pieces {
			if row := b.rows.Row(at)[:featuresSize]; piece == Boundary {
				clear(row)
			} else {
				copy(row, baseline[:])
				matrix.AddScaled(row, (float32(step)+0.5)/float32(steps), b.paths.Row(at))
			}
		}
		n.read(&b.pass)
		n.sentence.answer(&b.pass, &b.sentences)
		b.clearSlopes()
		b.sentences.clearSlopes()
		for index, side := range sides {
			*(*Logits)(b.sentences.dLogits.Row(index)) = Logits{sidesAt + Negative: -side, sidesAt + Positive: side}
		}
		n.sentence.unanswer(&b.pass, &b.sentences, nil)
		n.unread(&b.pass, nil)
		for at := range byPiece {
			byPiece[at] += matrix.Dot(b.slopes.Row(at)[:featuresSize], b.paths.Row(at)) / float32(steps)
		}
	}
	return byPiece
}

// share gives each token the attributions of its pieces. Tokens that overlap have equal parts of a piece.
func share(byToken []float32, places []Range, byPiece []float32) {
	for token, place := range places {
		byToken[token] = 0
		for piece := place.From; piece < place.To; piece++ {
			first, last := token, token
			for first > 0 && places[first-1].To > piece {
				first--
			}
			for last+1 < len(places) && places[last+1].From <= piece {
				last++
			}
			byToken[token] += byPiece[piece] / float32(last-first+1)
		}
	}
}
