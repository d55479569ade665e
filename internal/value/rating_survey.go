package value

import (
	"math"
	"slices"
	"strings"
)

// A RatingSurvey is the totals of a column's ratings.
type RatingSurvey struct {
	Count int
	// Fractions counts the ratings that are not whole numbers.
	Fractions       int
	Lowest, Highest float64
	Unread          Tally
	// OutOf counts the ratings by the top of the scale that they state.
	OutOf map[float64]*Tally

	// steps is keyed by the rating rounded up, which bounds it whatever fractions a column holds.
	steps map[int]*step
}

// A step is the ratings above one whole number, up to the next.
type step struct {
	Tally
	lowest, highest float64
	// label is the first in byte order of the cells such as "1 - Very satisfied".
	label string
}

// Add counts a cell that so many rows have, and reports whether it is a rating.
func (s *RatingSurvey) Add(file string, row int, cell string, rows int) bool {
	rating, top, ok := ParseRating(cell)
	if !ok {
		s.Unread.addRows(file, row, cell, rows)
		return false
	}
	if rating != math.Trunc(rating) {
		s.Fractions += rows
	}
	at := s.count(rating, rating, rows)
	at.addRows(file, row, cell, rows)
	if top > 0 {
		s.stating(top).addRows(file, row, cell, rows)
	} else if len(cell) > len("4.5") && at.precedes(cell) {
		at.label = strings.Clone(cell)
	}
	return true
}

func (s *step) precedes(label string) bool { return label != "" && (s.label == "" || label < s.label) }

// count adds ratings that share a step to the totals, and returns the step.
func (s *RatingSurvey) count(lowest, highest float64, rows int) *step {
	if s.Count == 0 {
		s.Lowest, s.Highest, s.steps = lowest, highest, map[int]*step{}
	}
	s.Count, s.Lowest, s.Highest = s.Count+rows, min(s.Lowest, lowest), max(s.Highest, highest)
	number := int(math.Ceil(highest))
	at := s.steps[number]
	if at == nil {
		at = &step{lowest: lowest, highest: highest}
		s.steps[number] = at
	}
	at.lowest, at.highest = min(at.lowest, lowest), max(at.highest, highest)
	return at
}

// stating returns the tally of the ratings whose scale ends at top.
func (s *RatingSurvey) stating(top float64) *Tally {
	if s.OutOf == nil {
		s.OutOf = map[float64]*Tally{}
	}
	if top = math.Ceil(top); s.OutOf[top] == nil {
		s.OutOf[top] = &Tally{}
	}
	return s.OutOf[top]
}

// Merge adds the ratings of another file.
func (s *RatingSurvey) Merge(other *RatingSurvey) { s.mergeWithout(other, nil) }

func (s *RatingSurvey) mergeWithout(other *RatingSurvey, codes []int) {
	s.Fractions += other.Fractions
	s.Unread.Merge(other.Unread)
	for top, stated := range other.OutOf {
		s.stating(top).Merge(*stated)
	}
	for number, theirs := range other.steps {
		if !slices.Contains(codes, number) {
			ours := s.count(theirs.lowest, theirs.highest, theirs.Count)
			if ours.Merge(theirs.Tally); ours.precedes(theirs.label) {
				ours.label = theirs.label
			}
		}
	}
}

// without returns the survey less the ratings that are codes.
func (s *RatingSurvey) without(codes []int) *RatingSurvey {
	rest := &RatingSurvey{}
	rest.mergeWithout(s, codes)
	return rest
}

// Stated counts the ratings that state their scale, as "8/10" does.
func (s *RatingSurvey) Stated() (count int) {
	for _, stated := range s.OutOf {
		count += stated.Count
	}
	return count
}

// UpTo counts the ratings that are no higher than a number.
func (s *RatingSurvey) UpTo(highest int) (count int) {
	for number, at := range s.steps {
		if number <= highest {
			count += at.Count
		}
	}
	return count
}

// present returns those of some whole numbers that are ratings, with no fraction just below.
func (s *RatingSurvey) present(numbers ...int) []int {
	return slices.DeleteFunc(slices.Clone(numbers), func(number int) bool {
		return s.steps[number] == nil || s.steps[number].lowest != float64(number)
	})
}

// GoesPastFive reports whether any rating that is not a code for none is above 5.
func (s *RatingSurvey) GoesPastFive() bool { return s.without(s.evidentCodes()).Highest > 5 }
