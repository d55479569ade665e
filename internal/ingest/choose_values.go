package ingest

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/chorus/chorus"
)

func (c *chooser) chooseRating() error {
	if c.opts.Rating == "" {
		if err := c.take(&c.Rating, "rating", c.bestRatings()); err != nil {
			return err
		}
		c.tryWordedRatings()
	} else if p := c.named(c.Rating); p != nil && p.badRatings.count > p.ratings {
		if err := c.readRatingWords(p); err != nil {
			return fmt.Errorf("--rating: column %q cannot be read, since %w", p.name, err)
		}
	}
	p := c.named(c.Rating)
	if p == nil {
		if c.opts.Rating == "" {
			c.explainUnused("ratings", func(p *profile) (bool, tally) { return p.parsed.ratingRank() >= sureRank, p.badRatings })
		}
		return nil
	}
	if t := p.badRatings; t.count > p.ratings {
		return &Error{t.file, t.row, fmt.Errorf("--rating: %q in column %q is not a rating such as 4, 4.5, 8/10 or Excellent", t.value, p.name)}
	}
	c.notes = append(c.notes, p.badRatings.note("kept without a rating, which could not be read")...)
	return nil
}

// bestRatings returns the columns of numbers that are likeliest to be the reviews' ratings.
func (c *chooser) bestRatings() []string {
	// A column that varies within products is the reviews' own, and one that does not, beside it, is an average.
	best := c.best(c.ratingRank)
	if len(best) == 1 && c.productsRecur(c.named(best[0])) && c.determines(c.product, best[0]) {
		if own := c.best(c.ownRatingRank); len(own) > 0 {
			best = own
		}
	}
	if len(best) > 1 && c.alike(best) {
		return best[:1]
	} else if len(best) > 1 {
		// Of two alike in name, one that never varies within a product is its average.
		if own := slices.DeleteFunc(slices.Clone(best), func(name string) bool { return c.determines(c.product, name) }); len(own) > 0 {
			return own
		}
	}
	return best
}

// tryWordedRatings looks for ratings in words, if there are none in numbers.
func (c *chooser) tryWordedRatings() {
	best := c.best(func(p *profile) int {
		rank := p.parsed.ratingRank()
		return rank * rankIf(rank >= sureRank && !p.isRatings() && within(p.name, c.Records))
	})
	if c.Rating != "" || len(best) != 1 {
		return
	}
	p := c.named(best[0])
	if err := c.readRatingWords(p); err != nil {
		c.taken[p.name] = true // so that it is explained only once
		c.notes = append(c.notes, fmt.Sprintf("%s: column %q is not used for ratings, since %v", printable(p.badRatings.file), p.name, err))
	}
}

func (c *chooser) ratingRank(p *profile) int {
	rank := p.parsed.ratingRank()
	stated := 0
	for _, t := range p.outOf {
		stated += t.count
	}
	switch {
	case !p.isRatings() || !within(p.name, c.Records):
		return 0
	case c.headerless && stated == 0:
		// Row numbers never repeat, and counts of votes start at 0.
		return rankIf(p.fractions <= p.filled/2 && p.ratings >= p.filled*9/10 && p.highest <= 10 && (p.lowest >= 1 || p.lowest == 0 && p.highest == 1) && (p.highest <= 5 || p.variety() < 0.9))
	case rank == 0 && len(p.outOf) == 1 && 2*stated > p.filled && p.highest <= 10 && !p.parsed.has(kindTotal|kindDetail):
		rank = vagueRank
	case rank == vagueRank && (p.lowest < -1 || p.highest > 5):
		return 0
	case !p.parsed.has(kindRating) && stated == 0 && (p.lowest < -1 || p.badRatings.count > p.ratings/20):
		// A forum's score is a count of votes.
		return 0
	}
	// An average is the same in all of a product's rows.
	if rank > 0 && (p.fractions > 0 && p.filled > 3 || p.parsed.ends(kindProduct|kindMaker)) && c.productsRecur(p) && c.determines(c.product, p.name) {
		return 0
	}
	return rank
}

// ownRatingRank is ratingRank for a column that is surely a rating, and varies within products.
func (c *chooser) ownRatingRank(p *profile) int {
	if rank := c.ratingRank(p); rank >= sureRank && p.highest <= 10 && !c.determines(c.product, p.name) {
		return rank
	}
	return 0
}

// productsRecur reports whether products have rows enough to show that a value is theirs.
func (c *chooser) productsRecur(p *profile) bool {
	product := c.named(c.product)
	return product == nil && p.filled > 1 || product != nil && product.repeats()
}

// dropOtherScales turns off the ratings of layouts that are not on the scale of
// most, since their sum would be meaningless, and returns a note for each.
func dropOtherScales(ratings map[*Layout]*profile, layouts []*Layout) (notes []string) {
	const enoughToTell = 20
	top := func(p *profile) float64 { return cmp.Or(p.namedScale(), chorus.ScaleOf(p.lowest, p.highest)).Max }
	counts, usual := map[float64]int{}, 0.0
	for _, layout := range layouts {
		if p := ratings[layout]; p != nil {
			if counts[top(p)] += p.ratings; counts[top(p)] > counts[usual] || counts[top(p)] == counts[usual] && top(p) > usual {
				usual = top(p)
			}
		}
	}
	for _, layout := range layouts {
		if p := ratings[layout]; p != nil && (top(p) > usual || top(p) < usual && p.ratings >= enoughToTell) {
			notes = append(notes, fmt.Sprintf("%s: column %q is not used for ratings, since its scale ends at %g and most end at %g; summarize the file on its own",
				printable(layout.Files[0]), p.name, top(p), usual))
			layout.Columns.Rating = ""
			delete(ratings, layout)
		}
	}
	return notes
}

func (c *chooser) chooseDate() error {
	if c.opts.Date == "" {
		best := c.best(func(p *profile) int {
			rank := p.parsed.dateRank()
			switch {
			case rank >= 0 && 2*p.dates.written > p.filled && (rank > 0 || 2*p.dates.dotted < p.filled || p.dates.unread.count == 0):
				return rank + 2
			case rank > 0 && 2*(p.dates.written+p.dates.bare) > p.filled:
				return rank + 3
			}
			return 0
		})
		if len(best) > 1 && c.alike(best) {
			best = best[:1]
		}
		if err := c.take(&c.Date, "date", best); err != nil {
			return err
		}
	}
	p := c.named(c.Date)
	if p == nil {
		if c.opts.Date == "" {
			c.explainUnused("dates", func(p *profile) (bool, tally) { return p.parsed.dateRank() >= sureRank, p.dates.unread })
		}
		return nil
	}
	if t := p.dates.unread; 2*t.count > p.filled {
		return &Error{t.file, t.row, fmt.Errorf("--date: %q in column %q is not a date such as 2024-03-01", t.value, p.name)}
	}
	c.notes = append(c.notes, p.dates.unread.note("kept without a date, which could not be read")...)
	var err error
	c.DateOrder, err = p.dates.order(c.opts.DateOrder)
	return err
}

// explainUnused notes each column that has a role's name, but not its values.
func (c *chooser) explainUnused(role string, judge func(*profile) (named bool, unread tally)) {
	for _, p := range c.columns {
		if named, t := judge(p); named && !c.taken[p.name] && t.count > 0 {
			c.notes = append(c.notes, fmt.Sprintf("%s: column %q is not used for %s, since it holds values such as %q (row %d)", printable(t.file), p.name, role, t.value, t.row))
		}
	}
}
