package column

import (
	"slices"

	"github.com/chorus/chorus/internal/format"
)

func (c *chooser) chooseGroup() error {
	best := c.best(c.groupRank)
	// Columns that split the rows alike, such as an id and a SKU, are as good as each other.
	if len(best) > 1 && c.alike(best) {
		best = best[:1]
	}
	if len(best) == 1 {
		best[0] = c.readable(best[0])
		c.product = best[0]
	}
	if c.asked.GroupBy == "" {
		return c.take(&c.Group, "group-by", best)
	}
	if p := c.named(c.Group); p != nil && (p.parsed.groupRank() > 0 || c.product == "" && p.parsed.all == 0) {
		c.product = c.Group
	}
	return nil
}

func (c *chooser) groupRank(p *Profile) int {
	if c.table.Headerless {
		return max(p.parsed.groupRank(), rankIf(p.isWords() && p.repeats())) // Only a folder, as in product=Lamp, gives a name.
	}
	rank := p.parsed.groupRank()
	// Outside the array of reviews, a name or an id is their parent's.
	parents := !format.Within(p.name, c.Records)
	switch {
	case parents && rank == 0:
		return rankIf(p.parsed.last == kindID && p.parsed.unknown == 0)
	case rank == vagueRank && !parents && !c.namesProducts(p):
		return 0
	case rank > vagueRank && 10*p.filled < 9*c.named(c.Text[0]).filled:
		// A name that many rows lack would lump their products together.
		return max(vagueRank, rank-20)
	}
	return rank
}

// namesProducts reports whether a bare "name" or "title" is a product's rather
// than a reviewer's or a review's. First names recur too, but there are many.
func (c *chooser) namesProducts(p *Profile) bool {
	if !p.isWords() || !p.repeats() {
		return false
	}
	if p.parsed.ends(kindTitle) {
		// Headings such as "Five Stars" recur as well, but are short.
		return p.variety() < 0.2 && p.words > 4*p.filled
	}
	return c.hasReviewers() || p.variety() < 0.05 || p.variety()*float64(p.filled) < 20
}

func (c *chooser) hasReviewers() bool {
	return slices.ContainsFunc(c.columns, func(p *Profile) bool {
		return p.parsed.has(kindPerson) && !p.parsed.ends(kindText|kindReview|kindRating)
	})
}

// readable returns a bare "name" column in place of an id or a brand, if the
// rows show that it names the products.
func (c *chooser) readable(chosen string) string {
	n := c.named(chosen).parsed
	names := c.best(func(p *Profile) int {
		return rankIf(p.parsed.groupRank() == vagueRank && p.parsed.ends(kindName) && p.isWords() && p.repeats())
	})
	if len(names) != 1 || n.has(kindProduct) && !n.ends(kindID) {
		return chosen
	}
	if c.alike([]string{chosen, names[0]}) || !n.has(kindProduct) && c.hasReviewers() && c.determines(names[0], chosen) {
		return names[0]
	}
	return chosen
}
