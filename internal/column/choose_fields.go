package column

var noFields = phrases("no fields")

// chooseFields finds the other columns that sort rows into a few kinds, as a version or a country does.
// None may name a person, whether a customer or one of the staff, nor be a verdict, which follows from a complaint.
func (c *chooser) chooseFields() error {
	const mostValues, fewestRowsEach = 2000, 4
	const verdicts, people = kindRating | kindScore | kindNPS | kindVerdict | kindLabel | kindDerived, kindPerson | kindRequester | kindWriter
	for _, p := range c.columns {
		n := p.parsed
		switch {
		case p.filled == 0, c.taken[p.name], p.name == c.Group, p.name == c.GroupID, p.distinct() > mostValues, fewestRowsEach*p.distinct() > float64(p.filled):
		case c.writerRank(p) > 0, n.ends(kindContact | verdicts), n.isReply(), n.wording.has(noFields), n.wording.has(ownName), n.question && p.isRatings():
		case n.has(people) && (n.ends(kindName|kindID) || n.head&people != 0 && n.unknown == 0), n.ends(kindName) && !n.has(kindProduct|kindMaker|kindVariant|kindDetail):
		case p.isSentences(), n.ends(kindDate) && 2*p.dates.Written > p.filled:
		default:
			c.Fields = append(c.Fields, p.name)
		}
	}
	return nil
}
