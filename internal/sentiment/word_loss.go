package sentiment

import (
	"math"

	"github.com/chorus/chorus/internal/opinion"
)

// The weights of the losses, where the side of a labelled sentence has 1.
const (
	reviewWeight, sentenceWeight = 0.3, 0.3
	factWeight                   = 0.2
)

const (
	// A review of n sentences has the log-odds reviewGain · Σ score / n^reviewPower.
	reviewGain, reviewPower = 2, 0.7
	// exceptions is the chance that a sentence goes against its review's rating.
	exceptions = 0.25
)

// slopes sets, for each of a lesson's passes, the slope of the loss in its logits.
func (l *lesson) slopes(passes []pass, slopes []logits) {
	clear(slopes)
	switch l.kind {
	case Rated:
		l.ratedSlopes(passes, slopes)
	case Labelled:
		l.labelledSlope(&passes[0].logits, &slopes[0])
	}
}

// labelledSlope is that of the cross-entropy over the three polarities.
func (l *lesson) labelledSlope(out, slope *logits) {
	opinion := l.Side() != opinion.Neutral
	slope[opinionLogit] = sigmoid(out[opinionLogit]) - indicator(opinion)
	if opinion {
		slope[sideLogit] = l.sideSlope(out)
	} else {
		// A fact should not lean, or it would tip the opinions that it is joined to.
		slope[sideLogit] = factWeight * (sigmoid(out[sideLogit]) - 0.5)
	}
}

func (l *lesson) sideSlope(out *logits) float32 {
	return sigmoid(out[sideLogit]+l.prior) - indicator(l.Side() == opinion.Positive)
}

// ratedSlopes learns about sentences from the rating of their review, in two
// ways. Their scores together must foretell the rating, which lets one strong
// sentence excuse the rest. And each is taken to share the review's side,
// with a chance of being an exception, which wastes no sentence.
func (l *lesson) ratedSlopes(passes []pass, slopes []logits) {
	var sum float32
	for i := range passes {
		sum += passes[i].logits.score()
	}
	gain := reviewGain / float32(math.Pow(float64(len(passes)), reviewPower))
	miss := reviewWeight * gain * (sigmoid(gain*sum+l.prior) - (1+l.Value)/2)
	for i := range passes {
		out := &passes[i].logits
		opinion, positive := sigmoid(out[opinionLogit]), sigmoid(out[sideLogit])
		slopes[i][sideLogit] = miss * opinion * 2 * positive * (1 - positive)
		slopes[i][opinionLogit] = miss * opinion * (1 - opinion) * (2*positive - 1)
		if side := float32(l.Side()); side != 0 {
			agrees := sigmoid(side * (out[sideLogit] + l.prior))
			likelihood := exceptions + (1-2*exceptions)*agrees
			slopes[i][sideLogit] -= sentenceWeight * l.Value * (1 - 2*exceptions) * agrees * (1 - agrees) / likelihood
		}
	}
}

func indicator(b bool) float32 {
	if b {
		return 1
	}
	return 0
}
