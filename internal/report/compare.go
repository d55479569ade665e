package report

import (
	"bufio"
	"bytes"
	"encoding/csv"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/chorus/chorus"
)

const noDifferences = "No theme differs by more than chance."

// WriteComparison writes a comparison in any format.
func WriteComparison(w io.Writer, c *chorus.Comparison, format Format, opts Options) error {
	out := bufio.NewWriter(w)
	var drawn bytes.Buffer
	var err error
	switch format {
	case Text:
		(&textPage{opts}).comparison(&drawn, c)
	case Markdown:
		(&markdownPage{opts}).comparison(&drawn, opts.maskedComparison(c))
	case HTML:
		err = writeHTMLComparison(out, opts.maskedComparison(c), opts)
	case JSON, JSONL:
		err = newJSONLines(out).add(c)
	case CSV:
		err = csv.NewWriter(out).WriteAll(comparisonRows(c))
	default:
		err = format.Check()
	}
	if err != nil {
		return err
	}
	out.Write(drawn.Bytes())
	return out.Flush()
}

func (o Options) maskedComparison(original *chorus.Comparison) *chorus.Comparison {
	c := *original
	c.A.Name, c.B.Name = o.masker().Name(c.A.Name), o.masker().Name(c.B.Name)
	return &c
}

// A measure is one way of counting one theme, on both sides.
type measure struct {
	side chorus.Polarity
	a, b chorus.Share
	// difference is nil where chance could explain the gap.
	difference *chorus.Difference
}

// measures returns a theme's mentions, praise and complaints.
func measures(c *chorus.Comparison, theme chorus.Contrast) [3]measure {
	one := func(side chorus.Polarity, a, b int) measure {
		m := measure{side: side, a: chorus.Share{Documents: a, Of: c.A.Documents}, b: chorus.Share{Documents: b, Of: c.B.Documents}}
		if i := slices.IndexFunc(c.Differences, func(d chorus.Difference) bool {
			return d.Theme == theme.Name && d.Polarity == side && d.A == m.a && d.B == m.b
		}); i >= 0 {
			m.difference = &c.Differences[i]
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
	if m.difference == nil {
		return " "
	}
	return "*"
}

func totalsPhrase(side chorus.SideTotals) string {
	line := headline(&chorus.Summary{Documents: side.Documents, Sentiment: &side.Sentiment})
	if side.Rating != nil {
		line += separator + "rated " + twoPlaces(side.Rating)
	}
	return line
}

func mainDifferences(c *chorus.Comparison) []chorus.Difference {
	return slices.DeleteFunc(slices.Clone(c.Differences), func(d chorus.Difference) bool { return !d.Main })
}

func differencePhrase(d chorus.Difference) string {
	return subject(d.Theme, d.Polarity) + ": " + finePercent(d.A) + " of reviews in A, " + finePercent(d.B) + " in B."
}

func (t *textPage) comparison(out *bytes.Buffer, c *chorus.Comparison) {
	const column = 7
	for i, side := range []chorus.SideTotals{c.A, c.B} {
		t.paragraph(out, t.paint(bold, "AB"[i:i+1])+"  ", 3, bold, side.Name)
		t.indented(out, 3, plain, totalsPhrase(side))
	}
	out.WriteByte('\n')
	for _, d := range mainDifferences(c) {
		t.paragraph(out, "  "+t.paint(styleOf(d.Polarity), "•")+" ", 4, plain, differencePhrase(d))
	}
	if len(c.Differences) == 0 {
		t.indented(out, 2, plain, noDifferences)
	}
	themes := make([]chorus.Theme, len(c.Themes))
	for i, theme := range c.Themes {
		themes[i].Name = theme.Name
	}
	nameWidth := t.nameWidth(themes)
	header := padLeft("Mentions", nameWidth+2*column) + padLeft("Praise", 2*column+2) + padLeft("Complaints", 2*column+2)
	sides := padRight("Theme", nameWidth) + strings.Repeat(padLeft("A", column)+padLeft("B", column)+"  ", 3)
	out.WriteString("\n  " + t.paint(faint, header) + "\n  " + t.paint(faint, strings.TrimRight(sides, " ")) + "\n")
	for _, theme := range c.Themes {
		var pairs []string
		for _, m := range measures(c, theme) {
			pair := padLeft(finePercent(m.a), column) + padLeft(finePercent(m.b), column) + m.star()
			if m.difference != nil {
				pair = t.paint(bold, pair)
			}
			pairs = append(pairs, pair)
		}
		out.WriteString("  " + themeLabel(theme.Name, nameWidth) + strings.TrimRight(strings.Join(pairs, " "), " ") + "\n")
	}
	out.WriteByte('\n')
	t.indented(out, 2, faint, comparisonKey)
}

const comparisonKey = "Shares are of each side's reviews. * marks a difference that is more than chance."

func (m *markdownPage) comparison(out *bytes.Buffer, c *chorus.Comparison) {
	out.WriteString("# Comparison\n\n")
	for i, side := range []chorus.SideTotals{c.A, c.B} {
		out.WriteString("- **" + "AB"[i:i+1] + ":** " + m.escapeInline(side.Name+separator+totalsPhrase(side)) + "\n")
	}
	out.WriteString("\n## What differs\n\n")
	for _, d := range mainDifferences(c) {
		out.WriteString("- " + m.escape(differencePhrase(d)) + "\n")
	}
	if len(c.Differences) == 0 {
		out.WriteString(noDifferences + "\n")
	}
	out.WriteString("\n| Theme | Mentions A | B | Praise A | B | Complaints A | B |\n|---|--:|--:|--:|--:|--:|--:|\n")
	for _, theme := range c.Themes {
		cells := []string{theme.Name}
		for _, each := range measures(c, theme) {
			cells = append(cells, finePercent(each.a), finePercent(each.b)+each.star())
		}
		m.row(out, cells...)
	}
	m.footnote(out, comparisonKey)
}

func comparisonRows(c *chorus.Comparison) [][]string {
	rows := [][]string{strings.Split("theme,polarity,a,a_documents,a_of,a_share,b,b_documents,b_of,b_share,p", ",")}
	for _, theme := range c.Themes {
		for _, m := range measures(c, theme) {
			p := ""
			if m.difference != nil {
				p = pValue(m.difference.P)
			}
			rows = append(rows, []string{
				cell(theme.Name), string(m.side),
				cell(c.A.Name), strconv.Itoa(m.a.Documents), strconv.Itoa(m.a.Of), fraction(m.a),
				cell(c.B.Name), strconv.Itoa(m.b.Documents), strconv.Itoa(m.b.Of), fraction(m.b), p,
			})
		}
	}
	return rows
}
