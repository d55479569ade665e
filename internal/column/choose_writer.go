package column

import (
	"slices"
	"strings"

	"github.com/chorus/chorus/internal/format"
)

// chooseWriter finds the columns that name or reach whoever wrote a row. The surest tells people apart.
func (c *chooser) chooseWriter() error {
	surest := 0
	for _, p := range c.columns {
		rank := c.writerRank(p)
		if rank > 0 && rank != idOfWriter {
			c.Private = append(c.Private, p.name)
		}
		if rank > surest || rank > 0 && rank == surest && p.name < c.Author {
			c.Author, surest = p.name, rank
		}
	}
	slices.Sort(c.Private)
	return nil
}

const (
	partOfName = 1 + iota
	nameOfWriter
	contactOfWriter
	idOfWriter
)

func (c *chooser) writerRank(p *Profile) int {
	const naming = kindPerson | kindReview | kindText | kindName | kindTitle | kindCaption | kindID | kindFiller
	n := p.parsed
	switch {
	case p.filled == 0, p.name == c.product, p.name == c.Title, slices.Contains(c.Text, p.name), n.isReply(), c.helpDesk && inThread(p.name, c.Records):
		return 0
	case n.question:
		return rankIf(n.wording.has(ownName) && p.distinct() > min(2.5, float64(p.filled)/2)) * nameOfWriter
	case n.isContact() && n.wording.has(sharedByMany):
		return partOfName
	case n.isContact():
		// "Mobile" may be a yes or a no.
		return rankIf(p.distinct() > 2.5 || len(p.least) > len("anonymous")) * contactOfWriter
	case n.last&generalKinds&^naming != 0 || n.unknown > 0 && !n.ends(kindName|kindID) || n.has(kindProduct|kindMaker) && !n.ends(kindPerson):
		return 0
	case n.has(kindPerson) && n.ends(kindID):
		return idOfWriter
	case !p.isWords() || p.isSentences() && p.words > 3*p.filled:
		return 0
	case n.has(kindPerson) && n.wording.has(sharedByMany):
		return partOfName
	case n.has(kindPerson) && (n.ends(kindPerson|kindName) && n.unknown == 0):
		return nameOfWriter
	}
	// A bare name that is no product's, where no other column names people.
	return rankIf(n.groupRank() == vagueRank && n.ends(kindName) && format.Within(p.name, c.Records) && !slices.ContainsFunc(c.columns, func(p *Profile) bool {
		return p.parsed.has(kindPerson) && p.parsed.last&generalKinds&^naming == 0 && !p.parsed.ends(kindID) && p.parsed.unknown == 0 && !slices.Contains(c.Text, p.name)
	})) * nameOfWriter
}

var sharedByMany = phrases("shared by many")

// IsNameless reports whether a cell stands for a person with no name, as "Anonymous" does.
func IsNameless(cell string) bool { return len(cell) <= 20 && isNameless(strings.ToLower(cell)) }
