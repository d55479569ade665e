// Package convert turns rows into documents, once their columns are chosen, and filters them.
package convert

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/chorus/chorus"
	"github.com/chorus/chorus/internal/column"
	"github.com/chorus/chorus/internal/format"
	"github.com/chorus/chorus/internal/groupname"
	"github.com/chorus/chorus/internal/value"
)

// A Converter turns one file's rows into documents.
type Converter struct {
	// File labels the documents, and Stem is their group if each file is one.
	File, Stem string
	// Kept is true if the cells stay in memory anyway, so that a document may share them.
	Kept bool
	// Groups, if set, is told of each group's name.
	Groups Spellings
	// Filtered counts the rows that the filter left out, and Undated those of them with no date.
	Filtered, Undated int
	// Skipped counts the rows that are a company's replies and notes.
	Skipped int

	columns column.Columns
	filter  Filter
	order   int
	// The columns' places in a row, or -1.
	title, group, rating, date, id, groupID, author int
	text, where, private, skip, unlike              []int
	// headings has one for each text column.
	headings []string
	// questions is true if the text columns are several answers, and not a thread.
	questions bool
	fields    *fieldReader

	lastGroup string
	// namesake is true if lastGroup is the name of several products.
	namesake  bool
	groupIsID bool
	// These are handed out in pieces, to spare each document an allocation.
	ratings []float64
	secrets []string
}

// New returns a Converter for rows whose cells have these names.
func New(names []string, columns column.Columns, filter Filter) *Converter {
	c := &Converter{columns: columns, filter: filter.On(columns), order: max(0, slices.Index(value.DateOrders[:], columns.DateOrder))}
	at := column.Indexes(names, columns.Title, columns.Group, columns.Rating, columns.Date, columns.ID, columns.GroupID, columns.Author)
	c.title, c.group, c.rating, c.date, c.id, c.groupID, c.author = at[0], at[1], at[2], at[3], at[4], at[5], at[6]
	c.private = column.Indexes(names, columns.Private...)
	for _, skip := range columns.Skip {
		at := column.Indexes(names, skip.Column, skip.Unlike)
		c.skip, c.unlike = append(c.skip, at[0]), append(c.unlike, at[1])
	}
	c.groupIsID = !columns.GroupByFile && column.HoldsIDs(columns.Group)
	c.text, c.where = column.Indexes(names, columns.Text...), column.Indexes(names, columns.Where...)
	c.questions = len(columns.Text) > 1 && !slices.Contains(columns.Text, format.FollowUps)
	for _, name := range columns.Text {
		c.headings = append(c.headings, column.Heading(name))
	}
	return c
}

// Visitor yields the documents of the rows that pass the filter.
func (c *Converter) Visitor(yield func(chorus.Document, error) bool) format.Visitor {
	return func(row int, cells []string) error {
		if c.Skips(cells) {
			c.Skipped++
			return nil
		}
		if !c.filter.Matches(cells, c.where) {
			c.Filtered++
			return nil
		}
		written := column.Cell(cells, c.date)
		date := value.ParseDate(written).In[c.order]
		if c.filter.HasDates() && date.IsZero() {
			if !value.IsMissing(written) {
				return format.AtRow(row, fmt.Errorf("--since and --until cannot read the date %.60q; fix it, or leave the cell empty", written))
			}
			c.Undated++
		}
		if !c.filter.Covers(date) {
			c.Filtered++
			return nil
		}
		doc := c.document(cells)
		doc.Date, doc.File, doc.Row = date, c.File, row
		if !yield(doc, nil) {
			return format.ErrStop
		}
		return nil
	}
}

// Skips reports whether a row is a company's reply or note.
func (c *Converter) Skips(cells []string) bool {
	for i, skip := range c.columns.Skip {
		cell := groupname.Fold(column.Cell(cells, c.skip[i]))
		if slices.Contains(skip.Values, cell) || skip.Unlike != "" && cell != groupname.Fold(column.Cell(cells, c.unlike[i])) {
			return true
		}
	}
	return false
}

func (c *Converter) document(cells []string) chorus.Document {
	text, answers := c.joinText(cells)
	doc := chorus.Document{Text: c.own(text), Answers: answers, Group: c.Stem, GroupIsID: c.groupIsID, ID: c.valueAt(cells, c.id), Author: c.valueAt(cells, c.author)}
	if !c.columns.GroupByFile {
		doc.Group = c.groupOf(cells)
	}
	if rating, ok := c.columns.Read(column.Cell(cells, c.rating)); ok {
		if len(c.ratings) == 0 {
			c.ratings = make([]float64, 32)
		}
		c.ratings[0] = rating
		doc.Rating, c.ratings = &c.ratings[0], c.ratings[1:]
	}
	if c.fields != nil {
		doc.Fields = c.fields.read(cells)
	}
	if len(c.secrets) < len(c.private) {
		c.secrets = make([]string, 32*len(c.private))
	}
	private := c.secrets[:0]
	for _, i := range c.private {
		cell := doc.Author
		if i != c.author {
			cell = c.valueAt(cells, i)
		}
		if cell != "" && !column.IsNameless(cell) {
			private = append(private, cell)
		}
	}
	if len(private) > 0 {
		doc.Private, c.secrets = slices.Clip(private), c.secrets[len(private):]
	}
	return doc
}

// own copies a cell, since it is a slice of a block that a streamed document must not keep alive.
func (c *Converter) own(cell string) string {
	if c.Kept {
		return cell
	}
	return strings.Clone(cell)
}

func (c *Converter) valueAt(cells []string, i int) string {
	if cell := column.Cell(cells, i); !value.IsMissing(cell) {
		return c.own(cell)
	}
	return ""
}

// groupOf returns a row's product, with its id if another has the same name.
func (c *Converter) groupOf(cells []string) string {
	if group := column.Cell(cells, c.group); group != c.lastGroup {
		if c.lastGroup = strings.Clone(group); !c.groupIsID {
			c.Groups.add(c.lastGroup)
		}
		if c.groupID >= 0 {
			_, c.namesake = slices.BinarySearch(c.columns.Namesakes, groupname.Key(group))
		}
	}
	if id := column.Cell(cells, c.groupID); c.namesake && !value.IsMissing(id) {
		return c.lastGroup + " (" + id + ")"
	}
	return c.lastGroup
}

// joinText returns a row's text, and where each of several text columns starts in it.
func (c *Converter) joinText(cells []string) (text string, answers []chorus.SurveyAnswer) {
	for n, i := range c.text {
		part := withPlainBreaks(textAt(cells, i))
		if heading := c.headings[n]; heading != "" {
			part = underHeading(heading, part)
		}
		if part == "" {
			continue
		}
		if text != "" {
			text += "\n\n"
		}
		if c.questions {
			answers = append(slices.Grow(answers, len(c.text)-n), chorus.SurveyAnswer{Question: c.columns.Text[n], Start: len(text)})
		}
		text += part
	}
	if title := withPlainBreaks(textAt(cells, c.title)); text == "" {
		text = title
	} else if !onlyRepeats(title, text) {
		text = title + "\n\n" + text
		for n := range answers {
			answers[n].Start += len(title) + len("\n\n")
		}
	}
	return text, answers
}

func withPlainBreaks(text string) string {
	if strings.IndexByte(text, '\r') < 0 {
		return text
	}
	return strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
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
	return heading + strings.ReplaceAll(cell, "\n\n", "\n\n"+heading)
}

// textAt returns a cell's text, without the marks that programs leave for none.
// "None" stays, since people answer so.
func textAt(cells []string, i int) string {
	if text := column.Cell(cells, i); !value.IsMissing(text) && text != "[deleted]" && text != "[removed]" || strings.EqualFold(text, "none") {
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
