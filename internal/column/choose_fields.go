package column

import (
	"slices"
	"strings"
)

const mostFieldValues = 2000

var noFields = phrases("no fields")

// chooseFields finds the other columns that sort rows into a few kinds, as a version or a country does.
// None may name a person, whether a customer or one of the staff, nor be a verdict, which follows from a complaint.
func (c *chooser) chooseFields() error {
	const fewestRowsEach = 4
	if !c.asked.Fields {
		return nil
	}
	const verdicts, people = kindRating | kindScore | kindNPS | kindVerdict | kindLabel | kindDerived, kindPerson | kindRequester | kindWriter
	for _, p := range c.columns {
		n := p.parsed
		switch {
		case p.filled == 0, c.taken[p.name], p.name == c.Group, p.name == c.GroupID, p.distinct() > mostFieldValues, fewestRowsEach*p.distinct() > float64(p.filled):
		case c.writerRank(p) > 0, n.ends(kindContact | verdicts), n.isReply(), n.wording.has(noFields), n.wording.has(ownName), n.question && p.isRatings():
		case n.has(people) && (n.ends(kindName|kindID) || n.head&people != 0 && n.unknown == 0), n.ends(kindName) && !n.has(kindProduct|kindMaker|kindVariant|kindDetail):
		case p.isSentences(), n.ends(kindDate) && 2*p.dates.Written > p.filled, !n.has(kindProduct|kindMaker|kindDetail) && c.holdsPeople(p):
		default:
			c.Fields = append(c.Fields, p.name)
		}
	}
	return nil
}

// holdsPeople reports whether a fair part of a column's values are people's names. No list has most of those.
func (c *chooser) holdsPeople(p *Profile) bool {
	const smallestShare = 5
	if !p.isWords() {
		return false
	}
	names := slices.DeleteFunc(c.values(p, 2*mostFieldValues), func(name string) bool { return strings.TrimSpace(name) == "" })
	return smallestShare*count(names, isPersonal) >= len(names)
}
