package ingest

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/chorus/chorus"
)

// A converter turns one file's rows into documents.
type converter struct {
	file    *file
	columns Columns
	filter  filter
	order   int

	// The columns' places among the file's first bound names, or -1.
	bound                          int
	title, group, rating, date, id int
	text, where                    []int
	// headings has one for each text column.
	headings []string
	// groups, if set, is told of each group's name.
	groups spellings

	lastGroup         string
	ratings           []float64
	filtered, undated int
}

func newConverter(f *file, columns Columns, filter filter) *converter {
	c := &converter{file: f, columns: columns, filter: filter.on(columns), bound: -1, order: max(0, slices.Index(dateOrders[:], columns.DateOrder))}
	for _, column := range columns.Text {
		c.headings = append(c.headings, parseName(column).heading())
	}
	return c
}

// indexes returns each column's place among the file's names, or -1.
func (f *file) indexes(columns ...string) []int {
	places := make([]int, len(columns))
	for i, column := range columns {
		if places[i] = -1; column != "" {
			places[i] = slices.Index(f.names, column)
		}
	}
	return places
}

func cellAt(cells []string, i int) string {
	if i < 0 || i >= len(cells) {
		return ""
	}
	return strings.TrimSpace(cells[i])
}

// visitor yields the documents of the rows that pass the filters.
func (c *converter) visitor(yield func(chorus.Document, error) bool) visitor {
	return func(row int, cells []string) error {
		if f := c.file; c.bound != len(f.names) {
			at := f.indexes(c.columns.Title, c.columns.Group, c.columns.Rating, c.columns.Date, c.columns.ID)
			c.title, c.group, c.rating, c.date, c.id = at[0], at[1], at[2], at[3], at[4]
			c.text, c.where, c.bound = f.indexes(c.columns.Text...), f.indexes(c.columns.Where...), len(f.names)
		}
		if !c.filter.matches(cells, c.where) {
			c.filtered++
			return nil
		}
		written := cellAt(cells, c.date)
		date := parseDate(written).in[c.order]
		if c.filter.hasDates() && date.IsZero() {
			if !isMissing(written) {
				return atRow(row, fmt.Errorf("--since and --until cannot place the date %.60q; mend it, or leave the cell empty", written))
			}
			c.undated++
		}
		if !c.filter.covers(date) {
			c.filtered++
			return nil
		}
		doc := c.document(cells)
		doc.Date, doc.File, doc.Row = date, c.file.name, row
		if !yield(doc, nil) {
			return errStop
		}
		return nil
	}
}

func (c *converter) document(cells []string) chorus.Document {
	doc := chorus.Document{Text: c.joinText(cells), Group: c.file.group, ID: strings.Clone(cellAt(cells, c.id))}
	// A cell is a slice of a block, which a streamed document must not keep alive.
	if c.file.kept == nil {
		doc.Text = strings.Clone(doc.Text)
	}
	if !c.columns.GroupByFile {
		if group := cellAt(cells, c.group); group != c.lastGroup {
			c.lastGroup = strings.Clone(group)
			c.groups.add(c.lastGroup)
		}
		doc.Group = c.lastGroup
	}
	if rating, _, ok := parseRating(c.columns.RatingWords.numbered(cellAt(cells, c.rating))); ok {
		if len(c.ratings) == 0 {
			c.ratings = make([]float64, 32)
		}
		c.ratings[0] = rating
		doc.Rating, c.ratings = &c.ratings[0], c.ratings[1:]
	}
	return doc
}

func (c *converter) joinText(cells []string) string {
	text := ""
	for column, i := range c.text {
		part := textAt(cells, i)
		if heading := c.headings[column]; heading != "" {
			part = underHeading(heading, part)
		}
		if text == "" {
			text = part
		} else if part != "" {
			text += "\n\n" + part
		}
	}
	if title := textAt(cells, c.title); text == "" {
		text = title
	} else if !onlyRepeats(title, text) {
		text = title + "\n\n" + text
	}
	if strings.IndexByte(text, '\r') >= 0 {
		text = strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
	}
	return text
}

// underHeading gives a cell of pros or cons its meaning. A bare "None" has none to give.
func underHeading(heading, cell string) string {
	switch bare := strings.TrimRight(cell, ".! "); {
	case len(bare) > len("No Negative"):
	// The last two are what Booking.com puts in an empty box.
	case slices.Contains([]string{"", "none", "nothing", "nil", "no", "n/a", "no negative", "no positive"}, strings.ToLower(bare)):
		return ""
	}
	// A blank line would end the heading's reach.
	return heading + strings.ReplaceAll(strings.ReplaceAll(cell, "\r\n", "\n"), "\n\n", "\n\n"+heading)
}

// textAt returns a cell's text, without the marks that programs leave for none.
// "None" stays, since people answer so.
func textAt(cells []string, i int) string {
	if text := cellAt(cells, i); !isMissing(text) || strings.EqualFold(text, "none") {
		return text
	}
	return ""
}

// onlyRepeats reports whether a title has no words but those that open the
// body, as when a shop makes it by cutting the body short. It is true of no title.
func onlyRepeats(title, body string) bool {
	trimmed := strings.TrimRight(title, ".… ")
	cut := strings.HasSuffix(title, "…") || strings.HasSuffix(title, "...")
	if inner := strings.TrimLeft(trimmed, ".… "); cut && len(inner) > 10 && strings.Contains(body, inner) {
		return true
	}
	notWord := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	if title != "" && strings.TrimFunc(title, notWord) == "" {
		return strings.HasPrefix(body, title)
	}
	for word := range strings.FieldsFuncSeq(trimmed, notWord) {
		body = strings.TrimLeftFunc(body, notWord)
		if len(body) < len(word) || !strings.EqualFold(body[:len(word)], word) {
			return false
		}
		body = body[len(word):]
	}
	// "Good" does not repeat "Goodbye".
	return cut || title == "" || body == "" || body[0] >= 0x80 || notWord(rune(body[0]))
}
