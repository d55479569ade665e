package report

import (
	"bytes"
	"strings"

	"github.com/mattn/go-runewidth"

	"github.com/chorus/chorus"
	"github.com/chorus/chorus/internal/printable"
)

// textPage draws a digest for a terminal or a plain file.
type textPage struct{ Options }

const (
	textBar      = 16
	maxNameWidth = 28
)

func (t *textPage) overall(out *bytes.Buffer, s *chorus.Summary, groups int, leaders leaderboard) {
	t.heading(out, "All "+count(groups, t.noun()), s)
	hasPoints := t.points(out, s)
	if hasThemes := !t.questions(out, s) || !hasPoints; hasThemes && len(s.Themes) > 0 && !isHandful(s) {
		if t.themeTable(out, s); !hasPoints {
			t.side(out, s, t.quotedSide())
		}
		t.leaders(out, s, leaders)
	}
	t.trend(out, s)
	t.caveats(out, s)
}

func (t *textPage) group(out *bytes.Buffer, s *chorus.Summary) {
	t.heading(out, t.groupName(s.Group), s)
	hasPoints := t.points(out, s)
	instead, s := notesForSentences(s)
	if (len(s.Sentences) > 0 || instead != "") && !isHandful(s) {
		out.WriteByte('\n')
	}
	t.indented(out, 2, plain, instead)
	for _, sentence := range s.Sentences {
		bullet := "  " + t.paint(styleOf(sentence.Polarity), "•") + " "
		if hasPoints {
			t.paragraph(out, bullet, 4, plain, sentence.Text+" ("+t.origin(sentence)+")")
			continue
		}
		t.paragraph(out, bullet, 4, plain, sentence.Text)
		t.indented(out, 4, faint, t.credit(s, sentence))
	}
	// A survey's questions take the place of its themes.
	hasThemes := !t.questions(out, s) || !hasPoints
	if themes := themesPhrase(s); hasThemes && hasPoints && themes != "" {
		out.WriteByte('\n')
		t.indented(out, 2, plain, themes)
	} else if hasThemes && !isHandful(s) {
		for _, side := range t.sides() {
			t.side(out, s, side)
		}
	}
	t.trend(out, s)
	t.caveats(out, s)
}

func (t *textPage) footnote(out *bytes.Buffer, text string) {
	out.WriteByte('\n')
	t.indented(out, 0, plain, text)
}

func (t *textPage) heading(out *bytes.Buffer, title string, s *chorus.Summary) {
	t.title(out, title)
	t.indented(out, 0, plain, headline(s))
	t.indented(out, 0, plain, t.overview(s))
}

func (t *textPage) title(out *bytes.Buffer, title string) {
	t.indented(out, 0, bold, title)
	width := t.Width
	if width == 0 {
		width = min(runewidth.StringWidth(printable.Line(title)), maxWidth)
	}
	out.WriteString(t.paint(faint, strings.Repeat("─", width)) + "\n")
}

// themeTable sets each theme's complaints and praise back to back.
func (t *textPage) themeTable(out *bytes.Buffer, s *chorus.Summary) {
	const countWidth, otherColumns = 9, 2 + 3*9 + 3 + 8
	nameWidth, longest := t.nameWidth(s.Themes), longestSide(s.Themes)
	barWidth := t.barWidth(nameWidth+otherColumns, 2)
	header := "  " + padRight("Theme", nameWidth) + padLeft("Reviews", countWidth) +
		padLeft("Negative", countWidth+barWidth+1) + " " + padRight("Positive", countWidth+barWidth+1)
	if s.Rating != nil {
		header += "  Impact"
	}
	out.WriteString("\n" + t.paint(faint, strings.TrimRight(header, " ")) + "\n")
	for _, theme := range s.Themes {
		against, towards := bar(theme.Negative, longest, barWidth), bar(theme.Positive, longest, barWidth)
		line := "  " + themeLabel(theme.Name, nameWidth) + padLeft(thousands(theme.Documents), countWidth) +
			padLeft(thousands(theme.Negative), countWidth+barWidth-runewidth.StringWidth(against)) + " " +
			t.paint(red, against) + t.paint(faint, "│") + t.paint(green, towards) + " " +
			padRight(thousands(theme.Positive), countWidth+barWidth-runewidth.StringWidth(towards)) +
			padLeft(impactPhrase(theme.RatingImpact), 8)
		out.WriteString(strings.TrimRight(line, " ") + "\n")
	}
	if s.Rating != nil {
		t.indented(out, 2, faint, impactLegend)
	}
}

func (t *textPage) leaders(out *bytes.Buffer, s *chorus.Summary, leaders leaderboard) {
	nameWidth := t.nameWidth(s.Themes)
	title := "\n  " + t.paint(bold, "Best and worst, by "+t.noun()) + "\n"
	for _, theme := range s.Themes {
		if e := leaders.on(theme); e != nil {
			out.WriteString(title)
			title = ""
			t.paragraph(out, "  "+themeLabel(theme.Name, nameWidth)+"  "+t.paint(green, "best ")+" ", nameWidth+10,
				plain, t.standingPhrase(e.best))
			t.paragraph(out, spaces(nameWidth+4)+t.paint(red, "worst")+" ", nameWidth+10,
				plain, t.standingPhrase(e.worst))
		}
	}
}

func (t *textPage) side(out *bytes.Buffer, s *chorus.Summary, side chorus.Polarity) {
	found := leadingThemes(s, side)
	if len(found) == 0 {
		return
	}
	out.WriteString("\n  " + t.paint(bold, sideTitle(side)) + "\n")
	nameWidth, longest := t.nameWidth(s.Themes), longestSide(s.Themes)
	for _, p := range found {
		out.WriteString("    " + themeLabel(p.theme, nameWidth) + "  " +
			t.paint(styleOf(side), bar(p.documents, longest, t.barWidth(nameWidth+14, 1))) + " " + thousands(p.documents) + "\n")
		if p.quote != nil {
			t.indented(out, 6, faint, t.quotePhrase(p.quote))
		}
	}
}

func (t *textPage) caveats(out *bytes.Buffer, s *chorus.Summary) {
	if notes := caveats(s); len(notes) > 0 {
		out.WriteByte('\n')
		t.indented(out, 2, faint, strings.Join(notes, " "))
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
	return padRight(runewidth.Truncate(printable.Line(name), width, "…"), width)
}
