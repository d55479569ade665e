package report

import (
	"bytes"
	"strings"

	"github.com/chorus/chorus"
	"github.com/chorus/chorus/internal/printable"
)

// markdownPage draws a digest as CommonMark with GitHub's tables.
type markdownPage struct{ Options }

const markdownBar = 10

func (m *markdownPage) overall(out *bytes.Buffer, s *chorus.Summary, groups int, leaders leaderboard) {
	s = m.masker().Summary(s)
	m.heading(out, "# ", "All "+count(groups, m.noun()), s)
	hasPoints := m.points(out, s)
	m.questions(out, s)
	if len(s.Themes) > 0 && !isHandful(s) {
		if m.themeTable(out, s, leaders); !hasPoints {
			m.side(out, s, m.quotedSide())
		}
	}
	m.trend(out, s)
	m.caveats(out, s)
}

func (m *markdownPage) group(out *bytes.Buffer, s *chorus.Summary) {
	s = m.masker().Summary(s)
	m.heading(out, "## ", m.groupName(s.Group), s)
	hasPoints := m.points(out, s)
	m.questions(out, s)
	instead, s := notesForSentences(s)
	if instead != "" {
		m.footnote(out, instead)
	}
	if len(s.Sentences) > 0 {
		out.WriteByte('\n')
	}
	for _, sentence := range s.Sentences {
		out.WriteString("- " + m.escape(sentence.Text) + " *(" + m.escape(m.credit(s, sentence)) + ")*\n")
	}
	if len(s.Themes) > 0 && !isHandful(s) {
		m.themeTable(out, s, nil)
	}
	if !hasPoints && !isHandful(s) {
		for _, side := range m.sides() {
			m.side(out, s, side)
		}
	}
	m.trend(out, s)
	m.caveats(out, s)
}

func (m *markdownPage) footnote(out *bytes.Buffer, text string) {
	out.WriteString("\n*" + m.escape(text) + "*\n")
}

func (m *markdownPage) heading(out *bytes.Buffer, level, title string, s *chorus.Summary) {
	out.WriteString(level + m.escape(title) + "\n\n**" + m.escape(headline(s)) + "**\n")
	if s.Overview != "" && !isHandful(s) {
		out.WriteString("\n" + m.escape(s.Overview) + "\n")
	}
	if !isHandful(s) {
		m.spread(out, s)
	}
}

// spread gives the counts behind a heading's mean and shares.
func (m *markdownPage) spread(out *bytes.Buffer, s *chorus.Summary) {
	var steps []string
	for rating, ratings := range ratingSteps(s.Rating) {
		steps = append(steps, thousands(ratings)+" rated "+rating)
	}
	if sides := s.Sentiment; sides != nil {
		steps = append(steps, thousands(sides.Positive)+" positive", thousands(sides.Neutral)+" neutral", thousands(sides.Negative)+" negative")
	}
	if steps != nil {
		out.WriteString("\n" + m.escape(strings.Join(steps, separator)) + "\n")
	}
}

// themeTable names each theme's best and worst group, unless leaders is nil.
func (m *markdownPage) themeTable(out *bytes.Buffer, s *chorus.Summary, leaders leaderboard) {
	if leaders == nil {
		out.WriteString("\n| Theme | Reviews | Negative | Positive | Impact |\n|---|--:|--:|:--|--:|\n")
	} else {
		out.WriteString("\n| Theme | Reviews | Negative | Positive | Impact | Best | Worst |\n|---|--:|--:|:--|--:|---|---|\n")
	}
	longest := longestSide(s.Themes)
	for _, theme := range s.Themes {
		cells := []string{
			theme.Name, thousands(theme.Documents), thousands(theme.Negative) + " " + bar(theme.Negative, longest, markdownBar),
			bar(theme.Positive, longest, markdownBar) + " " + thousands(theme.Positive), impactPhrase(theme.RatingImpact),
		}
		if e := leaders.on(theme); e != nil {
			cells = append(cells, m.standingPhrase(e.best), m.standingPhrase(e.worst))
		} else if leaders != nil {
			cells = append(cells, "", "")
		}
		m.row(out, cells...)
	}
	if s.Rating != nil && leaders != nil {
		m.footnote(out, impactLegend)
	}
}

func (m *markdownPage) side(out *bytes.Buffer, s *chorus.Summary, side chorus.Polarity) {
	found := leadingThemes(s, side)
	if len(found) == 0 {
		return
	}
	out.WriteString("\n| " + sideTitle(side) + " | Reviews | Typical quote |\n|---|---|---|\n")
	for _, p := range found {
		quote := ""
		if p.quote != nil {
			quote = m.quotePhrase(p.quote)
		}
		m.row(out, p.theme, bar(p.documents, longestSide(s.Themes), markdownBar)+" "+thousands(p.documents), quote)
	}
}

func (m *markdownPage) caveats(out *bytes.Buffer, s *chorus.Summary) {
	if notes := caveats(s); len(notes) > 0 {
		m.footnote(out, strings.Join(notes, " "))
	}
}

func (m *markdownPage) row(out *bytes.Buffer, cells ...string) {
	for _, text := range cells {
		out.WriteString("| " + m.escapeInline(text) + " ")
	}
	out.WriteString("|\n")
}

// escape makes text literal wherever it stands, the start of a line included.
func (m *markdownPage) escape(text string) string {
	text = m.escapeInline(text)
	rest := strings.TrimLeft(text, "0123456789")
	markers := ".)"
	if rest == text {
		markers = "-+="
	}
	if rest != "" && strings.IndexByte(markers, rest[0]) >= 0 {
		return text[:len(text)-len(rest)] + `\` + rest
	}
	return text
}

// escapeInline keeps text from making markup, HTML or a link within a line.
func (m *markdownPage) escapeInline(text string) string {
	text = strings.TrimSpace(printable.Line(text))
	var out strings.Builder
	out.Grow(len(text))
	for i := range len(text) {
		switch c := text[i]; {
		case c == '<':
			out.WriteString("&lt;")
		case c == '>':
			out.WriteString("&gt;")
		case c == '&':
			out.WriteString("&amp;")
		case strings.IndexByte("\\`*_[]|~#$", c) >= 0,
			c == ':' && strings.HasPrefix(text[i:], "://"),
			c == '.' && i >= 3 && strings.EqualFold(text[i-3:i], "www"):
			out.WriteByte('\\')
			fallthrough
		default:
			out.WriteByte(c)
		}
	}
	return out.String()
}
