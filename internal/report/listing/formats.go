package listing

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/csv"
	"strings"

	"github.com/mattn/go-runewidth"

	"github.com/chorus/chorus/internal/printable"
	"github.com/chorus/chorus/internal/report"
	"github.com/chorus/chorus/internal/typeset"
)

type jsonList struct{ stream *report.JSONStream }

func (jsonList) startGroup(string, tally)           {}
func (j jsonList) sentence(s *listedSentence) error { return j.stream.Add(s) }
func (j jsonList) close(tally) error                { return j.stream.Close(nil) }

type csvList struct{ out *csv.Writer }

func newCSVList(out *bufio.Writer, setAside bool) csvList {
	out.WriteString("group,file,row,id,text,cleaned,score,sentiment,polarity,emotion,causes,themes,points")
	if setAside {
		out.WriteString(",set_aside")
	}
	out.WriteByte('\n')
	return csvList{csv.NewWriter(out)}
}

func (csvList) startGroup(string, tally) {}

func (c csvList) sentence(s *listedSentence) error {
	row := []string{
		typeset.Cell(s.Group), typeset.Cell(s.File), typeset.UnlessZero(s.Row), typeset.Cell(s.ID), typeset.Cell(s.Text), typeset.Cell(s.Cleaned),
		typeset.Decimal(&s.Score), typeset.Decimal(s.Sentiment), string(s.Polarity), s.Emotion,
		typeset.Cell(strings.Join(s.Causes, ", ")), typeset.Cell(s.mentions()), typeset.Cell(strings.Join(s.Points, ", ")),
	}
	if s.SetAside != "" {
		row = append(row, s.SetAside)
	}
	return c.out.Write(row)
}

func (c csvList) close(tally) error {
	c.out.Flush()
	return c.out.Error()
}

type textList struct {
	out    *bufio.Writer
	page   report.Options
	filter Filter
	drawn  bytes.Buffer
	groups int
}

func (t *textList) startGroup(name string, size tally) {
	if t.groups++; t.groups > 1 {
		t.drawn.WriteByte('\n')
	}
	t.page.Heading(&t.drawn, t.page.GroupName(name))
	t.page.Indented(&t.drawn, 0, typeset.Plain, t.filter.describe(size))
	t.drawn.WriteByte('\n')
}

func (t *textList) sentence(s *listedSentence) error {
	const placeWidth = 10
	sideWidth := 10
	if t.filter.SetAside {
		sideWidth = 13
	}
	place := typeset.PadRight(printable.Line(t.page.Where(s.Source)), placeWidth) + " "
	indent := runewidth.StringWidth(place) + sideWidth
	lead := t.page.Paint(typeset.Faint, place) + t.page.Paint(typeset.StyleOf(s.Polarity), typeset.PadRight(s.side(), sideWidth))
	t.page.Paragraph(&t.drawn, lead, indent, typeset.Plain, s.Text)
	// With a point or a theme the reader is checking a count, and wants one line for each sentence.
	if t.filter.Theme+t.filter.Point == "" && !t.filter.SetAside {
		t.page.Indented(&t.drawn, indent, typeset.Faint, details(s))
	}
	_, err := t.drawn.WriteTo(t.out)
	return err
}

// side is the polarity, or why there is none.
func (s *listedSentence) side() string { return cmp.Or(s.SetAside, string(s.Polarity)) }

func details(s *listedSentence) string {
	parts := []string{"score " + typeset.TwoPlaces(&s.Score)}
	for _, detail := range [][2]string{
		{"sentiment ", typeset.TwoPlaces(s.Sentiment)}, {"emotion ", s.Emotion}, {"causes: ", strings.Join(s.Causes, ", ")},
		{"question: ", s.Question}, {"points: ", strings.Join(s.Points, ", ")}, {"themes: ", s.mentions()}, {"cleaned: ", s.Cleaned},
	} {
		if detail[1] != "" {
			parts = append(parts, detail[0]+detail[1])
		}
	}
	return strings.Join(parts, " · ")
}

func (t *textList) close(total tally) error {
	t.page.Footnote(&t.drawn, strings.TrimSpace("In all, "+t.filter.describe(total)+". "+t.page.SelectionPhrase()))
	t.out.Write(t.drawn.Bytes())
	return t.out.Flush()
}

type markdownList struct {
	typeset.Markdown
	out    *bufio.Writer
	page   report.Options
	filter Filter
	drawn  bytes.Buffer
}

func (m *markdownList) startGroup(name string, size tally) {
	m.drawn.WriteString("\n## " + m.Escape(m.page.GroupName(m.page.Masker().Name(name))) + "\n\n" + m.Escape(m.filter.describe(size)) +
		"\n\n| Source | Polarity | Sentence | Score | Sentiment | Causes | Themes | Points |\n|---|---|---|--:|--:|---|---|---|\n")
}

func (m *markdownList) sentence(s *listedSentence) error {
	text, causes := m.page.Masker().Sentence(s.Text, s.Causes, s.private)
	points := make([]string, len(s.Clauses))
	for i, clause := range s.Clauses {
		points[i] = m.page.Masker().Text(clause.Name, clause.Private...)
	}
	m.Row(&m.drawn, m.page.Where(m.page.Masker().Source(s.Source)), s.side(), text,
		typeset.TwoPlaces(&s.Score), typeset.TwoPlaces(s.Sentiment), strings.Join(causes, ", "), s.mentions(), strings.Join(points, "; "))
	_, err := m.drawn.WriteTo(m.out)
	return err
}

func (m *markdownList) close(total tally) error {
	m.Footnote(&m.drawn, strings.TrimSpace("In all, "+m.filter.describe(total)+". "+m.page.SelectionPhrase()))
	m.out.Write(m.drawn.Bytes())
	return m.out.Flush()
}
