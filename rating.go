package chorus

import (
	"fmt"
	"math"
)

// largestRating keeps sums of ratings exact in 64 bits.
const largestRating = 1e4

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

func (s *RatingSurvey) addDocument(r *Document, given Scale) error {
	if r.Rating == nil {
		return nil
	}
	if !(math.Abs(*r.Rating) <= largestRating) {
		return fmt.Errorf("%s%g is not a rating", r.Source.prefix(), *r.Rating)
	}
	if given != (Scale{}) && (*r.Rating < given.upright().Min || *r.Rating > given.upright().Max) {
		return fmt.Errorf("%srating %g is outside the scale %s", r.Source.prefix(), *r.Rating, given)
	}
	s.Add(*r.Rating, 1, r.Source)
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
