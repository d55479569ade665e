package report

import (
	"bytes"
	"strings"

	"github.com/chorus/chorus"
	"github.com/chorus/chorus/internal/typeset"
)

// markdownPage draws a digest as CommonMark with GitHub's tables.
type markdownPage struct {
	Options
	typeset.Markdown
}

const markdownBar = 10

func (m *markdownPage) overall(out *bytes.Buffer, s *chorus.Summary, groups int, leaders leaderboard) {
	s = m.Masker().Summary(s)
	m.heading(out, "# ", "All "+typeset.Count(groups, m.noun()), s)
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
	s = m.Masker().Summary(s)
	m.heading(out, "## ", m.GroupName(s.Group), s)
	var points, sentences bytes.Buffer
	hasPoints := m.points(&points, s)
	m.questions(&points, s)
	instead, s := notesForSentences(s)
	if instead != "" {
		m.Footnote(&sentences, instead)
	}
	if len(s.Sentences) > 0 {
		sentences.WriteByte('\n')
	}
	for _, sentence := range s.Sentences {
		sentences.WriteString("- " + m.Escape(sentence.Text) + " *(" + m.Escape(m.credit(s, sentence)) + ")*\n")
	}
	writeAnswerFirst(out, s, &points, &sentences)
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

func (m *markdownPage) heading(out *bytes.Buffer, level, title string, s *chorus.Summary) {
	out.WriteString(level + m.Escape(title) + "\n")
	for _, line := range [...]string{aboutPhrase(s), headline(s)} {
		if line != "" {
			out.WriteString("\n**" + m.Escape(line) + "**\n")
		}
	}
	if s.Overview != "" && !isHandful(s) {
		out.WriteString("\n" + m.Escape(s.Overview) + "\n")
	}
	if !isHandful(s) {
		m.spread(out, s)
	}
}

// spread gives the counts behind a heading's mean and shares.
func (m *markdownPage) spread(out *bytes.Buffer, s *chorus.Summary) {
	var steps []string
	for rating, ratings := range ratingSteps(s.Rating) {
		steps = append(steps, typeset.Thousands(ratings)+" rated "+rating)
	}
	if sides := s.Sentiment; sides != nil {
		steps = append(steps, typeset.Thousands(sides.Positive)+" positive", typeset.Thousands(sides.Neutral)+" neutral", typeset.Thousands(sides.Negative)+" negative")
	}
	if steps != nil {
		out.WriteString("\n" + m.Escape(strings.Join(steps, separator)) + "\n")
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
			theme.Name, typeset.Thousands(theme.Documents), typeset.Thousands(theme.Negative) + " " + bar(theme.Negative, longest, markdownBar),
			bar(theme.Positive, longest, markdownBar) + " " + typeset.Thousands(theme.Positive), impactPhrase(theme.RatingImpact),
		}
		if e := leaders.on(theme); e != nil {
			cells = append(cells, m.standingPhrase(e.best), m.standingPhrase(e.worst))
		} else if leaders != nil {
			cells = append(cells, "", "")
		}
		m.Row(out, cells...)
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
		m.Row(out, p.theme, bar(p.documents, longestSide(s.Themes), markdownBar)+" "+typeset.Thousands(p.documents), quote)
	}
}

func (m *markdownPage) caveats(out *bytes.Buffer, s *chorus.Summary) {
	if notes := caveats(s); len(notes) > 0 {
		m.Footnote(out, strings.Join(notes, " "))
	}
}
