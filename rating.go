package chorus

import (
	"fmt"
	"math"
)

// largestRating keeps sums of ratings exact in 64 bits.
const largestRating = 1e4

// settleScale returns the scale of a run: the given one, or the one that its ratings suggest.
func settleScale(records []record, given Scale) (Scale, error) {
	var ratings RatingSurvey
	for _, r := range records {
		if err := ratings.addRecord(r, given); err != nil {
			return Scale{}, err
		}
	}
	return ratings.Scale(given)
}

// A RatingSurvey finds a scale as a run does. It is for a job that is split
// among several runs, which must all be given the same Options.RatingScale.
type RatingSurvey struct {
	count           int
	lowest, highest float64
	// outside counts the ratings that do not fit each of commonTops, and keeps the first.
	outside [len(commonTops)]struct {
		count  int
		rating float64
		source Source
	}
}

// commonTops end the scales that one mistyped rating must not stretch.
var commonTops = [...]float64{5, 10}

// Add counts so many ratings of one value. An error may name their source.
func (s *RatingSurvey) Add(rating float64, count int, source Source) {
	if s.count == 0 {
		s.lowest, s.highest = rating, rating
	}
	s.count, s.lowest, s.highest = s.count+count, min(s.lowest, rating), max(s.highest, rating)
	for index, top := range commonTops {
		if strays := &s.outside[index]; rating < 0 || rating > top {
			if strays.count == 0 {
				strays.rating, strays.source = rating, source
			}
			strays.count += count
		}
	}
}

func (s *RatingSurvey) addRecord(r record, given Scale) error {
	if r.Rating == nil {
		return nil
	}
	if !(math.Abs(*r.Rating) <= largestRating) {
		return fmt.Errorf("%s%g is not a rating", r.source().prefix(), *r.Rating)
	}
	if given != (Scale{}) && (*r.Rating < given.Min || *r.Rating > given.Max) {
		return fmt.Errorf("%srating %g is outside the scale %s", r.source().prefix(), *r.Rating, given)
	}
	s.Add(*r.Rating, 1, r.source())
	return nil
}

// Scale returns given, or if that is zero the usual scale that holds the
// ratings. It fails where a stray rating or two would decide that.
func (s *RatingSurvey) Scale(given Scale) (Scale, error) {
	const fewestRatings, rarest = 10, 100
	if given != (Scale{}) || s.count == 0 {
		return given, nil
	}
	for index, strays := range s.outside {
		if s.count >= fewestRatings && s.highest > 1 && strays.count > 0 && strays.count <= max(1, s.count/rarest) {
			return Scale{}, fmt.Errorf("%srating %g does not fit the other %d, which are from 0 to %g; mend it, or give the scale with --rating-scale",
				strays.source.prefix(), strays.rating, s.count-strays.count, commonTops[index])
		}
	}
	return ScaleOf(s.lowest, s.highest), nil
}

// place returns where a rating lies on the scale, from 0 to 1.
func (s Scale) place(rating float64) float64 { return (rating - s.Min) / (s.Max - s.Min) }

// steps returns the length of Rating.Distribution.
func (s Scale) steps() int { return int(min(max(1, math.Round(s.Max-s.Min)), mostSteps-1)) + 1 }

const mostSteps = 11

// polarity reads a rating: of five stars, four is positive and two negative.
func (s Scale) polarity(rating *float64) Polarity {
	switch {
	case rating == nil:
		return ""
	case s.place(*rating) >= 0.65:
		return Positive
	case s.place(*rating) <= 0.4:
		return Negative
	}
	return Neutral
}

// A ratingSum adds ratings as whole ten-thousandths, so that the order of
// adding cannot change a mean.
type ratingSum struct{ count, total int64 }

const ratingUnit = 1e4

func sumOf(rating *float64) ratingSum {
	if rating == nil {
		return ratingSum{}
	}
	return ratingSum{1, int64(math.Round(*rating * ratingUnit))}
}

func (s *ratingSum) add(other ratingSum) { s.count, s.total = s.count+other.count, s.total+other.total }

func (s ratingSum) mean() float64 { return float64(s.total) / ratingUnit / float64(s.count) }

// impactOf returns how far part moves the mean of s, or nil if that is undefined.
func (s ratingSum) impactOf(part ratingSum) *float64 {
	rest := ratingSum{s.count - part.count, s.total - part.total}
	if part.count == 0 || rest.count == 0 {
		return nil
	}
	return new(rounded(s.mean() - rest.mean()))
}

// rounded keeps four decimals, and gives 0 for -0.
func rounded(x float64) float64 { return math.Round(x*1e4)/1e4 + 0 }
