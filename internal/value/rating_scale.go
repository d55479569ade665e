package value

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/chorus/chorus"
	"github.com/chorus/chorus/internal/groupname"
	"github.com/chorus/chorus/internal/phrase"
)

var fiveStars = chorus.Scale{Min: 1, Max: 5}

// A RatingKey turns a file's cells into ratings on the scale of the run.
type RatingKey struct {
	// RatingWords is nil unless the ratings are words, such as "Excellent".
	RatingWords RatingWords `json:"rating_words,omitempty"`
	// Unrated are the numbers that stand for no rating.
	Unrated []int `json:"unrated,omitempty"`
	// Reversed is true if the lowest number is the best.
	Reversed bool `json:"reversed,omitempty"`
	// From is the file's scale, and To the run's if that is another.
	From chorus.Scale `json:"rating_scale,omitzero"`
	To   chorus.Scale `json:"converted_to,omitzero"`
}

// Read returns a cell's rating, if it has one.
func (k *RatingKey) Read(cell string) (rating float64, ok bool) {
	rating, _, ok = ParseRating(k.RatingWords.Numbered(cell))
	if !ok || slices.ContainsFunc(k.Unrated, func(code int) bool { return float64(code) == rating }) {
		return 0, false
	}
	if k.Reversed {
		rating = k.From.Min + k.From.Max - rating
	}
	if k.To != (chorus.Scale{}) {
		rating = k.To.Min + (rating-k.From.Min)*(k.To.Max-k.To.Min)/(k.From.Max-k.From.Min)
	}
	return rating, true
}

// Hints are what is known of a column's scale beside its ratings.
type Hints struct {
	// Name is the column's, which may give a range or say which end is best.
	Name string
	// Given is the user's scale, which binds. Expected holds only if the ratings keep to it.
	Given, Expected chorus.Scale
}

// TellScale reports whether the hints name a scale, which all files then share.
func (h Hints) TellScale() bool {
	return cmp.Or(h.Given, h.Expected, ScaleInName(h.Name)) != chorus.Scale{}
}

// unratedCodes are what shops and statistics programs write for no rating, off the scale's ends.
var unratedCodes = []int{-999, -99, -9, -1, 0, 9, 77, 88, 97, 98, 99, 999}

func isUnratedCode(rating float64) bool {
	return rating == float64(int(rating)) && slices.Contains(unratedCodes, int(rating))
}

// Key settles the scale, the codes for no rating and which end is best. Its notes tell of what was inferred.
func (s *RatingSurvey) Key(hints Hints) (key RatingKey, notes []string, err error) {
	// The run itself turns the ratings round on a scale given as 5-1.
	turned := hints.Given.Min > hints.Given.Max
	if turned {
		hints.Given = chorus.Scale{Min: hints.Given.Max, Max: hints.Given.Min}
	}
	labels := s.labels(hints.Name)
	for number, label := range labels {
		if isUnrated(label) {
			key.Unrated = append(key.Unrated, s.present(number)...)
		}
	}
	rated := s.without(key.Unrated)
	known, err := rated.knownScale(hints, labels)
	if err != nil {
		return key, nil, err
	}
	if key.From = known; known != (chorus.Scale{}) {
		key.Unrated = append(key.Unrated, rated.codesOff(known)...)
	} else {
		key.Unrated = append(key.Unrated, rated.evidentCodes()...)
		if key.From, notes, err = s.without(key.Unrated).inferScale(); err != nil {
			return key, nil, err
		}
	}
	slices.Sort(key.Unrated)
	for _, code := range key.Unrated {
		notes = append(notes, s.steps[code].Note(fmt.Sprintf("kept without a rating, since %d is treated as a missing value on the scale %s; --rating-scale gives another", code, key.From))...)
	}
	// Good words at low numbers, and bad ones at high, sum to less than 0.
	agreement := 0.0
	for _, number := range slices.Sorted(maps.Keys(labels)) {
		if step := stepOf(labels[number]); step > 0 {
			agreement += (step - 3) * (float64(number) - (key.From.Min+key.From.Max)/2)
		}
	}
	if key.Reversed = agreement <= -2 && !turned; key.Reversed {
		notes = append(notes, fmt.Sprintf("the labels of %q put %g best, so the ratings are reversed to make %g best", hints.Name, key.From.Min, key.From.Max))
	}
	return key, notes, nil
}

var (
	labelInName = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(\d+) ?(?:=|is|being) ?(?:the )?(\pL[\pL ]*?) *(?:[^\pL ]|$|\b(?:and|to)\b)`)
	})
	rangeInName = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?:^|\D)([01])[ _]*(?:\([^()]*\) *)?(?:-|–|to)[ _]*(\d+)`)
	})
)

// labels returns the folded words beside each number, in the cells or in a name such as "Rating (1 = best)".
func (s *RatingSurvey) labels(name string) map[int]string {
	labels := map[int]string{}
	if strings.Contains(name, "1") && (strings.Contains(name, "=") || strings.Contains(name, " is ") || strings.Contains(name, " being ")) {
		for _, match := range labelInName().FindAllStringSubmatch(strings.ToLower(name), -1) {
			number, _ := strconv.Atoi(match[1])
			labels[number] = match[2]
		}
	}
	for number, at := range s.steps {
		if label := strings.Trim(at.label, "0123456789.,"+labelMarks); label != "" {
			labels[number] = groupname.Fold(label)
		}
	}
	return labels
}

// ScaleInName returns the range in a name such as "Score (0-10)" or "Stars, 1 to 5", or zero.
func ScaleInName(name string) chorus.Scale {
	if strings.ContainsAny(name, "01") {
		for _, match := range rangeInName().FindAllStringSubmatch(strings.ToLower(name), -1) {
			bottom, _ := ParseNumber(match[1])
			if top, _ := ParseNumber(match[2]); bottom < top && top <= highestRating {
				return chorus.Scale{Min: bottom, Max: top}
			}
		}
	}
	return chorus.Scale{}
}

// knownScale returns the scale that is given, stated or expected, or zero.
// Ratings that state two are refused, since their mean would be meaningless.
func (s *RatingSurvey) knownScale(hints Hints, labels map[int]string) (chorus.Scale, error) {
	const mend = "put the ratings on one scale, or use --rating none"
	tops := slices.Sorted(maps.Keys(s.OutOf))
	switch {
	case len(tops) > 1:
		first, last := s.OutOf[tops[0]], s.OutOf[tops[len(tops)-1]]
		return chorus.Scale{}, last.errorf("the rating %q is not on the scale of %q (%s, row %d); %s", last.Value, first.Value, phrase.Printable(first.File), first.Row, mend)
	case hints.Given != chorus.Scale{}:
		return hints.Given, nil
	case len(tops) == 1:
		stated := chorus.Scale{Min: 1, Max: tops[0]}
		if s.Lowest < 1 || stated.Max == 1 || stated.Max == 100 {
			stated.Min = 0
		}
		if first := s.OutOf[stated.Max]; !s.keepsTo(stated) {
			return stated, first.errorf("the rating %q states a scale, but others run from %g to %g; %s", first.Value, s.Lowest, s.Highest, mend)
		}
		return stated, nil
	}
	// A label such as "Very satisfied" marks the scale's end, and so does the last in the column's name.
	var labelled chorus.Scale
	for number, label := range labels {
		inName := len(labels) > 1 && !isUnrated(label) && (s.steps[number] == nil || s.steps[number].label == "")
		if step := stepOf(label); (step == 1 || step == 5 || step == 0 && inName) && number >= 4 && float64(number) > labelled.Max {
			labelled = chorus.Scale{Min: 1, Max: float64(number)}
		}
	}
	if labelled.Max > 0 && labels[0] != "" && !isUnrated(labels[0]) || labelled.Max == hints.Expected.Max {
		labelled.Min = 0
	}
	for _, scale := range []chorus.Scale{ScaleInName(hints.Name), labelled, hints.Expected} {
		if scale != (chorus.Scale{}) && s.keepsTo(scale) {
			return scale, nil
		}
	}
	return chorus.Scale{}, nil
}

func (s *RatingSurvey) codesOff(scale chorus.Scale) []int {
	return slices.DeleteFunc(s.present(unratedCodes...), func(code int) bool { return scale.Min <= float64(code) && float64(code) <= scale.Max })
}

func (s *RatingSurvey) keepsTo(scale chorus.Scale) bool {
	rest := s.without(s.codesOff(scale))
	return rest.Count > 0 && scale.Min <= rest.Lowest && rest.Highest <= scale.Max
}

// enoughRatings is how many it takes for a number's absence to mean something.
const enoughRatings = 20

// evidentCodes returns the codes that a gap sets off from the ratings.
func (s *RatingSurvey) evidentCodes() (codes []int) {
	try := func(fits func(rest *RatingSurvey) bool, numbers ...int) {
		more := slices.Concat(codes, s.present(numbers...))
		if rest := s.without(more); rest.Count > 0 && fits(rest) {
			codes = more
		}
	}
	try(func(*RatingSurvey) bool { return true }, -999, 999)
	try(func(rest *RatingSurvey) bool { return rest.Highest <= 10 }, 77, 88, 97, 98, 99)
	try(func(rest *RatingSurvey) bool { return rest.Lowest >= 0 && rest.Highest >= 4 }, -99, -9, -1)
	try(func(rest *RatingSurvey) bool { return rest.Highest == 5 && rest.Count >= enoughRatings }, 9)
	try(func(rest *RatingSurvey) bool { return rest.Highest == 5 && rest.Lowest > 1 }, 0)
	return codes
}

// inferScale returns the scale of ratings that state none. It fails where they fit two.
func (s *RatingSurvey) inferScale() (chorus.Scale, []string, error) {
	var usual chorus.RatingSurvey
	for _, number := range slices.Sorted(maps.Keys(s.steps)) {
		at := s.steps[number]
		usual.Add(at.lowest, at.Count, chorus.Source{File: at.File, Row: at.Row})
		usual.Add(at.highest, 0, chorus.Source{})
	}
	scale, err := usual.Scale(chorus.Scale{})
	bottom, top, whole := s.steps[0], s.steps[int(s.Highest)], s.Fractions == 0 && s.Lowest >= 0
	switch {
	case err != nil:
	case s.Highest == 5 && s.Lowest == 0 && s.without([]int{0}).Lowest == 1:
		err = bottom.errorf("the rating 0 may be the worst, or a missing value; use --rating-scale 0-5 or 1-5")
	case whole && s.Count >= enoughRatings && s.Highest == 6:
		err = top.errorf("no rating is above 6, which may or may not be the best; use --rating-scale, such as %g-6 or 0-10", scale.Min)
	case whole && s.Count >= enoughRatings/2 && s.Highest == 7, whole && s.Count >= enoughRatings && s.Lowest == 0 && 2 <= s.Highest && s.Highest <= 4:
		scale.Max = s.Highest
		return scale, []string{fmt.Sprintf("%s: the ratings are read as %g to %g, since none is higher; --rating-scale gives another scale", phrase.Printable(top.File), scale.Min, scale.Max)}, nil
	}
	return scale, nil, err
}
