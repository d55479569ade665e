package model

import (
	"math"

	"github.com/chorus/chorus/internal/matrix"
	"github.com/chorus/chorus/internal/text"
)

// Attribute sets attributions[i][t] to the Integrated Gradient (Sundararajan,
// Taly and Yan, 2017) of token t of sentence i. F is the log-odds of the likelier
// of positive and negative against the other. The path is the straight line from zeros
// to each piece's features, and is summed by the midpoint rule in so many steps.
func (m *Model) Attribute(spelling *Spelling, sentences []text.Span, steps int, attributions [][]float32) {
	m.readyToAttribute.Do(func() {
		for _, layer := range m.network.layers() {
			layer.Transpose(true)
		}
	})
	b := batches.Get()
	defer batches.Put(b)
	var byPiece []float32
	for len(sentences) > 0 {
		taken := sentences
		sentences, _ = b.fill(m, spelling, sentences, nil)
		byPiece = b.integrate(m.network, steps, byPiece[:0])
		places := b.places
		for _, sentence := range taken[:len(taken)-len(sentences)] {
			share(attributions[0], places[:sentence.To-sentence.From], byPiece)
			attributions, places = attributions[1:], places[sentence.To-sentence.From:]
		}
	}
}

// integrate appends the attribution of each of the batch's pieces.
func (b *batch) integrate(n *network, steps int, byPiece []float32) []float32 {
	byPiece = append(byPiece, make([]float32, len(b.pieces))...)
	b.readAsIs(n)
	sides := make([]float32, len(b.sentences.questions))
	for index := range sides {
		sides[index] = float32(math.Copysign(1, float64(b.sentences.at(index).logOdds())))
	}
	for step := range steps {
		for at, f := range b.features {
			row := b.rows.Row(at)[:featuresSize]
			clear(row)
			matrix.AddScaled(row, (float32(step)+0.5)/float32(steps), f[:])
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
			byPiece[at] += matrix.Dot(b.slopes.Row(at)[:featuresSize], b.features[at][:]) / float32(steps)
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
