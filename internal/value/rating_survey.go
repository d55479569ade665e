package value

import (
	"maps"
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

// present returns those of some whole numbers that are ratings, with no fraction just below.
func (s *RatingSurvey) present(numbers ...int) []int {
	return slices.DeleteFunc(slices.Clone(numbers), func(number int) bool {
		return s.steps[number] == nil || s.steps[number].lowest != float64(number)
	})
}

func (s *RatingSurvey) goesPastFive() bool { return s.without(s.evidentCodes()).Highest > 5 }

// OwnTops returns the top of each file's scale, if it states one or plainly stops
// at 5 where others do not. It is 0 for those that may share a scale.
func OwnTops(files []*RatingSurvey) []float64 {
	low, all := 0, 0
	for _, file := range files {
		if file.goesPastFive() {
			all += file.Count
			for number, at := range file.steps {
				if number <= 5 {
					low += at.Count
				}
			}
		}
	}
	// A poor product on a scale of 10 may well stop at 5, but hardly where the others seldom go so low.
	chance, tops := float64(low+1)/float64(all+2), make([]float64, len(files))
	for i, file := range files {
		if len(file.OutOf) > 0 {
			tops[i] = slices.Max(slices.Collect(maps.Keys(file.OutOf)))
		} else if all > 0 && !file.goesPastFive() && file.Count >= 3 && file.Highest >= 4 && math.Pow(chance, float64(file.Count)) < 1e-3 {
			tops[i] = 5
		}
	}
	return tops
}
