package column

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/chorus/chorus"
	"github.com/chorus/chorus/internal/format"
	"github.com/chorus/chorus/internal/phrase"
	"github.com/chorus/chorus/internal/value"
)

// namedScale returns the range in a column's name, as in "Score (0-10)" or
// "Stars, 1 to 5", if its ratings keep to it, and otherwise zero.
func (p *Profile) namedScale() chorus.Scale {
	name := strings.NewReplacer(" ", "", "_", "", "to", "-", "–", "-").Replace(strings.ToLower(p.name))
	for part := range strings.FieldsFuncSeq(name, func(r rune) bool { return r != '-' && !unicode.IsDigit(r) }) {
		low, high, _ := strings.Cut(strings.Trim(part, "-"), "-")
		bottom, _ := value.ParseNumber(low)
		top, _ := value.ParseNumber(high)
		if (low == "0" || low == "1") && bottom < top && top <= 100 && bottom <= p.lowest && p.highest <= top {
			return chorus.Scale{Min: bottom, Max: top}
		}
	}
	return chorus.Scale{}
}

// SettleScale returns the scale that the choices' ratings state, or zero. It turns off
// those that are not on the scale of most, since their sum would be meaningless.
func SettleScale(choices []*Choice, asked Request) (scale chorus.Scale, notes []string, err error) {
	const enoughToTell = 20
	choices = slices.DeleteFunc(slices.Clone(choices), func(c *Choice) bool { return c.rating == nil || c.rating.ratings == 0 })
	top := func(p *Profile) float64 { return cmp.Or(p.namedScale(), chorus.ScaleOf(p.lowest, p.highest)).Max }
	counts, usual := map[float64]int{}, 0.0
	for _, c := range choices {
		p := c.rating
		if counts[top(p)] += p.ratings; counts[top(p)] > counts[usual] || counts[top(p)] == counts[usual] && top(p) > usual {
			usual = top(p)
		}
	}
	var used []*Profile
	for _, c := range choices {
		if p := c.rating; asked.Rating == "" && (top(p) > usual || top(p) < usual && p.ratings >= enoughToTell) {
			notes = append(notes, fmt.Sprintf("%s: column %q is not used for ratings, since its scale ends at %g and most end at %g; summarize the file on its own",
				phrase.Printable(c.file), p.name, top(p), usual))
			c.Columns.Rating = ""
		} else {
			used = append(used, p)
		}
	}
	scale, err = StatedScale(used...)
	return scale, notes, err
}

// StatedScale returns the scale that the rating columns state, in their values or
// else their names, or zero. Ratings on two scales are refused, since their mean
// would be meaningless.
func StatedScale(columns ...*Profile) (chorus.Scale, error) {
	all := NewProfile("")
	named := map[chorus.Scale]bool{}
	for _, column := range columns {
		all.Merge(column)
		named[column.namedScale()] = true
	}
	tops := slices.Sorted(maps.Keys(all.outOf))
	if scales := slices.Collect(maps.Keys(named)); len(tops) == 0 && len(scales) == 1 {
		return scales[0], nil
	} else if len(tops) == 0 {
		return chorus.Scale{}, nil
	}
	first, last := all.outOf[tops[0]], all.outOf[tops[len(tops)-1]]
	const mend = "put the ratings on one scale, or say --rating none"
	if len(tops) > 1 {
		return chorus.Scale{}, &format.Error{File: last.File, Row: last.Row, Err: fmt.Errorf("the rating %q is not on the scale of %q (%s, row %d); %s", last.Value, first.Value, phrase.Printable(first.File), first.Row, mend)}
	}
	if all.highest > tops[0] || all.lowest < 0 {
		return chorus.Scale{}, &format.Error{File: first.File, Row: first.Row, Err: fmt.Errorf("the rating %q states a scale, but others run from %g to %g; %s", first.Value, all.lowest, all.highest, mend)}
	}
	if all.lowest < 1 || tops[0] == 1 || tops[0] == 100 {
		return chorus.Scale{Max: tops[0]}, nil
	}
	return chorus.Scale{Min: 1, Max: tops[0]}, nil
}
