package ingest

import (
	"fmt"
	"iter"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/chorus/chorus"
)

// namedScale returns the range in a column's name, as in "Score (0-10)" or
// "Stars, 1 to 5", if its ratings keep to it, and otherwise zero.
func (p *profile) namedScale() chorus.Scale {
	name := strings.NewReplacer(" ", "", "_", "", "to", "-", "–", "-").Replace(strings.ToLower(p.name))
	for part := range strings.FieldsFuncSeq(name, func(r rune) bool { return r != '-' && !unicode.IsDigit(r) }) {
		low, high, _ := strings.Cut(strings.Trim(part, "-"), "-")
		bottom, _ := parseNumber(low)
		top, _ := parseNumber(high)
		if (low == "0" || low == "1") && bottom < top && top <= 100 && bottom <= p.lowest && p.highest <= top {
			return chorus.Scale{Min: bottom, Max: top}
		}
	}
	return chorus.Scale{}
}

// statedScale returns the scale that the rating columns state, in their values or
// else their names, or zero. Ratings on two scales are refused, since their mean
// would be meaningless.
func statedScale(columns iter.Seq[*profile]) (chorus.Scale, error) {
	all := newProfile("")
	named := map[chorus.Scale]bool{}
	for column := range columns {
		all.merge(column)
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
		return chorus.Scale{}, &Error{last.file, last.row, fmt.Errorf("the rating %q is not on the scale of %q (%s, row %d); %s", last.value, first.value, printable(first.file), first.row, mend)}
	}
	if all.highest > tops[0] || all.lowest < 0 {
		return chorus.Scale{}, &Error{first.file, first.row, fmt.Errorf("the rating %q states a scale, but others run from %g to %g; %s", first.value, all.lowest, all.highest, mend)}
	}
	if all.lowest < 1 || tops[0] == 1 || tops[0] == 100 {
		return chorus.Scale{Max: tops[0]}, nil
	}
	return chorus.Scale{Min: 1, Max: tops[0]}, nil
}
