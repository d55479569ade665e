package main

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/chorus/chorus/internal/eval"
	"github.com/chorus/chorus/internal/report"
	"github.com/chorus/chorus/metric"
)

// results give the template single figures of a comparison, out of 100.
type results struct{ *eval.Comparison }

// A figure is a mean and its 95% interval.
type figure struct{ Mean, Low, High float64 }

func figureOf(estimate eval.Estimate, statistic eval.Statistic) figure {
	return figure{100 * statistic.Of(estimate.Score), 100 * statistic.Of(estimate.Low), 100 * statistic.Of(estimate.High)}
}

func (f figure) String() string { return fmt.Sprintf("%.1f", f.Mean) }

// Interval writes the figure with its interval.
func (f figure) Interval() string { return fmt.Sprintf("%.1f (%.1f to %.1f)", f.Mean, f.Low, f.High) }

// Signed writes a difference with its interval.
func (f figure) Signed() string { return fmt.Sprintf("%+.1f (%+.1f to %+.1f)", f.Mean, f.Low, f.High) }

// Against says where the interval lies from a value.
func (f figure) Against(value float64) string {
	switch {
	case f.Low > value:
		return "above"
	case f.High < value:
		return "below"
	default:
		return "not clearly different from"
	}
}

func outcomeOf(standings eval.Standings, system string) eval.Outcome {
	return standings.Systems[slices.IndexFunc(standings.Systems, func(o eval.Outcome) bool { return o.Method == system })]
}

// Score returns a system's score.
func (r results) Score(system string, measure metric.Measure, statistic eval.Statistic) figure {
	return figureOf(outcomeOf(r.Standings, system).Scores[measure], statistic)
}

// Gain returns a system's score less that of the first.
func (r results) Gain(system string, measure metric.Measure, statistic eval.Statistic) figure {
	return figureOf(outcomeOf(r.Standings, system).Difference[measure], statistic)
}

// Words returns the mean length of a system's summaries.
func (r results) Words(system string) string { return words(outcomeOf(r.Standings, system)) }

func words(outcome eval.Outcome) string { return fmt.Sprintf("%.0f", outcome.Words) }

var (
	usualMeasures        = [3]metric.Measure{metric.Rouge1, metric.Rouge2, metric.RougeL}
	summaryLevelMeasures = [3]metric.Measure{metric.Rouge1, metric.Rouge2, metric.RougeLsum}
)

// A triple is ROUGE-1, 2 and L out of 100. The zero triple is a blank.
type triple [3]float64

func tripleOf(outcome eval.Outcome, measures [3]metric.Measure, statistic eval.Statistic) (t triple) {
	for i, measure := range measures {
		t[i] = figureOf(outcome.Scores[measure], statistic).Mean
	}
	return t
}

func (t triple) String() string {
	if t == (triple{}) {
		return ""
	}
	// A published 22.25 should read 22.3, where Sprintf would round to even.
	tenths := func(x float64) float64 { return math.Round(10*x) / 10 }
	return fmt.Sprintf("%.1f / %.1f / %.1f", tenths(t[0]), tenths(t[1]), tenths(t[2]))
}

// First returns ROUGE-1.
func (t triple) First() float64 { return t[0] }

// LShare returns ROUGE-L as a share of ROUGE-1.
func (t triple) LShare() string { return fmt.Sprintf("%.2f", t[2]/t[0]) }

func newTable(labels int, header ...string) *report.Table {
	return &report.Table{Labels: labels, Header: header}
}

func draw(table *report.Table) string { return strings.TrimSpace(table.Draw(report.Markdown)) }
