package report

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/csv"
	"strconv"
	"strings"

	"github.com/mattn/go-runewidth"
	"github.com/chorus/chorus/internal/printable"
)

type jsonList struct{ stream *jsonStream }

func (jsonList) startGroup(string, tally)           {}
func (j jsonList) sentence(s *listedSentence) error { return j.stream.add(s) }
func (j jsonList) close(tally) error                { return j.stream.close(nil) }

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
		cell(s.Group), cell(s.File), unlessZero(s.Row), cell(s.ID), cell(s.Text), cell(s.Cleaned),
		decimal(&s.Score), decimal(s.Sentiment), string(s.Polarity), s.Emotion,
		cell(strings.Join(s.Causes, ", ")), cell(s.mentions()), cell(strings.Join(s.Points, ", ")),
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
	page   textPage
	filter Filter
	drawn  bytes.Buffer
	groups int
}

func (t *textList) startGroup(name string, size tally) {
	if t.groups++; t.groups > 1 {
		t.drawn.WriteByte('\n')
	}
	t.page.title(&t.drawn, t.page.groupName(name))
	t.page.indented(&t.drawn, 0, plain, t.filter.describe(size))
	t.drawn.WriteByte('\n')
}

func (t *textList) sentence(s *listedSentence) error {
	const placeWidth = 10
	sideWidth := 10
	if t.filter.SetAside {
		sideWidth = 13
	}
	place := padRight(printable.Line(t.page.where(s.Source)), placeWidth) + " "
	indent := runewidth.StringWidth(place) + sideWidth
	lead := t.page.paint(faint, place) + t.page.paint(styleOf(s.Polarity), padRight(s.side(), sideWidth))
	t.page.paragraph(&t.drawn, lead, indent, plain, s.Text)
	// With a point or a theme the reader is checking a count, and wants one line for each sentence.
	if t.filter.Theme+t.filter.Point == "" && !t.filter.SetAside {
		t.page.indented(&t.drawn, indent, faint, details(s))
	}
	_, err := t.drawn.WriteTo(t.out)
	return err
}

// side is the polarity, or why there is none.
func (s *listedSentence) side() string { return cmp.Or(s.SetAside, string(s.Polarity)) }

func details(s *listedSentence) string {
	parts := []string{"score " + twoPlaces(&s.Score)}
	for _, detail := range [][2]string{
		{"sentiment ", twoPlaces(s.Sentiment)}, {"emotion ", s.Emotion}, {"causes: ", strings.Join(s.Causes, ", ")},
		{"question: ", s.Question}, {"points: ", strings.Join(s.Points, ", ")}, {"themes: ", s.mentions()}, {"cleaned: ", s.Cleaned},
	} {
		if detail[1] != "" {
			parts = append(parts, detail[0]+detail[1])
		}
	}
	return strings.Join(parts, separator)
}

func (t *textList) close(total tally) error {
	t.page.footnote(&t.drawn, strings.TrimSpace("In all, "+t.filter.describe(total)+". "+t.page.selectionPhrase()))
	t.out.Write(t.drawn.Bytes())
	return t.out.Flush()
}

type markdownList struct {
	out    *bufio.Writer
	page   markdownPage
	filter Filter
	drawn  bytes.Buffer
}

func (m *markdownList) startGroup(name string, size tally) {
	m.drawn.WriteString("\n## " + m.page.escape(m.page.groupName(m.page.masker().Name(name))) + "\n\n" + m.page.escape(m.filter.describe(size)) +
		"\n\n| Source | Polarity | Sentence | Score | Sentiment | Causes | Themes | Points |\n|---|---|---|--:|--:|---|---|---|\n")
}

func (m *markdownList) sentence(s *listedSentence) error {
	text, causes := m.page.masker().Sentence(s.Text, s.Causes, s.private)
	points := make([]string, len(s.Clauses))
	for i, clause := range s.Clauses {
		points[i] = m.page.masker().Text(clause.Name, clause.Private...)
	}
	m.page.row(&m.drawn, m.page.where(m.page.masker().Source(s.Source)), s.side(), text,
		twoPlaces(&s.Score), twoPlaces(s.Sentiment), strings.Join(causes, ", "), s.mentions(), strings.Join(points, "; "))
	_, err := m.drawn.WriteTo(m.out)
	return err
}

func (m *markdownList) close(total tally) error {
	m.page.footnote(&m.drawn, strings.TrimSpace("In all, "+m.filter.describe(total)+". "+m.page.selectionPhrase()))
	m.out.Write(m.drawn.Bytes())
	return m.out.Flush()
}

func twoPlaces(x *float64) string {
	if x == nil {
		return ""
	}
	return strconv.FormatFloat(*x, 'f', 2, 64)
}
