package opinion

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// Ratings adds ratings as whole ten-thousandths, so that the order of adding
// cannot change a mean.
type Ratings struct{ Count, Total int64 }

const ratingUnit = 1e4

// RatingsOf returns the sum of one rating, or of none.
func RatingsOf(rating *float64) Ratings {
	if rating == nil {
		return Ratings{}
	}
	return Ratings{1, int64(math.Round(*rating * ratingUnit))}
}

// Add adds other to r.
func (r *Ratings) Add(other Ratings) { r.Count, r.Total = r.Count+other.Count, r.Total+other.Total }

func (r Ratings) mean() float64 { return float64(r.Total) / ratingUnit / float64(r.Count) }

// Mean is nil where there is no rating.
func (r Ratings) Mean() *float64 {
	if r.Count == 0 {
		return nil
	}
	return new(Rounded(r.mean()))
}

// ImpactOf returns how far part moves the mean of r, or nil if that is undefined.
func (r Ratings) ImpactOf(part Ratings) *float64 {
	rest := Ratings{r.Count - part.Count, r.Total - part.Total}
	if part.Count == 0 || rest.Count == 0 {
		return nil
	}
	return new(Rounded(r.mean() - rest.mean()))
}

// CostOf returns how far the ratings of part lie under the mean of the rest, in all.
func (r Ratings) CostOf(part Ratings) float64 {
	rest := Ratings{r.Count - part.Count, r.Total - part.Total}
	if part.Count == 0 || rest.Count == 0 {
		return 0
	}
	return float64((rest.mean() - part.mean()) * float64(part.Count))
}

// Rounded keeps four decimals, and gives 0 for -0.
func Rounded(x float64) float64 { return math.Round(x*1e4)/1e4 + 0 }

// A Scale is the range of ratings, from worst to best.
type Scale struct{ Min, Max float64 }

// Parse reads "0-10", "5-1", or "10" for 1-10.
func (s *Scale) Parse(text string) error {
	low, high := "1", text
	if dash := strings.LastIndexByte(high, '-'); dash > 0 {
		low, high = high[:dash], high[dash+1:]
	}
	lowest, lowErr := strconv.ParseFloat(low, 64)
	highest, highErr := strconv.ParseFloat(high, 64)
	if lowErr != nil || highErr != nil || !(lowest < highest || lowest > highest && high != text) {
		return fmt.Errorf("rating scale %q is not a range such as 1-5 or 0-10", text)
	}
	*s = Scale{lowest, highest}
	return nil
}

// Upright returns the scale with its lower end first.
func (s Scale) Upright() Scale { return Scale{min(s.Min, s.Max), max(s.Min, s.Max)} }

// MostSteps is the most steps that a distribution of ratings has.
const MostSteps = 11

// place returns where a rating lies on the scale, from 0 to 1.
func (s Scale) place(rating float64) float64 { return (rating - s.Min) / (s.Max - s.Min) }

// Steps returns the length of a distribution: a step for each whole point, up to MostSteps.
func (s Scale) Steps() int { return int(min(max(1, math.Round(s.Max-s.Min)), MostSteps-1)) + 1 }

// StepOf returns the step of a distribution that a rating counts in.
func (s Scale) StepOf(rating float64) int {
	return int(math.Round(s.place(rating) * float64(s.Steps()-1)))
}

// Score returns a rating from -1 to 1, or 0 for none.
func (s Scale) Score(rating *float64) float32 {
	if rating == nil {
		return 0
	}
	return float32(2*s.place(*rating) - 1)
}

// Polarity reads a rating: of five stars, four is positive and two negative.
// From 0 to 10 it is a net promoter score, whose detractors go up to 6.
func (s Scale) Polarity(rating *float64) Polarity {
	switch {
	case rating == nil:
		return Unknown
	case s == Scale{0, 10} && *rating < 7:
		return Negative
	case s == Scale{0, 10} && *rating < 9:
		return Neutral
	case s.place(*rating) >= 0.65:
		return Positive
	case s.place(*rating) <= 0.4:
		return Negative
	}
	return Neutral
}
