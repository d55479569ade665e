package point

import (
	_ "embed"
	"strings"
	"sync"

	"github.com/chorus/chorus/internal/opinion"
)

//go:embed catalogue.tsv
var catalogueFile string

// An Entry is a statement in the catalogue.
type Entry struct {
	ID, Name string
	Polarity opinion.Polarity
	Grave    bool
	// Parent is the index of the wider statement, or the entry's own. A parent's Children follow it.
	Parent, Children int
	// vague marks a name that says little more than a verdict.
	vague bool
	// fields has a bit for each field in which the name makes sense.
	fields uint32
}

const anyField = 1<<32 - 1

// A Catalogue is the statements that the classifier knows, in two levels.
type Catalogue struct {
	Entries []Entry
	Index   map[string]int
	parents []int
	fields  []string
}

// BuiltinCatalogue returns the catalogue that ships in the binary.
var BuiltinCatalogue = sync.OnceValue(func() *Catalogue {
	_, rows, _ := strings.Cut(catalogueFile, "\n")
	size := strings.Count(rows, "\n")
	c, bits := &Catalogue{Entries: make([]Entry, 0, size), Index: make(map[string]int, size)}, map[string]uint32{"any": anyField}
	for row := range strings.Lines(rows) {
		var cells [6]string
		for i := range cells {
			cells[i], row, _ = strings.Cut(row, "\t")
		}
		entry := Entry{ID: cells[0], Name: strings.TrimSpace(cells[5]), Polarity: opinion.PolarityNamed(cells[2]), Grave: cells[3] == "grave", vague: cells[3] == "vague", Parent: len(c.Entries)}
		if cells[1] == "" {
			c.parents = append(c.parents, entry.Parent)
		} else {
			entry.Parent = c.Index[cells[1]]
			c.Entries[entry.Parent].Children++
		}
		for field := range strings.SplitSeq(cells[4], ",") {
			if bits[field] == 0 {
				bits[field], c.fields = 1<<len(c.fields), append(c.fields, field)
			}
			entry.fields |= bits[field]
		}
		c.Index[entry.ID], c.Entries = len(c.Entries), append(c.Entries, entry)
	}
	return c
})

// Any returns the classifier's output for a complaint or a praise of any kind. These two follow the entries.
func (c *Catalogue) Any(side opinion.Polarity) int { return len(c.Entries) + sideIndex(side) }

// Outputs returns the number of the classifier's outputs.
func (c *Catalogue) Outputs() int { return len(c.Entries) + len(sides) }

var sides = [...]opinion.Polarity{opinion.Negative, opinion.Positive}

// sideIndex is 0 for complaints and 1 for praise.
func sideIndex(side opinion.Polarity) int { return int(side+1) / 2 }
