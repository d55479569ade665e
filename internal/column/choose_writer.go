package column

import (
	"slices"
	"strings"

	"github.com/zeebo/xxh3"

	"github.com/chorus/chorus/internal/format"
	"github.com/chorus/chorus/internal/value"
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

// chooseID proposes the column of the reviews' own ids, for settleIDs to check.
func (c *chooser) chooseID() error {
	if c.asked.ID != "" {
		return nil
	}
	const allowed = kindID | kindReview | kindAnswer | kindText | kindFiller
	depth := c.named(c.Text[0]).parsed.depth
	best := c.best(func(p *Profile) int {
		n := p.parsed
		own := n.ends(kindReview|kindAnswer|kindCase) || n.wording.has(ownIDs)
		if !n.ends(kindID) || n.depth > depth || !format.Within(p.name, c.Records) || !n.wording.has(ownIDs) && (n.last&generalKinds&^allowed != 0 || n.unknown > rankIf(n.ends(kindCase))) ||
			n.has(kindPerson|kindProduct|kindReply) && n.depth > 1 && !format.Within(c.Records, strings.TrimSuffix(p.name[:strings.LastIndex(p.name, ".")+1], ".")) {
			return 0
		}
		// Of two, the one that fewer rows share.
		return 1 + 100*rankIf(own) + int(10*p.variety()+0.5)
	})
	if len(best) > 0 {
		c.ID = slices.Min(best)
	}
	return nil
}

var ownIDs = phrases("own ids")

// settleIDs drops the ids that were proposed, if rows that differ share them: the
// number of a product or an order, or a row number that starts again in each file.
func settleIDs(choosers []*chooser) {
	const mostChecked, rarestEdit = 1 << 16, 10
	choosers = slices.DeleteFunc(slices.Clone(choosers), func(c *chooser) bool { return c.ID == "" || c.asked.ID != "" })
	rows, files := 0, 0
	for _, c := range choosers {
		rows, files = rows+c.named(c.ID).filled, files+len(c.files)
	}
	if files == 1 && rows > mostChecked && choosers[0].named(choosers[0].ID).variety() > 0.97 {
		return // nearly all differ, and a large file is not worth another pass
	}
	// Ids are sampled by their hash, so that the order of the rows does not matter.
	stride := uint64(1 + rows/mostChecked)
	contents, clashes := map[uint64]uint64{}, map[uint64]bool{}
	for _, c := range choosers {
		c.everyRow(append([]string{c.ID, c.Rating}, c.Text...), func(_ string, _ int, cells []string) bool {
			if id := xxh3.HashString(cells[0]); id%stride == 0 && !value.IsMissing(cells[0]) {
				content := uint64(0)
				for _, cell := range cells[1:] {
					content = xxh3.HashStringSeed(cell, content)
				}
				if before, found := contents[id]; !found {
					contents[id] = content
				} else if before != content {
					clashes[id] = true
				}
			}
			return true
		})
	}
	for _, c := range choosers {
		// A review that was edited between two exports keeps its id. Row numbers have no such excuse.
		p := c.named(c.ID)
		edited := p.parsed.ends(kindReview|kindAnswer) && (p.ratings.Count == 0 || p.ratings.Lowest > 1) && len(clashes) <= max(1, len(contents)/rarestEdit) && len(c.Skip) == 0 ||
			p.ratings.Count == 0 && files > 1 && len(clashes) <= len(contents)/rarestEdit/5
		if len(clashes) > 0 && !edited {
			c.ID = ""
			for i := range c.files {
				c.files[i].ID = ""
			}
		}
	}
}
