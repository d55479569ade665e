package column

import (
	"slices"
	"strings"

	"github.com/zeebo/xxh3"

	"github.com/chorus/chorus/internal/format"
	"github.com/chorus/chorus/internal/value"
)

// chooseID proposes the column of the reviews' own ids, for settleIDs to check.
func (c *chooser) chooseID() error {
	if c.asked.ID != "" {
		return nil
	}
	best := c.best(func(p *Profile) int {
		// The id must be that of the text's record, not of something beside it.
		record := p.name[:max(0, strings.LastIndex(strings.ReplaceAll(p.name, ". ", "  "), "."))]
		if !p.parsed.ends(kindID) || !format.Within(p.name, c.Records) || !format.Within(c.Text[0], record) {
			return 0
		}
		// Of two, the one that fewer rows share.
		return p.parsed.idRank() * (100 + int(10*p.variety()+0.5))
	})
	if len(best) > 0 {
		c.ID = slices.Min(best)
	}
	return nil
}

// idRank is 2 for a name that says that an id is the review's, 1 for a bare one, and else 0.
func (n name) idRank() int {
	const allowed = kindID | kindReview | kindAnswer | kindText | kindFiller
	switch {
	case n.wording.has(ownIDs):
		return 2
	case n.last&generalKinds&^allowed != 0 || n.unknown > rankIf(n.ends(kindCase)):
		return 0
	}
	return 1 + rankIf(n.ends(kindReview|kindAnswer|kindCase))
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
		edited := p.parsed.idRank() > 1 && (p.ratings.Count == 0 || p.ratings.Lowest > 1) && len(c.Skip) == 0 && len(clashes) <= max(rankIf(files > 1), len(contents)/rarestEdit)
		if len(clashes) > 0 && !edited {
			c.ID = ""
			for i := range c.files {
				c.files[i].ID = ""
			}
		}
	}
}
