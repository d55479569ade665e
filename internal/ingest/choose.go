package ingest

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/zeebo/xxh3"

	"github.com/chorus/chorus/internal/groupname"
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
	// product is the column of products, even if the rows are grouped by another.
	product string
	notes   []string
	// failure is an error met while looking at the rows again.
	failure error
}

func newChooser(ctx context.Context, layout *Layout, opts Options) *chooser {
	c := &chooser{Columns: &layout.Columns, ctx: ctx, layout: layout, opts: opts, taken: map[string]bool{}, headerless: layout.files[0].headerless}
	for _, name := range layout.Names {
		i, _ := slices.BinarySearchFunc(layout.profiles, name, func(p *profile, name string) int { return strings.Compare(p.name, name) })
		c.columns = append(c.columns, layout.profiles[i])
	}
	if source := layout.files[0].source; source != nil {
		c.Records = source.RecordsPath()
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
		if err := step(); err != nil || c.failure != nil {
			return cmp.Or(c.failure, err)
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
		if err != nil && role.column == &c.Group && role.asked == byFile {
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

// alike reports whether the columns all say the same in different ways.
func (c *chooser) alike(names []string) bool {
	return !slices.ContainsFunc(names[1:], func(name string) bool { return !c.determines(names[0], name) || !c.determines(name, names[0]) })
}

// determines reports whether rows that agree on the key column agree on the
// other too, in any spelling. It seldom reads far, since one exception ends it.
func (c *chooser) determines(key, other string) bool {
	const mostKeys = 1 << 20
	type hashes struct{ written, folded uint64 }
	seen := map[uint64]hashes{}
	folded := func(cell string) uint64 { return xxh3.HashString(groupname.Key(cell)) }
	return c.everyRow([]string{key, other}, func(_ *file, _ int, cells []string) bool {
		k, written := xxh3.HashString(cells[0]), xxh3.HashString(cells[1])
		before, found := seen[k]
		if !found {
			seen[k] = hashes{written, folded(cells[1])}
			return len(seen) <= mostKeys
		}
		return before.written == written || before.folded == folded(cells[1])
	})
}

// everyRow reads some columns again, and reports whether holds is true of all their rows.
func (c *chooser) everyRow(columns []string, holds func(f *file, row int, cells []string) bool) bool {
	picked := make([]string, len(columns))
	for _, f := range c.layout.files {
		at := f.indexes(columns...)
		err := f.rows(c.ctx, func(row int, cells []string) error {
			for i := range at {
				picked[i] = cellAt(cells, at[i])
			}
			if !holds(f, row, picked) {
				return errStop
			}
			return nil
		})
		if err != nil {
			if !errors.Is(err, errStop) {
				c.failure = inFile(f.name, err)
			}
			return false
		}
	}
	return true
}
