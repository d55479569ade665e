package ingest

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// A chooser gives a layout's columns their roles. A name proposes, and the
// contents confirm; where no name is familiar, the contents decide alone.
type chooser struct {
	*Columns
	ctx    context.Context
	layout *Layout
	opts   Options
	// columns are in the order of the layout's names.
	columns    []*profile
	taken      map[string]bool
	headerless bool
	notes      []string
}

func newChooser(ctx context.Context, layout *Layout, opts Options) *chooser {
	c := &chooser{Columns: &layout.Columns, ctx: ctx, layout: layout, opts: opts, taken: map[string]bool{}, headerless: layout.files[0].headerless}
	for _, name := range layout.Names {
		i, _ := slices.BinarySearchFunc(layout.profiles, name, func(p *profile, name string) int { return strings.Compare(p.name, name) })
		c.columns = append(c.columns, layout.profiles[i])
	}
	if shape := layout.files[0].shape; shape != nil {
		c.Records = shape.records
	}
	return c
}

func (c *chooser) named(name string) *profile {
	if i := slices.Index(c.layout.Names, name); i >= 0 && name != "" {
		return c.columns[i]
	}
	return nil
}

func (c *chooser) choose(f filter) error {
	for _, step := range []func() error{c.takeAsked, c.chooseText, c.chooseGroup, c.chooseTitle, c.chooseRating, c.chooseDate} {
		if err := step(); err != nil {
			return err
		}
	}
	if f.hasDates() && c.Date == "" {
		return fmt.Errorf("--since and --until need dates: %w", &ColumnError{Option: "date", Candidates: c.layout.Names})
	}
	roles := map[string]string{"product": c.Group, "group": c.Group, "rating": c.Rating}
	for _, condition := range f.conditions {
		name, err := findName(c.layout.Names, "where", condition.field)
		if role := roles[condition.field]; err != nil && role != "" {
			name, err = role, nil
		}
		if err != nil {
			return err
		}
		c.Where = append(c.Where, name)
	}
	return nil
}

// takeAsked settles the columns that the options name.
func (c *chooser) takeAsked() error {
	names := c.layout.Names
	for _, asked := range c.opts.Text {
		parts := []string{asked}
		if matchNames(names, asked) == nil {
			parts = strings.Split(asked, ",")
		}
		for _, part := range parts {
			name, err := findName(names, "text", part)
			if err != nil {
				return err
			}
			if !c.taken[name] {
				c.Text, c.taken[name] = append(c.Text, name), true
			}
		}
	}
	if len(c.Text) > 1 && c.named(c.Text[0]).parsed.ends(kindTitle) {
		c.Title, c.Text = c.Text[0], c.Text[1:]
	}
	for _, role := range []struct {
		option, asked string
		column        *string
	}{{"group-by", c.opts.GroupBy, &c.Group}, {"rating", c.opts.Rating, &c.Rating}, {"date", c.opts.Date, &c.Date}, {"id", c.opts.ID, &c.ID}} {
		if role.asked == "" || role.asked == None {
			continue
		}
		name, err := findName(names, role.option, role.asked)
		if err != nil && role.column == &c.Group && role.asked == ByFile {
			c.GroupByFile = true
			continue
		} else if err != nil {
			return err
		}
		// Grouping by the rating leaves it the rating.
		*role.column = name
		c.taken[name] = c.taken[name] || role.column != &c.Group || c.named(name).isWords()
	}
	return nil
}

// best returns the free columns that share the highest rank above 0.
func (c *chooser) best(rank func(*profile) int) (names []string) {
	highest := 1
	for _, p := range c.columns {
		if c.taken[p.name] || p.filled == 0 {
			continue
		}
		if r := rank(p); r > highest {
			highest, names = r, []string{p.name}
		} else if r == highest {
			names = append(names, p.name)
		}
	}
	return names
}

// take gives a role to the best column, if there is one.
func (c *chooser) take(role *string, option string, best []string) error {
	if len(best) > 1 {
		return &ColumnError{Option: option, Ambiguous: true, Candidates: best}
	}
	if len(best) == 1 {
		*role, c.taken[best[0]] = best[0], true
	}
	return nil
}

func (c *chooser) chooseText() error {
	if len(c.Text) > 0 {
		return nil
	}
	prose := c.unnamedProse()
	c.Text = c.best(func(p *profile) int {
		rank := p.parsed.textRank()
		// A doubtful name counts only if no other column has more to say.
		if !p.isWords() || rank < 80 && len(prose) > 0 && (p.parsed.unknown > 0 && (len(prose) > 1 || prose[0] != p) || 4*p.words < prose[0].words) {
			return 0
		}
		return rank
	})
	switch {
	case len(c.Text) == 2 && c.named(c.Text[0]).parsed.ends(kindSide):
		// Pros and cons are the two halves of one review.
	case len(c.Text) > 1:
		return &ColumnError{Option: "text", Ambiguous: true, Candidates: c.Text}
	case len(c.Text) == 1:
	case len(prose) == 1, len(prose) == 2 && c.headerless && prose[0].words > 2*prose[1].words:
		c.Text = []string{prose[0].name}
	case len(prose) > 1:
		return &ColumnError{Option: "text", Ambiguous: true, Candidates: c.best(func(p *profile) int { return rankIf(slices.Contains(prose, p)) })}
	default:
		// Short answers, or a heading that is all there is.
		c.Text = c.best(func(p *profile) int {
			return rankIf(p.isWords() && (len(c.columns) == 1 || p.parsed.titleRank() > 0 || p.parsed.all == 0 && p.words > p.filled))
		})
		if len(c.Text) != 1 {
			return &ColumnError{Option: "text", Candidates: c.layout.Names}
		}
	}
	for _, name := range c.Text {
		c.taken[name] = true
	}
	return nil
}

// unnamedProse returns the columns of free text whose names do not make them
// something else, the wordiest first. One with very few words is no rival.
func (c *chooser) unnamedProse() (prose []*profile) {
	const other = kindTitle | kindName | kindProduct | kindMaker | kindPerson | kindDetail
	for _, p := range c.columns {
		question := p.parsed.unknown > 2
		if !c.taken[p.name] && p.isProse() && (question || p.parsed.textRank() > 0 || !p.parsed.isReply() && !p.parsed.ends(other)) {
			prose = append(prose, p)
		}
	}
	slices.SortStableFunc(prose, func(a, b *profile) int { return b.words - a.words })
	if c.headerless && len(prose) > 1 {
		prose = append(prose[:1], slices.DeleteFunc(prose[1:], (*profile).repeats)...)
	}
	return slices.DeleteFunc(slices.Clone(prose), func(p *profile) bool { return 20*p.words < prose[0].words })
}

func rankIf(fits bool) int {
	if fits {
		return 1
	}
	return 0
}

func (c *chooser) chooseGroup() error {
	if c.opts.GroupBy != "" {
		return nil
	}
	best := c.best(func(p *profile) int {
		if c.headerless {
			return rankIf(p.isWords() && p.repeats())
		}
		rank := p.parsed.groupRank()
		// Outside the array of reviews, a name or an id is their parent's.
		parents := c.Records != "" && !within(p.name, c.Records)
		if parents && rank == 0 && p.parsed.last == kindID && p.parsed.unknown == 0 {
			return 1
		}
		if rank == vagueRank && !parents && (!p.isWords() || !p.repeats() || p.parsed.ends(kindTitle) && p.variety() > 0.2) {
			return 0
		}
		// A name that many rows lack would lump their products together.
		if rank > vagueRank && 10*p.filled < 9*c.named(c.Text[0]).filled {
			rank = max(vagueRank, rank-20)
		}
		return rank
	})
	// Columns that split the rows alike, such as an id and a SKU, are as good as each other.
	if len(best) > 1 && c.determines(best[0], best[1:]) && !slices.ContainsFunc(best[1:], func(name string) bool { return !c.determines(name, best[:1]) }) {
		best = best[:1]
	}
	return c.take(&c.Group, "group-by", best)
}

func (c *chooser) chooseTitle() error {
	if len(c.opts.Text) > 0 {
		return nil
	}
	text := c.named(c.Text[0])
	best := c.best(func(p *profile) int {
		if c.headerless {
			return rankIf(p.isProse() && slices.Index(c.columns, p) == slices.Index(c.columns, text)-1)
		}
		rank := p.parsed.titleRank()
		// A heading that all of a product's reviews share is the product's.
		if rank == 0 || p.words == 0 || p.parsed.depth != text.parsed.depth || p.repeats() && c.determines(c.Group, []string{p.name}) {
			return 0
		}
		return rank
	})
	return c.take(&c.Title, "text", best[:min(1, len(best))])
}

func (c *chooser) chooseRating() error {
	if c.opts.Rating == "" {
		best := c.best(c.ratingRank)
		if len(best) > 1 && c.determines(best[0], best[1:]) {
			best = best[:1]
		}
		if err := c.take(&c.Rating, "rating", best); err != nil {
			return err
		}
	}
	p := c.named(c.Rating)
	if p == nil {
		if c.opts.Rating == "" {
			c.explainUnused("ratings", func(p *profile) (bool, tally) { return p.parsed.ratingRank() > 80, p.badRatings })
		}
		return nil
	}
	if t := p.badRatings; t.count > p.ratings {
		return &Error{t.file, t.row, fmt.Errorf("--rating: %q in column %q is not a rating such as 4, 4.5 or 8/10", t.value, p.name)}
	}
	c.notes = append(c.notes, p.badRatings.note("kept without a rating, which could not be read")...)
	return nil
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
		return rankIf(p.uneven == 0 && p.ratings == p.filled && p.highest <= 10 && (p.lowest >= 1 || p.lowest == 0 && p.highest == 1) && (p.highest <= 5 || p.variety() < 0.9))
	case rank == 0 && len(p.outOf) == 1 && 2*stated > p.filled && p.highest <= 10 && !p.parsed.has(kindTotal|kindDetail):
		rank = vagueRank
	case rank == vagueRank && (p.lowest < -1 || p.highest > 5):
		return 0
	case !p.parsed.has(kindRating) && stated == 0 && (p.lowest < -1 || p.badRatings.count > p.ratings/20):
		// A forum's score is a count of votes.
		return 0
	}
	// An average is the same in all of a product's rows.
	if rank > 0 && (p.uneven > 0 || p.parsed.ends(kindProduct|kindMaker)) && p.repeats() && c.determines(c.Group, []string{p.name}) {
		return 0
	}
	return rank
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
		if err := c.take(&c.Date, "date", best); err != nil {
			return err
		}
	}
	p := c.named(c.Date)
	if p == nil {
		if c.opts.Date == "" {
			c.explainUnused("dates", func(p *profile) (bool, tally) { return p.parsed.dateRank() > 80, p.dates.unread })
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

// determines reports whether rows that agree on the key column agree on the
// others too. It seldom reads far, since one exception ends it.
func (c *chooser) determines(key string, others []string) bool {
	const mostKeys = 1 << 20
	seen := map[uint64]uint64{}
	for _, f := range c.layout.files {
		keyAt, othersAt := f.indexes(key), f.indexes(others...)
		err := f.rows(c.ctx, func(_ int, cells []string) error {
			k, value := hashCells(cells, keyAt), hashCells(cells, othersAt)
			if before, ok := seen[k]; ok && before != value || len(seen) > mostKeys {
				return errors.New("not determined")
			}
			seen[k] = value
			return nil
		})
		if err != nil {
			return false
		}
	}
	return true
}
