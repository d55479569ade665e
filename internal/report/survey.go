package report

import (
	"bytes"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/chorus/chorus"
	"github.com/chorus/chorus/internal/opinion"
	"github.com/chorus/chorus/internal/typeset"
)

func npsPhrase(n *chorus.NPS) string {
	return "NPS " + typeset.Fixed(n.Score, 0) + " (" + typeset.Fixed(n.Low, 0) + " to " + typeset.Fixed(n.High, 0) + "): " +
		typeset.Count(n.Promoters, "promoter") + ", " + typeset.Count(n.Passives, "passive") + ", " + typeset.Count(n.Detractors, "detractor")
}

func hasNPS(s *chorus.Summary) bool { return s.Rating != nil && s.Rating.NPS != nil }

// ratingColumn returns the title and the cells that say how some points bear on the ratings. A cost
// in rating is left out: beside the impacts of other tables, it would look like one with the wrong sign.
func ratingColumn(s *chorus.Summary, points []chorus.Point) (title string, cellOf func(chorus.Point) string) {
	if hasNPS(s) && slices.ContainsFunc(points, func(p chorus.Point) bool { return p.Cost != nil }) {
		return "NPS cost", func(p chorus.Point) string { return costPhrase(p.Cost) }
	}
	return "Rating impact", func(p chorus.Point) string { return impactPhrase(p.RatingImpact) }
}

// costsPhrase gives the costs in rating of a list of complaints, if they were asked for. Those in NPS have a column.
func (o Options) costsPhrase(s *chorus.Summary, list pointList) string {
	if !o.Costs || list.side != chorus.Negative || s.Rating == nil || hasNPS(s) {
		return ""
	}
	parts := make([]string, len(list.points))
	for i, p := range list.points {
		parts[i] = "“" + p.Name + "” " + costPhrase(p.Cost)
	}
	return "Cost in mean rating, with the other complaints held fixed, and its 95% margin: " + strings.Join(parts, separator)
}

// costPhrase gives a cost, with more digits in rating than in NPS. Its margin never rounds to none.
func costPhrase(cost *chorus.Cost) string {
	if cost == nil {
		return "too few"
	}
	margin, digits := cost.High-cost.Estimate, 2
	if cost.Unit == "nps" {
		digits = 1
	}
	if margin < math.Pow10(-digits) {
		digits++
	}
	return typeset.Fixed(cost.Estimate, digits) + " ±" + typeset.Fixed(max(margin, math.Pow10(-digits)), digits)
}

// answersPhrase gives a question's answers, and so many of their points.
func answersPhrase(q chorus.Question, points int) string {
	parts := []string{typeset.Count(q.Answers, "answer")}
	if m := q.Sentiment; q.Answers >= fewDocuments && opinion.SpeakForAll(m.Positive+m.Neutral+m.Negative, q.Answers) {
		parts[0] += ", " + opinion.Percent(m.Negative, m.Positive+m.Neutral+m.Negative) + " negative"
	}
	for _, p := range q.Points[:min(len(q.Points), points)] {
		parts = append(parts, p.Name+" "+typeset.Thousands(p.Documents))
	}
	return strings.Join(parts, separator)
}

// questions draws a line for each, or if brief one for all, and reports whether there were any.
func (t *textPage) questions(out *bytes.Buffer, s *chorus.Summary, brief bool) (drawn bool) {
	if len(s.Questions) == 0 || isHandful(s) {
		return false
	}
	lines, points := make([]string, len(s.Questions)), 2
	if brief {
		points = 1
	}
	for i, q := range s.Questions {
		lines[i] = "“" + q.Question + "” " + answersPhrase(q, points)
	}
	if out.WriteByte('\n'); brief {
		lines = []string{strings.Join(lines, "; ")}
	}
	for _, line := range lines {
		t.Paragraph(out, "  ", 4, typeset.Plain, line)
	}
	return true
}

func (m *markdownPage) questions(out *bytes.Buffer, s *chorus.Summary) {
	if len(s.Questions) == 0 || isHandful(s) {
		return
	}
	out.WriteString("\n| Question | Answers, and the points that they make |\n|---|---|\n")
	for _, q := range s.Questions {
		m.Row(out, q.Question, answersPhrase(q, len(q.Points)))
	}
}

func intervalRow(i chorus.Interval, row summaryRow) summaryRow {
	row[colEstimate], row[colLow], row[colHigh] = typeset.Decimal(&i.Estimate), typeset.Decimal(&i.Low), typeset.Decimal(&i.High)
	return row
}

func (c *csvSummaries) cost(point chorus.Point) {
	if cost := point.Cost; cost != nil {
		row := summaryRow{colPoint: typeset.Cell(point.ID), colText: cost.Unit}
		c.write("cost", intervalRow(cost.Interval, row))
		c.write("cost_per_review", intervalRow(cost.PerReview, row))
	}
}

func (c *csvSummaries) survey(s *chorus.Summary) {
	sides := func(all, positive, neutral, negative int) summaryRow {
		return summaryRow{colDocuments: strconv.Itoa(all), colPositive: strconv.Itoa(positive), colNeutral: strconv.Itoa(neutral), colNegative: strconv.Itoa(negative)}
	}
	if s.Rating != nil && s.Rating.NPS != nil {
		n := s.Rating.NPS
		c.write("nps", intervalRow(chorus.Interval{Estimate: n.Score, Low: n.Low, High: n.High}, sides(s.Rating.Count, n.Promoters, n.Passives, n.Detractors)))
	}
	for _, q := range s.Questions {
		row := sides(q.Answers, q.Sentiment.Positive, q.Sentiment.Neutral, q.Sentiment.Negative)
		row[colQuestion] = typeset.Cell(q.Question)
		c.write("question", row)
		for _, p := range q.Points {
			c.write("question_point", summaryRow{
				colQuestion: typeset.Cell(q.Question), colPoint: typeset.Cell(p.ID), colText: typeset.Cell(p.Name), colPolarity: string(p.Polarity), colDocuments: strconv.Itoa(p.Documents),
			})
		}
	}
}
