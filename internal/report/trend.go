package report

import (
	"bytes"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/chorus/chorus"
	"github.com/chorus/chorus/internal/opinion"
	"github.com/chorus/chorus/internal/printable"
	"github.com/chorus/chorus/internal/typeset"
)

// Text shows only the latest periods and the largest changes; the other formats have them all.
const digestPeriods, digestChanges = 6, 4

// latestPeriods returns the last periods that have enough reviews for a share
// to mean something, and a title that says what was left out.
func latestPeriods(trend *chorus.Trend) (title string, periods []chorus.Period) {
	periods = slices.DeleteFunc(slices.Clone(trend.Periods), func(p chorus.Period) bool { return p.Documents < fewDocuments })
	periods = periods[max(len(periods)-digestPeriods, 0):]
	title = "By " + trend.Unit
	switch {
	case len(periods) < 2:
		return "Over time", nil
	case periods[0].Start != trend.Periods[len(trend.Periods)-len(periods)].Start:
		title += " (the latest with " + strconv.Itoa(fewDocuments) + " reviews or more)"
	case len(periods) < len(trend.Periods):
		title += " (the latest)"
	}
	return title, periods
}

func periodName(start, unit string) string {
	day, err := time.Parse(time.DateOnly, start)
	switch {
	case err != nil:
		return start
	case unit == "month":
		return day.Format("Jan 2006")
	case unit == "quarter":
		return "Q" + strconv.Itoa(int(day.Month()+2)/3) + day.Format(" 2006")
	case unit == "year":
		return day.Format("2006")
	}
	return day.Format("2 Jan 2006")
}

func markIfPartial(period chorus.Period, mark string) string {
	if period.Partial {
		return mark
	}
	return ""
}

// largestChanges returns those that a digest shows, points first.
func largestChanges(trend *chorus.Trend) []chorus.Change {
	changes := slices.Concat(trend.PointChanges, trend.Changes)
	return changes[:min(len(changes), digestChanges)]
}

// steadyPhrase says so when points or themes were tested and none changed.
func steadyPhrase(s *chorus.Summary) string {
	if len(largestChanges(s.Trend)) > 0 || len(s.Points)+len(s.Themes) == 0 {
		return ""
	}
	phrase := "No " + tested(len(s.Points)) + " rose or fell by more than chance"
	if s.Method == "" {
		return phrase + ", with the mix of groups held fixed."
	}
	return phrase + "."
}

func tested(points int) string {
	if points > 0 {
		return "point or theme"
	}
	return "theme"
}

// periodShares gives the positive and negative shares of the documents that were judged.
func periodShares(p chorus.Period) (positive, negative string) {
	judged := p.Positive + p.Neutral + p.Negative
	if !opinion.SpeakForAll(judged, p.Documents) {
		return "", ""
	}
	return opinion.Percent(p.Positive, judged), opinion.Percent(p.Negative, judged)
}

func rate(s chorus.Share) float64 { return float64(s.Documents) / float64(max(s.Of, 1)) }

// finePercent gives a small share a decimal, so that 1.5% and 2.4% do not read the same.
func finePercent(s chorus.Share) string {
	switch r := rate(s); {
	case r == 0 || r >= 0.0995:
		return opinion.Percent(s.Documents, s.Of)
	case r < 0.0005:
		return "<0.1%"
	default:
		return typeset.Fixed(100*r, 1) + "%"
	}
}

func subject(theme string, side chorus.Polarity) string {
	switch side {
	case chorus.Positive:
		return "Praise of " + printable.Line(theme)
	case chorus.Negative:
		return "Complaints about " + printable.Line(theme)
	}
	return "Mentions of " + printable.Line(theme)
}

func rose(c chorus.Change) bool { return rate(c.After) > rate(c.Before) }

func changePhrase(c chorus.Change, unit string) string {
	verb, passing := " fell to ", " dipped to "
	if rose(c) {
		verb, passing = " rose to ", " spiked to "
	}
	what, share, before := subject(c.Theme, c.Polarity), finePercent(c.After)+" of reviews", ", from "+finePercent(c.Before)+" before"
	if c.Point != "" {
		what = pointSubject(c.Name, c.Polarity)
	}
	first, last := periodName(c.Since, unit), periodName(c.Until, unit)
	when := " between " + first + " and " + last
	switch {
	case c.Until == "":
		return what + verb + share + " since " + first + before + "."
	case first == last && unit == "day":
		when = " on " + first
	case first == last:
		when = " in " + first
	}
	return what + passing + share + when + before + ", and went back to " + finePercent(c.Later) + "."
}

// changeMark points the way that a change went, in the colour of what that means.
func (t *textPage) changeMark(c chorus.Change) string {
	mark, meaning := "▼", typeset.Faint
	if rose(c) {
		mark = "▲"
	}
	if c.Until != "" {
		mark = "◇" // it has passed
	} else if c.Polarity != "" {
		meaning = typeset.Red
		if rose(c) == (c.Polarity == chorus.Positive) {
			meaning = typeset.Green
		}
	}
	return t.Paint(meaning, mark)
}

func (t *textPage) trend(out *bytes.Buffer, s *chorus.Summary) {
	trend := s.Trend
	if trend == nil {
		return
	}
	title, periods := latestPeriods(trend)
	if len(periods)+len(largestChanges(trend)) > 0 || steadyPhrase(s) != "" {
		out.WriteString("\n  " + t.Paint(typeset.Bold, title) + "\n")
	}
	row := func(name string, figures ...string) string {
		name = "    " + typeset.PadRight(name, len("22 Dec 2024*"))
		for _, figure := range figures {
			name += typeset.PadLeft(figure, len("  Positive"))
		}
		return strings.TrimRight(name, " ")
	}
	if len(periods) > 0 {
		header := []string{"Reviews", "Positive", "Negative"}
		if s.Rating != nil {
			header = append(header, "Rating")
		}
		out.WriteString(t.Paint(typeset.Faint, row("", header...)) + "\n")
	}
	for _, period := range periods {
		positive, negative := periodShares(period)
		out.WriteString(row(periodName(period.Start, trend.Unit)+markIfPartial(period, "*"), typeset.Thousands(period.Documents), positive, negative, typeset.TwoPlaces(period.Rating)) + "\n")
	}
	if slices.ContainsFunc(periods, func(p chorus.Period) bool { return p.Partial }) {
		t.Indented(out, 4, typeset.Faint, "* Only part of the "+trend.Unit+".")
	}
	t.Indented(out, 4, typeset.Plain, steadyPhrase(s))
	for _, change := range largestChanges(trend) {
		t.Paragraph(out, "    "+t.changeMark(change)+" ", 6, typeset.Plain, changePhrase(change, trend.Unit))
	}
}

func (m *markdownPage) trend(out *bytes.Buffer, s *chorus.Summary) {
	trend := s.Trend
	if trend == nil {
		return
	}
	out.WriteString("\n| By " + trend.Unit + " | Reviews | Positive | Negative | Rating |\n|---|--:|--:|--:|--:|\n")
	for _, period := range trend.Periods {
		positive, negative := periodShares(period)
		m.Row(out, periodName(period.Start, trend.Unit)+markIfPartial(period, " (partial)"), typeset.Thousands(period.Documents), positive, negative, typeset.TwoPlaces(period.Rating))
	}
	if steady := steadyPhrase(s); steady != "" {
		out.WriteString("\n" + steady + "\n")
	}
	for i, change := range slices.Concat(trend.PointChanges, trend.Changes) {
		if i == 0 {
			out.WriteByte('\n')
		}
		out.WriteString("- " + m.Escape(changePhrase(change, trend.Unit)) + "\n")
	}
}
