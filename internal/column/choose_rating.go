package column

import (
	"fmt"
	"slices"

	"github.com/chorus/chorus"
	"github.com/chorus/chorus/internal/format"
	"github.com/chorus/chorus/internal/groupname"
	"github.com/chorus/chorus/internal/lang"
	"github.com/chorus/chorus/internal/phrase"
	"github.com/chorus/chorus/internal/value"
)

var isPromoterClass = lang.Set(list("promoters").Phrases)

func (c *chooser) chooseRating() error {
	if c.asked.Rating == "" {
		if err := c.findRating(); err != nil {
			return err
		}
	} else if p := c.named(c.Rating); p != nil && !p.isRatings() {
		if err := c.readRatingWords(p); err != nil {
			return fmt.Errorf("--rating: column %q cannot be read, since %w", p.name, err)
		}
	}
	p := c.named(c.Rating)
	if p == nil {
		if c.asked.Rating == "" {
			c.explainUnused("ratings", func(p *Profile) (bool, value.Tally) { return p.parsed.ratingRank() >= sureRank, p.ratings.Unread })
		}
		return nil
	}
	if t := p.ratings.Unread; t.Count > p.ratings.Count {
		return &format.Error{File: t.File, Row: t.Row, Err: fmt.Errorf("--rating: %q in column %q is not a rating such as 4, 4.5, 8/10 or Excellent", t.Value, p.name)}
	}
	c.notes = append(c.notes, p.ratings.Unread.Note(UnreadRatings)...)
	switch n := p.parsed; {
	case c.From != chorus.Scale{}:
	case (n.ends(kindVerdict) || n.ratingRank() == verdictRank) && p.ratings.Highest <= 1 && !n.asksToRecommend():
		c.From = chorus.Scale{Max: 1}
	case n.asksToRecommend(), !n.ends(kindRating) && !n.question && c.hasPromoters():
		c.From = chorus.Scale{Max: 10}
	}
	return nil
}

// hasPromoters reports whether some column sorts the rows as a net promoter score does.
func (c *chooser) hasPromoters() bool {
	return slices.ContainsFunc(c.columns, func(p *Profile) bool { return isPromoterClass(groupname.Fold(p.least)) })
}

// findRating takes the best column of numbers, unless one of words has a better name.
func (c *chooser) findRating() error {
	best, toBeat := c.bestRatings(), 0
	if len(best) > 0 {
		toBeat = c.named(best[0]).parsed.ratingRank()
	}
	for toBeat < sureRank {
		worded := c.best(func(p *Profile) int {
			rank := p.parsed.ratingRank()
			return rank * rankIf(rank > max(toBeat, vagueRank) && !p.isRatings() && p.distinct() < mostRatingWords && format.Within(p.name, c.Records))
		})
		if len(worded) == 0 {
			break
		}
		var readable []string
		for _, name := range worded {
			if words, _, err := c.ratingWords(c.named(name)); words != nil {
				readable = append(readable, name)
			} else if err != nil {
				c.notef("column %q is not used for ratings, since %v", name, err)
			} else {
				c.explain(c.named(name), "ratings", c.named(name).parsed.ratingRank() >= sureRank, c.named(name).ratings.Unread)
			}
			c.taken[name] = true
		}
		if len(readable) == 1 {
			return c.readRatingWords(c.named(readable[0]))
		} else if len(readable) > 1 && len(best) == 0 {
			best = readable
			break
		}
	}
	// A survey may rate several things, and none of them is then the whole.
	if len(best) > 1 && (c.named(best[0]).parsed.ratingRank() < sureRank || !c.named(best[0]).isRatings()) {
		c.notef("no rating is used, since several columns are equally likely; choose with --rating: %s", phrase.QuoteAll(best, ", "))
		return nil
	}
	return c.take(&c.Rating, "rating", best)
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

func (c *chooser) ratingRank(p *Profile) int {
	n, r := p.parsed, &p.ratings
	rank, stated := n.ratingRank(), r.Stated()
	switch {
	case !p.isRatings() || !format.Within(p.name, c.Records), n.wording.has(feedbackKinds):
		return 0
	case rank == 0 && n.last&generalKinds == kindAnswer && n.unknown == 0 && r.Lowest >= 0 && r.Highest <= 10 && c.hasPromoters():
		rank = vagueRank
	case c.table.Headerless && stated == 0:
		// Row numbers never repeat, and counts of votes start at 0.
		return rankIf(r.Fractions <= p.filled/2 && r.Count >= p.filled*9/10 && r.Highest <= 10 && (r.Lowest >= 1 || r.Lowest == 0 && r.Highest == 1) && (r.Highest <= 5 || p.variety() < 0.9))
	case rank == 0 && len(r.OutOf) == 1 && 2*stated > p.filled && r.Highest <= 10 && !n.has(kindTotal|kindDetail):
		rank = vagueRank
	case rank == 0 && !n.has(kindTotal|kindDetail) && !n.wording.has(facts) && r.Highest <= value.ScaleInName(p.name).Max && r.Highest > 1:
		rank = vagueRank
	case rank == vagueRank && (r.Lowest < -1 || r.Highest > 5), rank == verdictRank && (r.Lowest < 0 || r.Highest > 1 && !n.question):
		return 0
	case n.has(kindPerson) && n.unknown > 0 && !n.question && stated == 0 && r.Highest > 10: // the reviewer's own standing
		return 0
	case !n.has(kindRating) && !n.question && !n.asksToRecommend() && stated == 0 && (r.Lowest < -1 || r.Unread.Count > r.Count/20):
		// A forum's score is a count of votes.
		return 0
	}
	// An average is the same in all of a product's rows.
	if rank > 0 && (r.Fractions > 0 && p.filled > 3 || n.ends(kindProduct|kindMaker) && !n.question) && c.productsRecur(p) && c.determines(c.product, p.name) {
		return 0
	}
	return rank
}

// ownRatingRank is ratingRank for a column that is surely a rating, and varies within products.
func (c *chooser) ownRatingRank(p *Profile) int {
	if rank := c.ratingRank(p); rank >= sureRank && p.ratings.Highest <= 10 && !c.determines(c.product, p.name) {
		return rank
	}
	return 0
}

// productsRecur reports whether products have rows enough to show that a value is theirs.
func (c *chooser) productsRecur(p *Profile) bool {
	product := c.named(c.product)
	return product == nil && p.filled > 1 || product != nil && product.repeats()
}

const mostRatingWords = 1024

// ratingWords returns the numbers of the words that a column rates with, or nil.
// It fails if they are words whose numbers cannot be told.
func (c *chooser) ratingWords(p *Profile) (value.RatingWords, chorus.Scale, error) {
	const rarestStray = 20
	counts := map[string]int{}
	if !c.everyRow([]string{p.name}, func(_ string, _ int, cells []string) bool {
		if _, _, isNumber := value.ParseRating(cells[0]); !isNumber && !value.IsMissing(cells[0]) {
			counts[groupname.Fold(cells[0])]++
		}
		return len(counts) <= mostRatingWords
	}) {
		return nil, chorus.Scale{}, nil
	}
	return value.NumberWords(counts, p.filled/rarestStray)
}

// readRatingWords makes p the rating column, and profiles it again as numbers, if it rates with words.
func (c *chooser) readRatingWords(p *Profile) (err error) {
	if c.RatingWords, c.From, err = c.ratingWords(p); c.RatingWords == nil {
		return err
	}
	*p, c.Rating, c.taken[p.name] = *NewProfile(p.name), p.name, true
	c.everyRow([]string{p.name}, func(file string, row int, cells []string) bool {
		p.Add(file, row, c.RatingWords.Numbered(cells[0]))
		return true
	})
	return nil
}
