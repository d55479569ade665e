package record

import (
	"fmt"
	"math"

	"github.com/chorus/chorus/internal/opinion"
)

// largestRating keeps sums of ratings exact in 64 bits.
const largestRating = 1e4

// A ScaleSurvey settles the scale of a run's ratings.
type ScaleSurvey struct {
	// Given is the user's, or zero.
	Given opinion.Scale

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
func (s *ScaleSurvey) Add(rating float64, count int, source Source) {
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

// Admit checks and counts the rating of a document, and turns it round if the given scale puts the best first.
func (s *ScaleSurvey) Admit(d *Document) error {
	switch given := s.Given.Upright(); {
	case d.Rating == nil:
		return nil
	case !(math.Abs(*d.Rating) <= largestRating):
		return fmt.Errorf("%s%g is not a rating", d.prefix(), *d.Rating)
	case given != opinion.Scale{} && (*d.Rating < given.Min || *d.Rating > given.Max):
		return fmt.Errorf("%srating %g is outside the scale %g-%g", d.prefix(), *d.Rating, s.Given.Min, s.Given.Max)
	case given != s.Given:
		d.Rating = new(given.Min + given.Max - *d.Rating)
	}
	s.Add(*d.Rating, 1, d.Source)
	return nil
}

// Scale returns the given one upright, or else the usual scale that holds the
// ratings. It fails where a stray rating or two would decide that.
func (s *ScaleSurvey) Scale() (opinion.Scale, error) {
	const fewestRatings, rarest = 10, 100
	if s.Given != (opinion.Scale{}) || s.count == 0 {
		return s.Given.Upright(), nil
	}
	for index, strays := range s.outside {
		if s.count >= fewestRatings && s.highest > 1 && strays.count > 0 && strays.count <= max(1, s.count/rarest) {
			return opinion.Scale{}, fmt.Errorf("%srating %g does not fit the other %d, which are from 0 to %g; fix it, or give the scale with --rating-scale",
				strays.source.prefix(), strays.rating, s.count-strays.count, commonTops[index])
		}
	}
	return UsualScale(s.lowest, s.highest), nil
}

// usualScales are tried in order, so each is the tightest fit left.
var usualScales = []opinion.Scale{{Max: 1}, {Min: -1, Max: 1}, {Min: 1, Max: 5}, {Max: 5}, {Min: 1, Max: 10}, {Max: 10}, {Max: 100}}

// UsualScale returns the usual scale that holds ratings from lowest to highest.
func UsualScale(lowest, highest float64) opinion.Scale {
	if lowest == 1 && highest == 1 {
		// A file of nothing but ones is more often the one-star reviews than
		// the thumbs up.
		return opinion.Scale{Min: 1, Max: 5}
	}
	for _, scale := range usualScales {
		if scale.Min <= lowest && highest <= scale.Max {
			return scale
		}
	}
	return opinion.Scale{Min: min(lowest, 0), Max: max(highest, 0)}
}

// prefix names the source at the start of an error message.
func (s Source) prefix() (place string) {
	if s.File != "" {
		place = s.File + ": "
	}
	if s.Row != 0 {
		return fmt.Sprintf("%srow %d: ", place, s.Row)
	}
	if s.ID != "" {
		return fmt.Sprintf("%sid %q: ", place, s.ID)
	}
	return place
}
