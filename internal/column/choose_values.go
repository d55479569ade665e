package column

import (
	"fmt"
	"maps"
	"slices"

	"github.com/chorus/chorus/internal/format"
	"github.com/chorus/chorus/internal/groupname"
	"github.com/chorus/chorus/internal/phrase"
	"github.com/chorus/chorus/internal/value"
)

func (c *chooser) chooseRating() error {
	if c.asked.Rating == "" {
		if err := c.take(&c.Rating, "rating", c.bestRatings()); err != nil {
			return err
		}
		c.tryWordedRatings()
	} else if p := c.named(c.Rating); p != nil && p.badRatings.Count > p.ratings {
		if err := c.readRatingWords(p); err != nil {
			return fmt.Errorf("--rating: column %q cannot be read, since %w", p.name, err)
		}
	}
	p := c.named(c.Rating)
	if p == nil {
		if c.asked.Rating == "" {
			c.explainUnused("ratings", func(p *Profile) (bool, value.Tally) { return p.parsed.ratingRank() >= sureRank, p.badRatings })
		}
		return nil
	}
	if t := p.badRatings; t.Count > p.ratings {
		return &format.Error{File: t.File, Row: t.Row, Err: fmt.Errorf("--rating: %q in column %q is not a rating such as 4, 4.5, 8/10 or Excellent", t.Value, p.name)}
	}
	c.notes = append(c.notes, p.badRatings.Note("kept without a rating, which could not be read")...)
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
	best := c.best(func(p *Profile) int {
		rank := p.parsed.ratingRank()
		return rank * rankIf(rank >= sureRank && !p.isRatings() && format.Within(p.name, c.Records))
	})
	if c.Rating != "" || len(best) != 1 {
		return
	}
	p := c.named(best[0])
	if err := c.readRatingWords(p); err != nil {
		c.taken[p.name] = true // so that it is explained only once
		c.notes = append(c.notes, fmt.Sprintf("%s: column %q is not used for ratings, since %v", phrase.Printable(p.badRatings.File), p.name, err))
	}
}

func (c *chooser) ratingRank(p *Profile) int {
	rank := p.parsed.ratingRank()
	stated := 0
	for _, t := range p.outOf {
		stated += t.Count
	}
	switch {
	case !p.isRatings() || !format.Within(p.name, c.Records):
		return 0
	case c.table.Headerless && stated == 0:
		// Row numbers never repeat, and counts of votes start at 0.
		return rankIf(p.fractions <= p.filled/2 && p.ratings >= p.filled*9/10 && p.highest <= 10 && (p.lowest >= 1 || p.lowest == 0 && p.highest == 1) && (p.highest <= 5 || p.variety() < 0.9))
	case rank == 0 && len(p.outOf) == 1 && 2*stated > p.filled && p.highest <= 10 && !p.parsed.has(kindTotal|kindDetail):
		rank = vagueRank
	case rank == vagueRank && (p.lowest < -1 || p.highest > 5):
		return 0
	case !p.parsed.has(kindRating) && stated == 0 && (p.lowest < -1 || p.badRatings.Count > p.ratings/20):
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
func (c *chooser) ownRatingRank(p *Profile) int {
	if rank := c.ratingRank(p); rank >= sureRank && p.highest <= 10 && !c.determines(c.product, p.name) {
		return rank
	}
	return 0
}

// productsRecur reports whether products have rows enough to show that a value is theirs.
func (c *chooser) productsRecur(p *Profile) bool {
	product := c.named(c.product)
	return product == nil && p.filled > 1 || product != nil && product.repeats()
}

func (c *chooser) chooseDate() error {
	if c.asked.Date == "" {
		best := c.best(func(p *Profile) int {
			rank := p.parsed.dateRank()
			switch {
			case rank >= 0 && 2*p.dates.Written > p.filled && (rank > 0 || 2*p.dates.Dotted < p.filled || p.dates.Unread.Count == 0):
				return rank + 2
			case rank > 0 && 2*(p.dates.Written+p.dates.Bare) > p.filled:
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
		if c.asked.Date == "" {
			c.explainUnused("dates", func(p *Profile) (bool, value.Tally) { return p.parsed.dateRank() >= sureRank, p.dates.Unread })
		}
		return nil
	}
	if t := p.dates.Unread; 2*t.Count > p.filled {
		return &format.Error{File: t.File, Row: t.Row, Err: fmt.Errorf("--date: %q in column %q is not a date such as 2024-03-01", t.Value, p.name)}
	}
	c.notes = append(c.notes, p.dates.Unread.Note("kept without a date, which could not be read")...)
	if c.table.Sample {
		return nil
	}
	var err error
	c.DateOrder, err = p.dates.Order(c.asked.DateOrder)
	return err
}

// explainUnused notes each column that has a role's name, but not its values.
func (c *chooser) explainUnused(role string, judge func(*Profile) (named bool, unread value.Tally)) {
	for _, p := range c.columns {
		if named, t := judge(p); named && !c.taken[p.name] && t.Count > 0 {
			c.notes = append(c.notes, fmt.Sprintf("%s: column %q is not used for %s, since it holds values such as %q (row %d)", phrase.Printable(t.File), p.name, role, t.Value, t.Row))
		}
	}
}

// readRatingWords makes p the rating column, and profiles it again as numbers, if
// it rates with words. It fails if they are words whose numbers cannot be told.
func (c *chooser) readRatingWords(p *Profile) error {
	const mostWords, rarestStray = 1024, 20
	counts := map[string]int{}
	if !c.everyRow([]string{p.name}, func(_ string, _ int, cells []string) bool {
		if _, _, isNumber := value.ParseRating(cells[0]); !isNumber && !value.IsMissing(cells[0]) {
			counts[groupname.Fold(cells[0])]++
		}
		return len(counts) <= mostWords
	}) {
		return nil
	}
	strays := p.badRatings.Count
	words := slices.DeleteFunc(slices.Sorted(maps.Keys(counts)), func(word string) bool { return !value.IsRatingWord(word) })
	for _, word := range words {
		strays -= counts[word]
	}
	if strays > p.filled/rarestStray {
		return nil
	}
	if c.RatingWords = value.NumberWords(words); c.RatingWords == nil {
		return fmt.Errorf(`its words (%s) do not tell which scale they are on; put a number before each, as in "4 - Good"`, phrase.QuoteAll(words, ", "))
	}
	*p, c.Rating, c.taken[p.name] = *NewProfile(p.name), p.name, true
	c.everyRow([]string{p.name}, func(file string, row int, cells []string) bool {
		p.Add(file, row, c.RatingWords.Numbered(cells[0]))
		return true
	})
	return nil
}
