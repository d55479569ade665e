package report

import (
	"bufio"
	"encoding/csv"
	"slices"
	"strconv"

	"github.com/chorus/chorus"
	"github.com/chorus/chorus/internal/typeset"
)

// The columns of the summary table. Each row is one fact, and its kind says
// which columns it fills.
const (
	colGroup = iota
	colKind
	colText
	colFile
	colRow
	colID
	colScore
	colSentiment
	colTheme
	colPolarity
	colSupport
	colDocuments
	colPositive
	colNeutral
	colNegative
	colRating
	colRatingImpact
	colDuplicates
	colEmpty
	colDate
	colPartial
	colShareBefore
	colShareAfter
	colP
	colUntil
	colShareLater
	colPoint
	colUnexplained
	colQuestion
	colEstimate
	colLow
	colHigh
	summaryColumns
)

const summaryHeader = "group,kind,text,file,row,id,score,sentiment,theme,polarity,support," +
	"documents,positive,neutral,negative,rating,rating_impact,duplicates,empty,date,partial,share_before,share_after,p,until,share_later,point,unexplained," +
	"question,estimate,low,high"

type summaryRow [summaryColumns]string

type csvSummaries struct {
	out     *csv.Writer
	opts    Options
	leaders leaderboard
	// group and prefix start the first two cells of every row.
	group, prefix string
	row           summaryRow
}

func newCSVSummaries(out *bufio.Writer, opts Options) *csvSummaries {
	out.WriteString(summaryHeader + "\n")
	return &csvSummaries{out: csv.NewWriter(out), opts: opts, leaders: leaderboard{}}
}

func (c *csvSummaries) Group(group chorus.Summary) error {
	c.group = typeset.Cell(group.Group)
	c.leaders.add(&group)
	c.summary(&group)
	return c.out.Error()
}

func (c *csvSummaries) Close(overall *chorus.Summary) error {
	if c.group = ""; c.opts.Selection != nil {
		c.write("filter", summaryRow{colText: typeset.Cell(c.opts.SelectionPhrase()), colDocuments: strconv.Itoa(c.opts.Selection.Rows)})
	}
	if overall != nil {
		c.prefix = "overall_"
		c.summary(overall)
		for _, theme := range overall.Themes {
			if e := c.leaders.on(theme); e != nil {
				c.write("best", summaryRow{colTheme: typeset.Cell(theme.Name), colText: typeset.Cell(c.opts.standingPhrase(e.best))})
				c.write("worst", summaryRow{colTheme: typeset.Cell(theme.Name), colText: typeset.Cell(c.opts.standingPhrase(e.worst))})
			}
		}
	}
	c.out.Flush()
	return c.out.Error()
}

func (c *csvSummaries) summary(s *chorus.Summary) {
	if s.About != nil {
		row := themeRow(*s.About)
		row[colText] = typeset.Cell(aboutPhrase(s))
		c.write("about", row)
	}
	counts := summaryRow{
		colText: typeset.Cell(s.Overview), colDocuments: strconv.Itoa(s.Documents),
		colDuplicates: strconv.Itoa(s.Duplicates), colEmpty: strconv.Itoa(s.Empty),
	}
	if s.Rating != nil {
		counts[colRating] = typeset.Decimal(&s.Rating.Mean)
	}
	if s.Sentiment != nil {
		counts[colPositive] = strconv.Itoa(s.Sentiment.Positive)
		counts[colNeutral] = strconv.Itoa(s.Sentiment.Neutral)
		counts[colNegative] = strconv.Itoa(s.Sentiment.Negative)
	}
	if s.Unexplained != nil {
		counts[colUnexplained] = strconv.Itoa(*s.Unexplained)
	}
	c.write("counts", counts)
	for rating, ratings := range ratingSteps(s.Rating) {
		c.write("rating", summaryRow{colRating: rating, colDocuments: strconv.Itoa(ratings)})
	}
	for _, kind := range asideKinds {
		if records := s.SetAside[kind.name]; records > 0 {
			c.write("set_aside", summaryRow{colText: kind.name, colDocuments: strconv.Itoa(records)})
		}
	}
	for _, sentence := range s.Sentences {
		kind := "summary"
		if sentence.Generated {
			kind = "generated"
		}
		c.write(kind, sentenceRow(sentence))
		for _, source := range sentence.SupportedBy {
			c.write("supported_by", sentenceRow(chorus.Sentence{Source: source}))
		}
	}
	c.points("point", s.Points)
	c.points("not_in_codebook", s.NotInCodebook)
	c.survey(s)
	for _, theme := range s.Themes {
		c.write("theme", themeRow(theme))
		for _, quote := range theme.Quotes {
			quote.Theme = theme.Name
			c.write("quote", sentenceRow(quote))
		}
	}
	if s.Trend != nil {
		c.trend(s.Trend)
	}
	for _, note := range s.Notes {
		c.write("note", summaryRow{colText: typeset.Cell(note)})
	}
}

func (c *csvSummaries) points(kind string, points []chorus.Point) {
	for _, point := range points {
		c.write(kind, summaryRow{
			colPoint: typeset.Cell(point.ID), colText: typeset.Cell(point.Name), colPolarity: string(point.Polarity),
			colDocuments: strconv.Itoa(point.Documents), colRatingImpact: typeset.Decimal(point.RatingImpact),
		})
		c.cost(point)
		for _, quote := range point.Quotes {
			row := sentenceRow(quote)
			row[colPoint] = typeset.Cell(point.ID)
			c.write("point_quote", row)
		}
	}
}

func (c *csvSummaries) trend(trend *chorus.Trend) {
	for _, period := range trend.Periods {
		c.write(trend.Unit, summaryRow{
			colDate: period.Start, colPartial: strconv.FormatBool(period.Partial), colRating: typeset.Decimal(period.Rating),
			colDocuments: strconv.Itoa(period.Documents), colPositive: strconv.Itoa(period.Positive),
			colNeutral: strconv.Itoa(period.Neutral), colNegative: strconv.Itoa(period.Negative),
		})
	}
	for _, change := range slices.Concat(trend.PointChanges, trend.Changes) {
		row := summaryRow{
			colText: changePhrase(change, trend.Unit), colTheme: typeset.Cell(change.Theme), colPolarity: string(change.Polarity),
			colDate: change.Since, colShareBefore: fraction(change.Before), colShareAfter: fraction(change.After), colP: pValue(change.P),
		}
		if change.Until != "" {
			row[colUntil], row[colShareLater] = change.Until, fraction(change.Later)
		}
		kind := "change"
		if change.Point != "" {
			kind, row[colPoint] = "point_change", typeset.Cell(change.Point)
		}
		c.write(kind, row)
	}
}

func fraction(s chorus.Share) string { return strconv.FormatFloat(rate(s), 'f', 4, 64) }
func pValue(p float64) string        { return strconv.FormatFloat(p, 'g', 2, 64) }

func (c *csvSummaries) write(kind string, row summaryRow) {
	c.row = row
	c.row[colGroup], c.row[colKind] = c.group, c.prefix+kind
	_ = c.out.Write(c.row[:]) // Error reports it.
}

func themeRow(theme chorus.Theme) summaryRow {
	return summaryRow{
		colTheme: typeset.Cell(theme.Name), colDocuments: strconv.Itoa(theme.Documents),
		colPositive: strconv.Itoa(theme.Positive), colNegative: strconv.Itoa(theme.Negative),
		colRatingImpact: typeset.Decimal(theme.RatingImpact),
	}
}

func sentenceRow(s chorus.Sentence) summaryRow {
	return summaryRow{
		colText: typeset.Cell(s.Text), colFile: typeset.Cell(s.File), colRow: typeset.UnlessZero(s.Row), colID: typeset.Cell(s.ID),
		colScore: typeset.Decimal(s.Score), colSentiment: typeset.Decimal(s.Sentiment),
		colTheme: typeset.Cell(s.Theme), colPolarity: string(s.Polarity), colSupport: typeset.UnlessZero(s.Support),
	}
}
