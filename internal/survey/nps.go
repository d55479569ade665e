// Package survey holds the figures that surveys are read by: the net promoter score, what each
// complaint costs, and the answers to each question. All come from tallies that add up exactly.
package survey

import (
	"math"

	"github.com/chorus/chorus/internal/opinion"
)

// An Interval is an estimate, and the ends of its 95% confidence interval.
type Interval struct{ Estimate, Low, High float64 }

func (i Interval) times(factor float64) Interval {
	return Interval{opinion.Rounded(factor * i.Estimate), opinion.Rounded(factor * i.Low), opinion.Rounded(factor * i.High)}
}

// z95 leaves 2.5% of a normal distribution on either side.
const z95 = 1.959963984540054

// HasNPS reports whether ratings on a scale make a net promoter score.
func HasNPS(scale opinion.Scale) bool { return scale == opinion.Scale{Max: 10} }

// An NPS is the percentage of promoters less that of detractors.
type NPS struct {
	Interval
	Promoters, Passives, Detractors int
}

// promotion is 1 for a promoter's step of the scale, 0 for a passive's and -1 for a detractor's.
func promotion(step int) int { return int(opinion.Scale{Max: 10}.Polarity(new(float64(step)))) }

// NPSOf takes the number of ratings at each step from 0 to 10. The interval is the adjusted Wald one, AW(3, T),
// of Rocks (2016), "Interval estimation for the Net Promoter Score": three answers are added, half of them passive.
func NPSOf(distribution []int) NPS {
	var counts [3]int
	for step, count := range distribution {
		counts[1+promotion(step)] += count
	}
	detractors, promoters, all := float64(counts[0]), float64(counts[2]), float64(counts[0]+counts[1]+counts[2])
	centre, sided := (promoters-detractors)/(all+3), (promoters+detractors+1.5)/(all+3)
	score, margin := (promoters-detractors)/all, z95*math.Sqrt((sided-centre*centre)/(all+3))
	interval := Interval{score, max(-1, min(score, centre-margin)), min(1, max(score, centre+margin))}
	return NPS{interval.times(100), counts[2], counts[1], counts[0]}
}
