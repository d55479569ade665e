package model

import "math"

// A Lesson is a text, as pieces, and what the model should say of it.
type Lesson struct {
	// Pieces has a Boundary between sentences, and none at its ends.
	Pieces []int32
	// Sides is the side of a text of one sentence, and Weight how much that counts.
	Sides  Sides
	Weight float32
	// Rated makes Sides that of a whole review, which each sentence need not share. It then says nothing of what is neutral.
	Rated bool
	// Prior is the log-odds of a positive review among those taught, which its words need not account for.
	Prior float32
	// Emotions, unless nil, has 1 for each emotion that the text shows, and else 0.
	Emotions *[Emotions]float32
	Terms    []Term
}

// A Term is a span of a Lesson of one sentence.
type Term struct {
	Range
	Sides  Sides
	Weight float32
	// IsTerm is the probability that it names something reviewed, or -1 if that is not known.
	IsTerm float32
}

// The weights of the other losses, where that of a side has 1.
const emotionWeight, isTermWeight = 0.8, 0.1

// addSideSlope adds the slope of the cross-entropy with the right sides.
func addSideSlope(slope, logits *Logits, right Sides, weight float32) {
	for side, given := range logits.Sides() {
		slope[sidesAt+side] += weight * (given - right[side])
	}
}

// setSlopes sets the slope of the lesson's loss in the logits of its sentences and terms, which are the given rows of each.
func (l *Lesson) setSlopes(sentences *answers, from, to int, terms *answers, firstTerm int) {
	slopeOf := func(a *answers, index int) *Logits { return (*Logits)(a.dLogits.Row(index)) }
	if l.Rated {
		// The sentences' log-odds together must give the review's, which lets one strong sentence excuse the rest.
		gain, sum := float32(math.Pow(float64(to-from), -0.7)), float32(0)
		for index := from; index < to; index++ {
			sum += sentences.at(index).logOdds()
		}
		miss := l.Weight * gain * (sigmoid(gain*sum+l.Prior) - l.Sides[Positive] - l.Sides[Neutral]/2)
		for index := from; index < to; index++ {
			*slopeOf(sentences, index) = Logits{sidesAt + Negative: -miss, sidesAt + Positive: miss}
		}
	} else {
		addSideSlope(slopeOf(sentences, from), sentences.at(from), l.Sides, l.Weight)
	}
	if l.Emotions != nil {
		for emotion, logit := range sentences.at(from).Emotions() {
			slopeOf(sentences, from)[emotionsAt+emotion] = emotionWeight * (sigmoid(logit) - l.Emotions[emotion])
		}
	}
	for index, term := range l.Terms {
		slope, logits := slopeOf(terms, firstTerm+index), terms.at(firstTerm+index)
		addSideSlope(slope, logits, term.Sides, term.Weight)
		if term.IsTerm >= 0 {
			slope[termAt] = isTermWeight * (logits.Term() - term.IsTerm)
		}
	}
}
