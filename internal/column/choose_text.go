package column

import (
	"fmt"
	"slices"

	"github.com/chorus/chorus/internal/format"
)

func (c *chooser) chooseText() error {
	if len(c.Text) > 0 {
		return nil
	}
	prose := c.unnamedProse()
	c.Text = c.best(func(p *Profile) int {
		rank := p.parsed.textRank()
		// A doubtful name counts only if no other column has more to say.
		if !p.isWords() || rank < sureRank && len(prose) > 0 && ((p.parsed.unknown > 0 || p.parsed.has(kindAnswer)) && (len(prose) > 1 || prose[0] != p) || 4*p.words < prose[0].words) {
			return 0
		}
		return rank
	})
	switch {
	case len(c.Text) == 2 && c.named(c.Text[0]).parsed.ends(kindSide):
		// Pros and cons are the two halves of one review.
	case len(c.Text) > 1:
		return &format.ColumnError{Option: "text", Ambiguous: true, Candidates: c.Text}
	case len(c.Text) == 1:
	case len(prose) == 1, len(prose) == 2 && c.table.Headerless && prose[0].words > 2*prose[1].words:
		c.Text = []string{prose[0].name}
	case len(prose) > 1:
		return &format.ColumnError{Option: "text", Ambiguous: true, Candidates: c.best(func(p *Profile) int { return rankIf(slices.Contains(prose, p)) })}
	default:
		// Short answers, or a heading that is all there is.
		c.Text = c.best(func(p *Profile) int {
			return rankIf(p.isWords() && (len(c.columns) == 1 || p.parsed.titleRank() > 0 || p.parsed.all == 0 && p.words > p.filled))
		})
		if len(c.Text) != 1 {
			if i := slices.IndexFunc(c.columns, func(p *Profile) bool { return p.filled == 0 && p.parsed.textRank() >= sureRank }); i >= 0 {
				return fmt.Errorf("column %q is empty in every row; export the reviews' text too, or name another column with --text", c.columns[i].name)
			}
			return &format.ColumnError{Option: "text", Candidates: c.names}
		}
	}
	for _, name := range c.Text {
		c.taken[name] = true
	}
	return nil
}

// unnamedProse returns the columns of free text whose names do not make them
// something else, the wordiest first. One with very few words is no rival.
func (c *chooser) unnamedProse() (prose []*Profile) {
	const other = kindTitle | kindName | kindProduct | kindMaker | kindPerson | kindDetail
	for _, p := range c.columns {
		question := p.parsed.unknown > 2
		if !c.taken[p.name] && p.isProse() && (question || p.parsed.textRank() > 0 || !p.parsed.isReply() && !p.parsed.ends(other)) {
			prose = append(prose, p)
		}
	}
	slices.SortStableFunc(prose, func(a, b *Profile) int { return b.words - a.words })
	if c.table.Headerless && len(prose) > 1 {
		prose = append(prose[:1], slices.DeleteFunc(prose[1:], (*Profile).repeats)...)
	}
	return slices.DeleteFunc(slices.Clone(prose), func(p *Profile) bool { return 20*p.words < prose[0].words })
}

func rankIf(fits bool) int {
	if fits {
		return 1
	}
	return 0
}

func (c *chooser) chooseTitle() error {
	if len(c.asked.Text) > 0 {
		return nil
	}
	text := c.named(c.Text[0])
	best := c.best(func(p *Profile) int {
		if c.table.Headerless {
			return rankIf(p.isProse() && slices.Index(c.columns, p) == slices.Index(c.columns, text)-1)
		}
		rank := p.parsed.titleRank()
		// A heading that all of a product's reviews share is the product's.
		if rank == 0 || p.words == 0 || p.parsed.depth != text.parsed.depth || p.repeats() && p.filled > 3 && c.determines(c.product, p.name) {
			return 0
		}
		return rank
	})
	return c.take(&c.Title, "text", best[:min(1, len(best))])
}
