package model

import (
	"math"

	"github.com/chorus/chorus/internal/matrix"
)

// A head judges spans of a pass.
type head struct{ hidden, output matrix.Layer }

// A head's outputs: the logits of the sides, then a term's of being one, or a sentence's of each emotion.
const (
	sidesAt, termAt, emotionsAt = 0, 3, 3
	// Emotions is how many the model tells apart.
	Emotions = 6
	// SureEmotion is the log-odds, for 70%, above which an emotion is reported.
	SureEmotion = 0.85
)

// The places of the sides in Sides.
const (
	Negative = iota
	Neutral
	Positive
)

// Sides are the probabilities of the three sides.
type Sides [3]float32

// Logits are what the model says of a sentence or a term.
type Logits [outputs]float32

// Sides returns the probability of each side.
func (l *Logits) Sides() (sides Sides) {
	largest := max(l[sidesAt], l[sidesAt+1], l[sidesAt+2])
	for side := range sides {
		sides[side] = exp(l[sidesAt+side] - largest)
	}
	total := sides[0] + sides[1] + sides[2]
	return Sides{sides[0] / total, sides[1] / total, sides[2] / total}
}

// Emotions returns the log-odds that a sentence shows each emotion.
func (l *Logits) Emotions() []float32 { return l[emotionsAt:][:Emotions] }

// Term returns the probability that a span names something that is reviewed.
func (l *Logits) Term() float32 { return sigmoid(l[termAt]) }

func (l *Logits) logOdds() float32 { return l[sidesAt+Positive] - l[sidesAt+Negative] }

func exp(x float32) float32 { return float32(math.Exp(float64(x))) }

func sigmoid(x float32) float32 { return 1 / (1 + exp(-x)) }

// A question is a span of a pass, and the sentence that it is in.
type question struct{ span, sentence Range }

// answers are a head's run over some questions.
type answers struct {
	questions              []question
	pooled, hidden, logits matrix.Matrix
	// The slopes of some function in those.
	dPooled, dHidden, dLogits matrix.Matrix
}

func (a *answers) at(index int) *Logits { return (*Logits)(a.logits.Row(index)) }

// A question pools its span's rows, which each have a weight, and far at its sentence's two ends.

func (q question) spanOf(rows *matrix.Matrix) matrix.Matrix {
	return matrix.Matrix{Data: rows.Data[int(q.span.From)*rowSize+localAt:], Rows: int(q.span.To - q.span.From), Cols: spanSize, Stride: rowSize}
}

func (q question) weight() float32 { return 2 / float32(q.span.To-q.span.From+1) }

func (q question) endsOf(rows *matrix.Matrix) (down, up []float32) {
	const half = farSize / 2
	return rows.Data[int(q.sentence.To-1)*rowSize+farAt:][:half], rows.Data[int(q.sentence.From)*rowSize+farAt+half:][:half]
}

func (h *head) answer(p *pass, a *answers) {
	if len(a.questions) == 0 {
		return
	}
	a.pooled.Reset(len(a.questions), pooledSize)
	a.hidden.Resize(len(a.questions), headSize)
	a.logits.Resize(len(a.questions), outputs)
	for index, q := range a.questions {
		pooled := a.pooled.Row(index)
		matrix.AddRows(pooled[:spanSize], q.weight(), q.spanOf(&p.rows))
		down, up := q.endsOf(&p.rows)
		copy(pooled[spanSize:], down)
		copy(pooled[spanSize+len(down):], up)
	}
	h.hidden.Apply(a.hidden, a.pooled)
	a.hidden.Clamp(0, unbounded)
	h.output.Apply(a.logits, a.hidden)
}

// clearSlopes makes room for the slopes in the logits, which the caller then sets.
func (a *answers) clearSlopes() {
	a.dPooled.Reset(len(a.questions), pooledSize)
	a.dHidden.Reset(len(a.questions), headSize)
	a.dLogits.Reset(len(a.questions), outputs)
}

// unanswer adds to a pass's slopes what follows from those in the logits, and to gradient unless it is nil.
func (h *head) unanswer(p *pass, a *answers, gradient *head) {
	if len(a.questions) == 0 {
		return
	}
	h.output.Back(a.dHidden, a.dLogits)
	a.dHidden.ZeroAtBounds(a.hidden, 0, unbounded)
	h.hidden.Back(a.dPooled, a.dHidden)
	for index, q := range a.questions {
		slope := a.dPooled.Row(index)
		q.spanOf(&p.slopes).AddToRows(q.weight(), slope[:spanSize])
		down, up := q.endsOf(&p.slopes)
		matrix.AddScaled(down, 1, slope[spanSize:][:len(down)])
		matrix.AddScaled(up, 1, slope[spanSize+len(down):])
	}
	if gradient != nil {
		gradient.output.AddGradient(a.hidden, a.dLogits)
		gradient.hidden.AddGradient(a.pooled, a.dHidden)
	}
}
