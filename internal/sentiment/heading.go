package sentiment

import (
	"github.com/chorus/chorus/internal/opinion"
	"github.com/chorus/chorus/internal/text"
)

// underHeading corrects a reading for the heading that it stands under:
// "parking" is a complaint after "Cons:". Only a sure reading overrules one.
func underHeading(reading Reading, flags text.Flags) Reading {
	const headingScore, overruling = 0.7, 0.9
	var side opinion.Polarity
	switch {
	case flags&text.UnderPros != 0:
		side = opinion.Positive
	case flags&text.UnderCons != 0:
		side = opinion.Negative
	default:
		return reading
	}
	if reading.Polarity == side || reading.Polarity == -side && abs(reading.Score) >= overruling {
		return reading
	}
	return Reading{Score: headingScore * float32(side), Polarity: side}
}
