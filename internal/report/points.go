package report

import (
	"bytes"
	"slices"
	"strings"

	"github.com/mattn/go-runewidth"
	"github.com/zeebo/xxh3"

	"github.com/chorus/chorus"
	"github.com/chorus/chorus/internal/opinion"
	"github.com/chorus/chorus/internal/printable"
	"github.com/chorus/chorus/internal/typeset"
)

// quoted remembers the sentences that stand in a digest, so that a point quotes another.
type quoted map[uint64]bool

// mostRemembered is far more sentences than anyone reads in one report.
const mostRemembered = 1 << 16

// take reports whether a sentence is new, and remembers it.
func (q quoted) take(sentence chorus.Sentence) bool {
	key := xxh3.HashString(sentence.Text)
	if q[key] {
		return false
	}
	q[key] = true
	return true
}

// withNewQuotes returns a copy of s in which each point has at most one quote, not yet used.
func (q quoted) withNewQuotes(s chorus.Summary) *chorus.Summary {
	for _, sentence := range s.Sentences {
		q.take(sentence)
	}
	s.Points, s.NotInCodebook = slices.Clone(s.Points), slices.Clone(s.NotInCodebook)
	for _, points := range [][]chorus.Point{s.Points, s.NotInCodebook} {
		for i := range points {
			point := &points[i]
			if at := slices.IndexFunc(point.Quotes, q.take); at >= 0 {
				point.Quotes = point.Quotes[at : at+1]
			} else {
				point.Quotes = nil
			}
		}
	}
	return &s
}

// pointsOn returns the points of one side that a digest shows.
func (o Options) pointsOn(s *chorus.Summary, side chorus.Polarity) []chorus.Point {
	return o.keepSide(s, s.Points, side)
}

func (o Options) keepSide(s *chorus.Summary, points []chorus.Point, side chorus.Polarity) []chorus.Point {
	if isHandful(s) && !s.Coded || o.Polarity != "" && o.Polarity != side {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(points), func(p chorus.Point) bool { return p.Polarity != side })
}

const notInCodebook = " not in the codebook"

// A pointList is points of one side under a title, and a sentence to follow them.
type pointList struct {
	title, after string
	side         chorus.Polarity
	points       []chorus.Point
}

// pointLists returns the complaints and the praise, and then those of each that a codebook lacks.
func (o Options) pointLists(s *chorus.Summary) (lists []pointList) {
	for _, side := range complaintsFirst {
		points := o.pointsOn(s, side)
		lists = append(lists, pointList{pointsTitle(side), explainedPhrase(s, side, len(points)), side, points})
	}
	for _, side := range complaintsFirst {
		lists = append(lists, pointList{pointsTitle(side) + notInCodebook, "", side, o.keepSide(s, s.NotInCodebook, side)})
	}
	return slices.DeleteFunc(lists, func(l pointList) bool { return len(l.points) == 0 })
}

var complaintsFirst = [...]chorus.Polarity{chorus.Negative, chorus.Positive}

func pointsTitle(side chorus.Polarity) string {
	if side == chorus.Positive {
		return "Praise"
	}
	return "Complaints"
}

// explainedPhrase says how much of the unhappiness a list of complaints accounts for.
func explainedPhrase(s *chorus.Summary, side chorus.Polarity, shown int) string {
	if side != chorus.Negative || s.Sentiment == nil || s.Unexplained == nil || s.Sentiment.Negative < 2 {
		return ""
	}
	negative, verb := s.Sentiment.Negative, "These explain "
	if shown == 1 {
		verb = "This explains "
	}
	part := opinion.Percent(negative-*s.Unexplained, negative)
	if negative < fewDocuments {
		part = typeset.Thousands(negative - *s.Unexplained)
	}
	return verb + part + " of the " + typeset.Count(negative, "negative review") + "."
}

// overview leaves out the sentences that name points, where the points themselves come next.
func (o Options) overview(s *chorus.Summary) string {
	if isHandful(s) {
		return ""
	}
	if shares, _, cut := strings.Cut(s.Overview, ". "); cut && len(o.pointsOn(s, chorus.Negative))+len(o.pointsOn(s, chorus.Positive)) > 0 {
		return shares + "."
	}
	return s.Overview
}

// themesPhrase is all the room that a group's themes get under its points.
func themesPhrase(s *chorus.Summary) string {
	if len(s.Themes) == 0 {
		return ""
	}
	parts := make([]string, len(s.Themes))
	for i, theme := range s.Themes {
		parts[i] = theme.Name + " " + typeset.Thousands(theme.Negative) + "/" + typeset.Thousands(theme.Positive)
	}
	return "Themes, negative/positive: " + strings.Join(parts, separator)
}

func (o Options) quotePhrase(quote *chorus.Sentence) string {
	return "“" + quote.Text + "” (" + o.Where(quote.Source) + ")"
}

// pointSubject names a point in a sentence.
func pointSubject(name string, side chorus.Polarity) string {
	if side == chorus.Positive {
		return "The praise “" + printable.Line(name) + "”"
	}
	return "The complaint “" + printable.Line(name) + "”"
}

// points draws a summary's complaints and praise, and reports whether there were any.
func (t *textPage) points(out *bytes.Buffer, s *chorus.Summary) (drawn bool) {
	const indent, countWidth, impactWidth = 4, len("  Reviews"), len("  Rating impact")
	figures := func(documents, impact string) string {
		if s.Rating == nil {
			impact = ""
		}
		return strings.TrimRight(typeset.PadLeft(documents, countWidth)+typeset.PadLeft(impact, impactWidth), " ")
	}
	nameWidth := t.pointWidth(slices.Concat(s.Points, s.NotInCodebook), indent+countWidth+impactWidth)
	if len(s.NotInCodebook) > 0 && (t.Width == 0 || t.Width >= 80) {
		nameWidth = max(nameWidth, len("Complaints"+notInCodebook))
	}
	var lastColumn string
	for _, list := range t.pointLists(s) {
		side, points, header := list.side, list.points, t.Paint(typeset.Bold, list.title)
		column, cellOf := ratingColumn(s, points)
		if column != lastColumn {
			header += typeset.Spaces(nameWidth+2-len(list.title)) + t.Paint(typeset.Faint, figures("Reviews", column))
		}
		out.WriteString("\n  " + header + "\n")
		for _, point := range points {
			t.pointRow(out, indent, nameWidth, typeset.StyleOf(side), point.Name, figures(typeset.Thousands(point.Documents), cellOf(point)))
			if len(point.Quotes) > 0 && side == t.quotedSide() {
				t.Indented(out, indent+2, typeset.Faint, t.quotePhrase(&point.Quotes[0]))
			}
		}
		t.Indented(out, indent, typeset.Plain, list.after)
		t.Indented(out, indent, typeset.Plain, t.costsPhrase(s, list))
		drawn, lastColumn = true, column
	}
	return drawn
}

// pointWidth returns the room for names, beside columns that take so much.
func (t *textPage) pointWidth(points []chorus.Point, used int) int {
	width := len("Complaints")
	for _, point := range points {
		width = max(width, runewidth.StringWidth(printable.Line(point.Name)))
	}
	if t.Width > 0 {
		return min(width, t.Width-used)
	}
	return width
}

// pointRow never cuts a statement short: one that is too wide gets lines of its own.
func (t *textPage) pointRow(out *bytes.Buffer, indent, nameWidth int, s typeset.Style, name, figures string) {
	if name = printable.Line(name); runewidth.StringWidth(name) > nameWidth {
		t.Indented(out, indent, s, name)
		name = ""
	}
	out.WriteString(typeset.Spaces(indent) + t.Paint(s, name) + typeset.Spaces(nameWidth-runewidth.StringWidth(name)) + figures + "\n")
}

func (m *markdownPage) points(out *bytes.Buffer, s *chorus.Summary) (drawn bool) {
	for _, list := range m.pointLists(s) {
		column, cellOf := ratingColumn(s, list.points)
		out.WriteString("\n| " + list.title + " | Reviews | " + column + " | Typical quote |\n|---|--:|--:|---|\n")
		for _, point := range list.points {
			quote := ""
			if len(point.Quotes) > 0 {
				quote = m.quotePhrase(&point.Quotes[0])
			}
			m.Row(out, point.Name, typeset.Thousands(point.Documents), cellOf(point), quote)
		}
		for _, line := range [...]string{list.after, m.costsPhrase(s, list)} {
			if line != "" {
				out.WriteString("\n" + m.Escape(line) + "\n")
			}
		}
		drawn = true
	}
	return drawn
}
