package report

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/csv"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/chorus/chorus"
	"github.com/chorus/chorus/internal/typeset"
)

// WriteComparison writes a comparison in any format.
func WriteComparison(w io.Writer, c *chorus.Comparison, format Format, opts Options) error {
	out := bufio.NewWriter(w)
	var drawn bytes.Buffer
	var err error
	original := c
	if opts = opts.In(format); opts.masks {
		c = opts.Masker().Comparison(c)
	}
	switch format {
	case Text:
		(&textPage{opts}).comparison(&drawn, c)
	case Markdown:
		(&markdownPage{Options: opts}).comparison(&drawn, c)
	case HTML:
		err = writeHTMLComparison(out, original, opts)
	case JSON, JSONL:
		err = NewJSONLines(out, opts).Add(c)
	case CSV:
		err = csv.NewWriter(out).WriteAll(opts.withFilterColumn(comparisonRows(c)))
	default:
		err = format.Check()
	}
	out.Write(drawn.Bytes())
	return cmp.Or(err, out.Flush())
}

// A measure is one way of counting one theme or point, on both sides.
type measure struct {
	side chorus.Polarity
	a, b chorus.Share
	// p is nil where chance could explain the gap.
	p *float64
}

// measures returns a theme's mentions, praise and complaints.
func measures(c *chorus.Comparison, theme chorus.Contrast) [3]measure {
	one := func(side chorus.Polarity, a, b int) measure {
		m := measure{side: side, a: chorus.Share{Documents: a, Of: c.A.Documents}, b: chorus.Share{Documents: b, Of: c.B.Documents}}
		if i := slices.IndexFunc(c.Differences, func(d chorus.Difference) bool {
			return d.Theme == theme.Name && d.Polarity == side && d.A == m.a && d.B == m.b
		}); i >= 0 {
			m.p = &c.Differences[i].P
		}
		return m
	}
	return [3]measure{
		one("", theme.A.Documents, theme.B.Documents),
		one(chorus.Positive, theme.A.Positive, theme.B.Positive),
		one(chorus.Negative, theme.A.Negative, theme.B.Negative),
	}
}

func (m measure) star() string {
	if m.p == nil {
		return " "
	}
	return "*"
}

func totalsPhrase(side chorus.SideTotals) string {
	line := headline(&chorus.Summary{Documents: side.Documents, Sentiment: &side.Sentiment})
	if side.Rating != nil {
		line += separator + "rated " + typeset.TwoPlaces(side.Rating)
	}
	return line
}

// A finding is a difference that is more than chance, in words.
type finding struct {
	side   chorus.Polarity
	phrase string
}

// findings returns the points that differ, and then the main difference of each theme.
func findings(c *chorus.Comparison) (found []finding) {
	add := func(subject string, side chorus.Polarity, a, b chorus.Share) {
		found = append(found, finding{side, subject + ": " + finePercent(a) + " of reviews in A, " + finePercent(b) + " in B."})
	}
	for _, p := range c.Points {
		if p.P != nil {
			add(pointSubject(p.Name, p.Polarity), p.Polarity, p.A, p.B)
		}
	}
	for _, d := range c.Differences {
		if d.Main {
			add(subject(d.Theme, d.Polarity), d.Polarity, d.A, d.B)
		}
	}
	return found
}

func noFindings(c *chorus.Comparison) string {
	if c.TooFew {
		return "There are too few reviews to compare: each side needs " + strconv.Itoa(fewDocuments) + "."
	}
	return "No " + tested(len(c.Points)) + " differs by more than chance."
}

func (t *textPage) comparison(out *bytes.Buffer, c *chorus.Comparison) {
	const column = 7
	out.Write(t.preface(t))
	for i, side := range []chorus.SideTotals{c.A, c.B} {
		t.Paragraph(out, t.Paint(typeset.Bold, "AB"[i:i+1])+"  ", 3, typeset.Bold, side.Name)
		t.Indented(out, 3, typeset.Plain, totalsPhrase(side))
	}
	out.WriteByte('\n')
	for _, f := range findings(c) {
		t.Paragraph(out, "  "+t.Paint(typeset.StyleOf(f.side), "•")+" ", 4, typeset.Plain, f.phrase)
	}
	if findings(c) == nil {
		t.Indented(out, 2, typeset.Plain, noFindings(c))
	}
	t.pointContrasts(out, c.Points, column)
	themes := make([]chorus.Theme, len(c.Themes))
	for i, theme := range c.Themes {
		themes[i].Name = theme.Name
	}
	nameWidth := t.nameWidth(themes)
	header := typeset.PadLeft("Mentions", nameWidth+2*column) + typeset.PadLeft("Praise", 2*column+2) + typeset.PadLeft("Complaints", 2*column+2)
	sides := typeset.PadRight("Theme", nameWidth) + strings.Repeat(typeset.PadLeft("A", column)+typeset.PadLeft("B", column)+"  ", 3)
	out.WriteString("\n  " + t.Paint(typeset.Faint, header) + "\n  " + t.Paint(typeset.Faint, strings.TrimRight(sides, " ")) + "\n")
	for _, theme := range c.Themes {
		var pairs []string
		for _, m := range measures(c, theme) {
			pair := typeset.PadLeft(finePercent(m.a), column) + typeset.PadLeft(finePercent(m.b), column) + m.star()
			if m.p != nil {
				pair = t.Paint(typeset.Bold, pair)
			}
			pairs = append(pairs, pair)
		}
		out.WriteString("  " + themeLabel(theme.Name, nameWidth) + strings.TrimRight(strings.Join(pairs, " "), " ") + "\n")
	}
	out.WriteByte('\n')
	t.Indented(out, 2, typeset.Faint, comparisonKey)
}

func (t *textPage) pointContrasts(out *bytes.Buffer, contrasts []chorus.PointContrast, column int) {
	points := make([]chorus.Point, len(contrasts))
	for i, contrast := range contrasts {
		points[i] = contrast.Point
	}
	nameWidth := t.pointWidth(points, 4+2*column+1)
	for i, p := range contrasts {
		if title := pointsTitle(p.Polarity); i == 0 || p.Polarity != contrasts[i-1].Polarity {
			out.WriteString("\n  " + t.Paint(typeset.Faint, typeset.PadRight(title, nameWidth+2)+typeset.PadLeft("A", column)+typeset.PadLeft("B", column)) + "\n")
		}
		pair := typeset.PadLeft(finePercent(p.A), column) + typeset.PadLeft(finePercent(p.B), column)
		if p.P != nil {
			pair = t.Paint(typeset.Bold, pair+"*")
		}
		t.pointRow(out, 4, nameWidth, typeset.Plain, p.Name, pair)
	}
}

const comparisonKey = "Shares are of each side's reviews. * marks a difference that is more than chance."

func (m *markdownPage) comparison(out *bytes.Buffer, c *chorus.Comparison) {
	out.Write(m.preface(m))
	out.WriteString("# Comparison\n\n")
	for i, side := range []chorus.SideTotals{c.A, c.B} {
		out.WriteString("- **" + "AB"[i:i+1] + ":** " + m.EscapeInline(side.Name+separator+totalsPhrase(side)) + "\n")
	}
	out.WriteString("\n## What differs\n\n")
	for _, f := range findings(c) {
		out.WriteString("- " + m.Escape(f.phrase) + "\n")
	}
	if findings(c) == nil {
		out.WriteString(noFindings(c) + "\n")
	}
	for i, p := range c.Points {
		if i == 0 || p.Polarity != c.Points[i-1].Polarity {
			out.WriteString("\n| " + pointsTitle(p.Polarity) + " | A | B |\n|---|--:|--:|\n")
		}
		m.Row(out, p.Name, finePercent(p.A), finePercent(p.B)+measure{p: p.P}.star())
	}
	out.WriteString("\n| Theme | Mentions A | B | Praise A | B | Complaints A | B |\n|---|--:|--:|--:|--:|--:|--:|\n")
	for _, theme := range c.Themes {
		cells := []string{theme.Name}
		for _, each := range measures(c, theme) {
			cells = append(cells, finePercent(each.a), finePercent(each.b)+each.star())
		}
		m.Row(out, cells...)
	}
	m.Footnote(out, comparisonKey)
}

func comparisonRows(c *chorus.Comparison) [][]string {
	rows := [][]string{strings.Split("theme,polarity,a,a_documents,a_of,a_share,b,b_documents,b_of,b_share,p,point,name,a_rating,b_rating", ",")}
	add := func(theme string, point chorus.Point, m measure) {
		p := ""
		if m.p != nil {
			p = pValue(*m.p)
		}
		rows = append(rows, []string{
			typeset.Cell(theme), string(m.side),
			typeset.Cell(c.A.Name), strconv.Itoa(m.a.Documents), strconv.Itoa(m.a.Of), fraction(m.a),
			typeset.Cell(c.B.Name), strconv.Itoa(m.b.Documents), strconv.Itoa(m.b.Of), fraction(m.b), p, typeset.Cell(point.ID), typeset.Cell(point.Name),
			typeset.Decimal(c.A.Rating), typeset.Decimal(c.B.Rating),
		})
	}
	for _, theme := range c.Themes {
		for _, m := range measures(c, theme) {
			add(theme.Name, chorus.Point{}, m)
		}
	}
	for _, p := range c.Points {
		add("", p.Point, measure{p.Polarity, p.A, p.B, p.P})
	}
	a, b := c.A.Sentiment, c.B.Sentiment
	judged := func(documents int, s chorus.Sentiment) chorus.Share {
		return chorus.Share{Documents: documents, Of: s.Positive + s.Neutral + s.Negative}
	}
	add("", chorus.Point{}, measure{side: chorus.Positive, a: judged(a.Positive, a), b: judged(b.Positive, b)})
	add("", chorus.Point{}, measure{side: chorus.Negative, a: judged(a.Negative, a), b: judged(b.Negative, b)})
	return rows
}
