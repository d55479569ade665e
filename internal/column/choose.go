package column

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/zeebo/xxh3"

	"github.com/chorus/chorus/internal/format"
	"github.com/chorus/chorus/internal/groupname"
)

// A chooser gives a table's columns their roles.
type chooser struct {
	Columns
	table   Table
	asked   Request
	names   []string
	columns []*Profile
	taken   map[string]bool
	// product is the column of products, even if the rows are grouped by another.
	product string
	notes   []string
	// failure is an error met while looking at the rows again.
	failure error
}

// A Choice is a table's columns with their roles.
type Choice struct {
	Columns Columns
	// Notes are for the user, a line each.
	Notes []string

	file   string
	rating *Profile
}

// Choose gives the columns their roles.
func Choose(table Table, asked Request) (*Choice, error) {
	c := &chooser{Columns: Columns{Records: table.Records}, table: table, asked: asked, names: table.Files[0].Names, columns: table.Profiles, taken: map[string]bool{}}
	if err := c.choose(); err != nil {
		return nil, format.InFile(table.Files[0].Name, err)
	}
	return &Choice{c.Columns, c.notes, table.Files[0].Name, c.named(c.Rating)}, nil
}

func (c *chooser) named(name string) *Profile {
	if i := slices.Index(c.names, name); i >= 0 && name != "" {
		return c.columns[i]
	}
	return nil
}

func (c *chooser) choose() error {
	for _, step := range []func() error{c.takeAsked, c.chooseText, c.chooseGroup, c.chooseTitle, c.chooseRating, c.chooseDate} {
		if err := step(); err != nil || c.failure != nil {
			return cmp.Or(c.failure, err)
		}
	}
	if c.asked.NeedDates && c.Date == "" {
		return fmt.Errorf("--since and --until need dates: %w", &format.ColumnError{Option: "date", Candidates: c.names})
	}
	roles := map[string]string{"product": c.Group, "group": c.Group, "rating": c.Rating}
	for _, field := range c.asked.Where {
		name, err := Find(c.names, "where", field)
		if role := roles[field]; err != nil && role != "" {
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
	names := c.names
	for _, asked := range c.asked.Text {
		parts := []string{asked}
		if Match(names, asked) == nil {
			parts = strings.Split(asked, ",")
		}
		for _, part := range parts {
			name, err := Find(names, "text", part)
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
	}{{"group-by", c.asked.GroupBy, &c.Group}, {"rating", c.asked.Rating, &c.Rating}, {"date", c.asked.Date, &c.Date}, {"id", c.asked.ID, &c.ID}} {
		if role.asked == "" || role.asked == None {
			continue
		}
		name, err := Find(names, role.option, role.asked)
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
func (c *chooser) best(rank func(*Profile) int) (names []string) {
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
		return &format.ColumnError{Option: option, Ambiguous: true, Candidates: best}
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
	return c.everyRow([]string{key, other}, func(_ string, _ int, cells []string) bool {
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
func (c *chooser) everyRow(columns []string, holds func(file string, row int, cells []string) bool) bool {
	picked := make([]string, len(columns))
	for _, f := range c.table.Files {
		at := Indexes(f.Names, columns...)
		err := f.Scan(func(row int, cells []string) error {
			for i := range at {
				picked[i] = Cell(cells, at[i])
			}
			if !holds(f.Name, row, picked) {
				return format.ErrStop
			}
			return nil
		})
		if err != nil {
			if !errors.Is(err, format.ErrStop) {
				c.failure = format.InFile(f.Name, err)
			}
			return false
		}
	}
	return true
}
