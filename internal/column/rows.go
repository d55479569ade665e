package column

import (
	"errors"
	"maps"
	"slices"

	"github.com/zeebo/xxh3"

	"github.com/chorus/chorus/internal/format"
	"github.com/chorus/chorus/internal/groupname"
	"github.com/chorus/chorus/internal/value"
)

// mostKeys bounds the memory of a second look at the rows.
const mostKeys = 1 << 20

// alike reports whether the columns all say the same in different ways.
func (c *chooser) alike(names []string) bool {
	return !slices.ContainsFunc(names[1:], func(name string) bool { return !c.determines(names[0], name) || !c.determines(name, names[0]) })
}

// determines reports whether rows that agree on the key column agree on the
// other too, in any spelling. It seldom reads far, since one exception ends it.
func (c *chooser) determines(key, other string) bool {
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
	return c.everyRowOf(c.table.Files, columns, holds)
}

func (c *chooser) everyRowOf(files []File, columns []string, holds func(file string, row int, cells []string) bool) bool {
	picked := make([]string, len(columns))
	for _, f := range files {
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

// values returns a column's folded values in order, or nil if it has more than so many.
func (c *chooser) values(p *Profile, most int) []string {
	found, last := map[string]bool{}, ""
	if !c.everyRow([]string{p.name}, func(_ string, _ int, cells []string) bool {
		if cells[0] != last && !value.IsMissing(cells[0]) {
			found[groupname.Fold(cells[0])], last = true, cells[0]
		}
		return len(found) <= most
	}) {
		return nil
	}
	return slices.Sorted(maps.Keys(found))
}

// profileEachFile profiles a column again, a file at a time.
func (c *chooser) profileEachFile(column string, words value.RatingWords) (profiles []*Profile) {
	for i := range c.table.Files {
		p := &Profile{}
		c.everyRowOf(c.table.Files[i:i+1], []string{column}, func(file string, row int, cells []string) bool {
			p.Add(file, row, words.Numbered(cells[0]))
			return true
		})
		p.seen, p.last = nil, ""
		profiles = append(profiles, p)
	}
	return profiles
}
