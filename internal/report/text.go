package report

import (
	"bytes"
	"strings"

	"github.com/mattn/go-runewidth"

	"github.com/chorus/chorus"
	"github.com/chorus/chorus/internal/printable"
	"github.com/chorus/chorus/internal/typeset"
)

// textPage draws a digest for a terminal or a plain file.
type textPage struct{ Options }

const (
	textBar      = 16
	maxNameWidth = 28
)

func (t *textPage) overall(out *bytes.Buffer, s *chorus.Summary, groups int, leaders leaderboard) {
	t.heading(out, "All "+typeset.Count(groups, t.noun()), s)
	hasPoints := t.points(out, s)
	if hasThemes := !hasPoints || !t.questions(out, s, false); hasThemes && len(s.Themes) > 0 && !isHandful(s) {
		if t.themeTable(out, s); !hasPoints {
			t.side(out, s, t.quotedSide())
		}
		t.leaders(out, s, leaders)
	}
	t.trend(out, s)
	t.caveats(out, s)
}

func (t *textPage) group(out *bytes.Buffer, s *chorus.Summary) {
	t.heading(out, t.GroupName(s.Group), s)
	var points, sentences bytes.Buffer
	hasPoints := t.points(&points, s)
	instead, s := notesForSentences(s)
	t.sentences(&sentences, s, instead, !hasPoints)
	writeAnswerFirst(out, s, &points, &sentences)
	// A survey's questions take the place of its themes.
	hasThemes := !hasPoints || !t.questions(out, s, t.Grouped)
	if themes := themesPhrase(s); hasThemes && hasPoints && themes != "" {
		out.WriteByte('\n')
		t.Indented(out, 2, typeset.Plain, themes)
	} else if hasThemes && !isHandful(s) {
		for _, side := range t.sides() {
			t.side(out, s, side)
		}
	}
	t.trend(out, s)
	t.caveats(out, s)
}

// sentences draws a group's summary, or the notes that stand instead.
func (t *textPage) sentences(out *bytes.Buffer, s *chorus.Summary, instead string, withSupport bool) {
	if (len(s.Sentences) > 0 || instead != "") && !isHandful(s) {
		out.WriteByte('\n')
	}
	t.Indented(out, 2, typeset.Plain, instead)
	for _, sentence := range s.Sentences {
		bullet := "  " + t.Paint(typeset.StyleOf(sentence.Polarity), "•") + " "
		if !withSupport {
			t.Paragraph(out, bullet, 4, typeset.Plain, sentence.Text+" ("+t.origin(sentence)+")")
			continue
		}
		t.Paragraph(out, bullet, 4, typeset.Plain, sentence.Text)
		t.Indented(out, 4, typeset.Faint, t.credit(s, sentence))
	}
}

func (t *textPage) heading(out *bytes.Buffer, title string, s *chorus.Summary) {
	t.Heading(out, title)
	t.Indented(out, 0, typeset.Bold, aboutPhrase(s))
	t.Indented(out, 0, typeset.Plain, headline(s))
	t.Indented(out, 0, typeset.Plain, t.overview(s))
}

// themeTable sets each theme's complaints and praise back to back.
func (t *textPage) themeTable(out *bytes.Buffer, s *chorus.Summary) {
	const countWidth, otherColumns = 9, 2 + 3*9 + 3 + 8
	nameWidth, longest := t.nameWidth(s.Themes), longestSide(s.Themes)
	barWidth := t.barWidth(nameWidth+otherColumns, 2)
	header := "  " + typeset.PadRight("Theme", nameWidth) + typeset.PadLeft("Reviews", countWidth) +
		typeset.PadLeft("Negative", countWidth+barWidth+1) + " " + typeset.PadRight("Positive", countWidth+barWidth+1)
	if s.Rating != nil {
		header += "  Impact"
	}
	out.WriteString("\n" + t.Paint(typeset.Faint, strings.TrimRight(header, " ")) + "\n")
	for _, theme := range s.Themes {
		against, towards := bar(theme.Negative, longest, barWidth), bar(theme.Positive, longest, barWidth)
		line := "  " + themeLabel(theme.Name, nameWidth) + typeset.PadLeft(typeset.Thousands(theme.Documents), countWidth) +
			typeset.PadLeft(typeset.Thousands(theme.Negative), countWidth+barWidth-runewidth.StringWidth(against)) + " " +
			t.Paint(typeset.Red, against) + t.Paint(typeset.Faint, "│") + t.Paint(typeset.Green, towards) + " " +
			typeset.PadRight(typeset.Thousands(theme.Positive), countWidth+barWidth-runewidth.StringWidth(towards)) +
			typeset.PadLeft(impactPhrase(theme.RatingImpact), 8)
		out.WriteString(strings.TrimRight(line, " ") + "\n")
	}
	if s.Rating != nil {
		t.Indented(out, 2, typeset.Faint, impactLegend)
	}
}

func (t *textPage) leaders(out *bytes.Buffer, s *chorus.Summary, leaders leaderboard) {
	nameWidth := t.nameWidth(s.Themes)
	title := "\n  " + t.Paint(typeset.Bold, "Best and worst, by "+t.noun()) + "\n"
	for _, theme := range s.Themes {
		if e := leaders.on(theme); e != nil {
			out.WriteString(title)
			title = ""
			t.Paragraph(out, "  "+themeLabel(theme.Name, nameWidth)+"  "+t.Paint(typeset.Green, "best ")+" ", nameWidth+10,
				typeset.Plain, t.standingPhrase(e.best))
			t.Paragraph(out, typeset.Spaces(nameWidth+4)+t.Paint(typeset.Red, "worst")+" ", nameWidth+10,
				typeset.Plain, t.standingPhrase(e.worst))
		}
	}
}

func (t *textPage) side(out *bytes.Buffer, s *chorus.Summary, side chorus.Polarity) {
	found := leadingThemes(s, side)
	if len(found) == 0 {
		return
	}
	out.WriteString("\n  " + t.Paint(typeset.Bold, sideTitle(side)) + "\n")
	nameWidth, longest := t.nameWidth(s.Themes), longestSide(s.Themes)
	for _, p := range found {
		out.WriteString("    " + themeLabel(p.theme, nameWidth) + "  " +
			t.Paint(typeset.StyleOf(side), bar(p.documents, longest, t.barWidth(nameWidth+14, 1))) + " " + typeset.Thousands(p.documents) + "\n")
		if p.quote != nil {
			t.Indented(out, 6, typeset.Faint, t.quotePhrase(p.quote))
		}
	}
}

func (t *textPage) caveats(out *bytes.Buffer, s *chorus.Summary) {
	if notes := caveats(s); len(notes) > 0 {
		out.WriteByte('\n')
		t.Indented(out, 2, typeset.Faint, strings.Join(notes, " "))
	}
}

func (t *textPage) nameWidth(themes []chorus.Theme) int {
	width := len("Theme")
	for _, theme := range themes {
		width = max(width, runewidth.StringWidth(printable.Line(theme.Name)))
	}
	return min(width, maxNameWidth)
}

// barWidth shares what a line has left among its bars.
func (t *textPage) barWidth(used, bars int) int {
	if t.Width == 0 {
		return textBar
	}
	return min(max((t.Width-used)/bars, 2), textBar)
}

func themeLabel(name string, width int) string {
	return typeset.PadRight(runewidth.Truncate(printable.Line(name), width, "…"), width)
}
