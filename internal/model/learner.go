package model

import (
	"math/rand/v2"
	"slices"

	"github.com/chorus/chorus/internal/matrix"
	"github.com/chorus/chorus/internal/text"
)

// A Learner trains a model, a batch of lessons at a time. Meanings stay as they are, so that languages stay in one space.
type Learner struct {
	// Rate is the step of the shared parameters, which stay as they are if it is 0. ToneRate is that of the pieces' tones.
	Rate, ToneRate float32
	// ToneDropout is the share of a batch's pieces that are read by their meaning
	// alone, as a piece must be that training never met.
	ToneDropout float32

	base              *Model
	network, gradient *network
	adam              matrix.Adam
	tones             []tone
	random            *rand.Rand

	// A batch describes each of its pieces once. rowOf gives a piece its row in description, plus one.
	batch
	rowOf, distinct []int32
	toneless        []bool
	dFeatures       matrix.Matrix
	dInputs         matrix.Matrix
}

type tone struct {
	value [toneSize]float32
	// squares is AdaGrad's sum, one for the whole vector so that steps keep their direction.
	squares float32
}

// Untrained returns a model that knows only the meanings of its pieces, which start with the reserved ones.
func Untrained(languages []text.Language, vocabulary Vocabulary, meanings []Meaning) *Model {
	n, random := newNetwork(make([]float32, parameters)), rand.New(rand.NewPCG(1, 0))
	for _, layer := range n.layers() {
		for i := range layer.Weights.Data {
			layer.Weights.Data[i] = float32(random.NormFloat64()) / sqrt(float32(layer.Weights.Rows))
		}
	}
	for i := range n.gates.Weights.Data {
		n.gates.Weights.Data[i] /= 4
	}
	// Lanes start with memories from short to long.
	for lane := range nearSize {
		n.feature.Bias[keepAt+lane] = 3*float32(lane%(nearSize/2))/(nearSize/2) - 1.5
	}
	for lane := range farSize {
		n.gates.Bias[lane] = 0.5 + 0.4*float32(lane%(farSize/2))/(farSize/2)
	}
	return newModel(languages, vocabulary, newTable(meanings), n.all)
}

// NewLearner returns a Learner that starts from a model, which it leaves as it is.
func NewLearner(base *Model) *Learner {
	l := &Learner{
		base: base, network: newNetwork(slices.Clone(base.network.all)), gradient: newNetwork(make([]float32, parameters)),
		adam: matrix.Adam{Decay: 0.03}, random: rand.New(rand.NewPCG(2, 0)), tones: make([]tone, base.Pieces()), rowOf: make([]int32, base.Pieces()),
	}
	for piece := range l.tones {
		l.tones[piece].value = base.table.tone(int32(piece))
	}
	return l
}

// Model returns what has been learned.
func (l *Learner) Model() *Model {
	t := slices.Clone(l.base.table)
	for piece := range l.tones {
		t.setTone(int32(piece), &l.tones[piece].value)
	}
	return newModel(slices.Clone(l.base.Languages), l.base.Vocabulary, t, slices.Clone(l.network.all))
}

// Learn takes one step, at pace times the rates.
func (l *Learner) Learn(lessons []Lesson, pace float32) {
	if l.Rate > 0 || l.rows.Rows == 0 {
		for _, layer := range l.network.layers() {
			layer.Round() // so that the network learns to bear the rounding that it runs with
			layer.Transpose(true)
		}
	}
	l.forward(lessons)
	l.backward(lessons)
	l.addVoteSlopes(lessons)
	l.moveTones(pace * l.ToneRate)
	if l.Rate > 0 {
		l.adam.Step(l.network.all, l.gradient.all, pace*l.Rate)
	}
}

func (l *Learner) forward(lessons []Lesson) {
	l.lay(lessons)
	for _, piece := range l.distinct {
		l.rowOf[piece] = 0
	}
	l.distinct, l.toneless = l.distinct[:0], l.toneless[:0]
	for _, piece := range l.pieces {
		if l.rowOf[piece] == 0 && piece != Boundary {
			l.distinct, l.toneless = append(l.distinct, piece), append(l.toneless, piece == Unknown || l.random.Float32() < l.ToneDropout)
			l.rowOf[piece] = int32(len(l.distinct))
		}
	}
	l.description.resize(len(l.distinct))
	for row, piece := range l.distinct {
		tone := l.tones[piece].value
		if l.toneless[row] {
			clear(tone[:])
		}
		l.base.table.embed(l.description.inputs.Row(row), piece, &tone)
	}
	l.network.describe(&l.description)
	l.rows.Resize(len(l.pieces), rowSize)
	for at, piece := range l.pieces {
		if piece == Boundary {
			clear(l.rows.Row(at))
		} else {
			copy(l.rows.Row(at), l.description.features.Row(int(l.rowOf[piece])-1))
		}
	}
	l.network.read(&l.pass)
	l.network.sentence.answer(&l.pass, &l.sentences)
	l.network.term.answer(&l.pass, &l.terms)
}

// lay puts the lessons' pieces end to end, and asks about each sentence and term.
func (l *Learner) lay(lessons []Lesson) {
	l.pieces = append(l.pieces[:0], Boundary)
	l.sentences.questions, l.terms.questions = l.sentences.questions[:0], l.terms.questions[:0]
	for _, lesson := range lessons {
		first := int32(len(l.pieces))
		l.pieces = append(append(l.pieces, lesson.Pieces...), Boundary)
		sentence := Range{From: first}
		for at := first; int(at) < len(l.pieces); at++ {
			if l.pieces[at] == Boundary {
				sentence.To = at
				l.sentences.questions, sentence = append(l.sentences.questions, question{sentence, sentence}), Range{From: at + 1}
			}
		}
		for _, term := range lesson.Terms {
			whole := Range{first, first + int32(len(lesson.Pieces))}
			l.terms.questions = append(l.terms.questions, question{Range{first + term.From, first + term.To}, whole})
		}
	}
}

func (l *Learner) backward(lessons []Lesson) {
	l.clearSlopes()
	l.sentences.clearSlopes()
	l.terms.clearSlopes()
	sentence, term := 0, 0
	for index := range lessons {
		lesson, end := &lessons[index], sentence+1
		for _, piece := range lesson.Pieces {
			if piece == Boundary {
				end++
			}
		}
		lesson.setSlopes(&l.sentences, sentence, end, &l.terms, term)
		sentence, term = end, term+len(lesson.Terms)
	}
	var gradient *network
	var ofSentence, ofTerm *head
	if l.Rate > 0 {
		gradient, ofSentence, ofTerm = l.gradient, &l.gradient.sentence, &l.gradient.term
	}
	l.network.sentence.unanswer(&l.pass, &l.sentences, ofSentence)
	l.network.term.unanswer(&l.pass, &l.terms, ofTerm)
	l.network.unread(&l.pass, gradient)
	l.dFeatures.Reset(len(l.distinct), featuresSize)
	for at, piece := range l.pieces {
		if piece != Boundary {
			matrix.AddScaled(l.dFeatures.Row(int(l.rowOf[piece])-1), 1, l.slopes.Row(at)[:featuresSize])
		}
	}
	l.network.undescribe(&l.description, l.dFeatures, &l.dInputs, gradient)
}

func (l *Learner) moveTones(rate float32) {
	// The sum starts above zero, so that one example cannot fix a piece's tone.
	const firstSquares = 0.05
	for row, piece := range l.distinct {
		if t, slope := &l.tones[piece], l.dInputs.Row(row)[MeaningSize:embeddingSize]; !l.toneless[row] {
			t.squares += matrix.Dot(slope, slope) / toneSize
			matrix.AddScaled(t.value[:], -rate/sqrt(firstSquares+t.squares), slope)
		}
	}
}
