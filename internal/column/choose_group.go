package column

import (
	"maps"
	"slices"
	"strings"

	"github.com/zeebo/xxh3"

	"github.com/chorus/chorus/internal/format"
	"github.com/chorus/chorus/internal/groupname"
	"github.com/chorus/chorus/internal/lang"
	"github.com/chorus/chorus/internal/phrase"
	"github.com/chorus/chorus/internal/value"
)

var (
	isNameless  = lang.Set(list("nameless").Phrases)
	isGivenName = lang.Set(list("given names").Words)
)

// fewRows is too few for a product to be sure to recur.
const fewRows = 10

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
		if len(best) == 1 {
			c.findNamesakes(c.named(best[0]))
		}
		return c.take(&c.Group, "group-by", best)
	}
	if p := c.named(c.Group); p != nil && (p.parsed.groupRank() > 0 || c.product == "" && p.parsed.all&generalKinds == 0) {
		c.product = c.Group
	}
	return nil
}

func (c *chooser) groupRank(p *Profile) int {
	if c.table.Headerless && p.parsed.groupRank() <= vagueRank {
		return rankIf(p.isWords() && p.repeats())
	}
	n, rank := p.parsed, p.parsed.groupRank()
	// Outside the array of reviews, a name or an id is their parent's.
	parents := !format.Within(p.name, c.Records)
	switch {
	case c.helpDesk && !n.has(kindProduct) && (rank <= vagueRank || n.has(kindAccount)):
		return 0
	case parents && rank == 0:
		return rankIf(n.last == kindID && n.unknown == 0)
	case parents:
	case rank == vagueRank && !c.namesProducts(p), rank > vagueRank && !n.has(kindProduct) && c.isReviewersOwn(p):
		return 0
	}
	// A name that many rows lack would lump their products together.
	if rank > vagueRank && 10*p.filled < 9*c.named(c.Text[0]).filled {
		return max(vagueRank, rank-20)
	}
	return rank
}

// isReviewersOwn reports whether a shop, company or place is the reviewer's, not what is reviewed: few rows share one.
func (c *chooser) isReviewersOwn(p *Profile) bool {
	switch place := p.parsed.ends(kindPlace) && !p.parsed.ends(kindID); {
	case place && p.isRatings() && p.ratings.Highest <= 10: // a hotel's mark for its location
		return true
	case p.filled < fewRows:
		return false
	case place && c.hasReviewers():
		return p.variety() > 0.1 && p.distinct() > 2.5
	}
	return !p.repeats() || c.hasContacts() && p.variety() > 0.3
}

// namesProducts reports whether a bare "name" or "title" is a product's rather than a reviewer's or a review's.
func (c *chooser) namesProducts(p *Profile) bool {
	const mostLookedAt = 2000
	if !p.isWords() || !p.repeats() || p.parsed.ends(kindTitle) && (p.variety() > 0.26 || !p.parsed.ends(kindCaption) && p.words <= 4*p.filled) {
		return false
	}
	if p.parsed.ends(kindTitle) {
		// Headings such as "Great product" recur as well.
		titles := c.values(p, mostLookedAt)
		return p.words > 4*p.filled && p.variety() < 0.2 || len(titles) > 0 && (2*count(titles, value.Judges) <= len(titles) || c.hasFacts(p))
	}
	if c.hasReviewers() {
		return true
	}
	names := c.values(p, mostLookedAt)
	return (p.variety() < 0.05 || p.distinct() < 20) && !slices.ContainsFunc(names, isNameless) && 2*count(names, isPersonal) <= len(names)
}

// hasFacts reports whether another column, such as a year or an author, follows from this one. Only a rating follows from a heading.
func (c *chooser) hasFacts(titles *Profile) bool {
	return slices.ContainsFunc(c.columns, func(p *Profile) bool {
		return p != titles && !c.taken[p.name] && p.distinct() > 1.5 && !p.isRatings() && p.parsed.ratingRank() == 0 && !p.parsed.ends(kindDetail) && c.determines(titles.name, p.name)
	})
}

// isPersonal knows a folded name such as "jane roe" or "priyanka s.".
func isPersonal(name string) bool {
	words := strings.Fields(name)
	last := words[len(words)-1]
	return len(words) <= 3 && (isGivenName(words[0]) || len(last) == 2 && last[1] == '.')
}

func count(values []string, holds func(string) bool) (n int) {
	for _, v := range values {
		n += rankIf(holds(v))
	}
	return n
}

func (c *chooser) hasReviewers() bool {
	return slices.ContainsFunc(c.columns, func(p *Profile) bool {
		return p.parsed.has(kindPerson) && !p.parsed.question && !p.parsed.ends(kindText|kindRating|kindDate) && !slices.Contains(c.Text, p.name)
	})
}

func (c *chooser) hasContacts() bool {
	return slices.ContainsFunc(c.columns, func(p *Profile) bool { return p.parsed.isContact() && p.filled > 0 })
}

// readable returns a bare "name" or "title" in place of an id or a brand, if the
// rows show that it names the products.
func (c *chooser) readable(chosen string) string {
	n := c.named(chosen).parsed
	names := c.best(func(p *Profile) int {
		return rankIf(p.parsed.groupRank() == vagueRank && p.isWords() && p.repeats()) * (2*rankIf(p.parsed.ends(kindName)) + rankIf(p.parsed.ends(kindCaption)))
	})
	if len(names) != 1 || n.has(kindProduct) && !n.ends(kindID) {
		return chosen
	}
	if c.alike([]string{chosen, names[0]}) || !n.has(kindProduct) && c.named(names[0]).parsed.ends(kindName) && c.hasReviewers() && c.determines(names[0], chosen) {
		return names[0]
	}
	return chosen
}

// findNamesakes looks for products that share a name, and that an id tells apart.
func (c *chooser) findNamesakes(names *Profile) {
	const subject = kindProduct | kindMaker
	if names.parsed.ends(kindID) {
		return
	}
	ids := c.best(func(p *Profile) int {
		n := p.parsed
		return n.groupRank() * rankIf(n.ends(kindID) && !n.ends(kindVariant) && n.all&subject == names.parsed.all&subject && (p.variety() < 0.9 || p.filled < fewRows))
	})
	for _, id := range ids {
		first, shared := map[uint64]uint64{}, map[string]bool{}
		seen := map[[2]uint64]bool{}
		c.everyRow([]string{names.name, id}, func(_ string, _ int, cells []string) bool {
			pair := [2]uint64{xxh3.HashString(cells[0]), xxh3.HashString(cells[1])}
			if seen[pair] || cells[0] == "" || value.IsMissing(cells[1]) {
				return true
			}
			seen[pair] = true
			key := groupname.Key(cells[0])
			name, number := xxh3.HashString(key), pair[1]
			if before, found := first[name]; !found {
				first[name] = number
			} else if before != number {
				shared[strings.Clone(key)] = true
			}
			return len(seen) <= mostKeys
		})
		// Of two ids, the finer may be that of a size or a colour.
		if c.GroupID == "" || len(shared) < len(c.Namesakes) {
			c.GroupID, c.Namesakes = id, slices.Sorted(maps.Keys(shared))
		}
	}
	if len(c.Namesakes) == 0 {
		c.GroupID = ""
		return
	}
	c.notef("products that share a name are distinguished by %q: %s, such as %q", c.GroupID, phrase.Plural(len(c.Namesakes), "name"), c.Namesakes[0])
}
