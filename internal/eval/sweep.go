package eval

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/chorus/chorus"
	"github.com/chorus/chorus/internal/report"
	"github.com/chorus/chorus/metric"
)

// A Grid is ecpe-textrank's mean scores at each pair of weights.
type Grid struct {
	Set   string `json:"set"`
	Cases int    `json:"cases"`
	// Points go through every b for the first a, then for the next.
	Points []Point `json:"points"`

	a, b     []float64
	measures []metric.Measure
}

// A Point is one pair of weights and its scores.
type Point struct {
	chorus.Weights
	Scores map[metric.Measure]metric.Score `json:"scores"`
}

// mostSteps keeps a grid to some ten thousand points.
const mostSteps = 100

// Steps returns 0, step, 2·step and so on, up to limit.
func Steps(step, limit float64) ([]float64, error) {
	const slack = 1e-9 // 0.3 / 0.1 is a little under 3
	if !(step >= 1e-6 && limit >= 0 && limit/step < mostSteps+1) {
		return nil, fmt.Errorf("steps of %g up to %g make no grid; the step must be above 0, with at most %d of them", step, limit, mostSteps)
	}
	steps := make([]float64, int(limit/step+slack)+1)
	for i := range steps {
		steps[i] = math.Round(float64(i)*step*1e9) / 1e9
	}
	return steps, nil
}

// A sweptCase holds the scores of a case's different summaries, of which there
// are far fewer than points.
type sweptCase struct {
	summaryAt []uint16 // by point
	scores    []metric.Result
}

// Sweep scores ecpe-textrank on a set at every pair of the weights a and b.
func Sweep(ctx context.Context, set *Set, opts chorus.Options, protocol Protocol, a, b []float64) (*Grid, error) {
	e, err := newExperiment(ctx, set, protocol)
	if err != nil {
		return nil, err
	}
	summarizers, err := e.summarizers(opts)
	if err != nil {
		return nil, err
	}
	var weights []chorus.Weights
	for _, a := range a {
		for _, b := range b {
			weights = append(weights, chorus.Weights{A: a, B: b})
		}
	}
	swept := make([]sweptCase, len(set.Cases))
	err = e.eachCase(ctx, "Sweeping", func(i int, c Case) error {
		summaries, err := summarizers[i].Sweep(ctx, c.Documents, weights)
		if err == nil {
			swept[i], err = scoreOnce(ctx, summaries, c.References, protocol.Scoring)
		}
		return err
	})
	if err != nil {
		return nil, err
	}

	grid, byCase := &Grid{Set: set.Name, Cases: len(set.Cases), a: a, b: b}, make([]metric.Score, len(swept))
	for _, result := range swept[0].scores {
		grid.measures = append(grid.measures, result.Measure)
	}
	for p, w := range weights {
		point := Point{w, map[metric.Measure]metric.Score{}}
		for m, measure := range grid.measures {
			for place, i := range e.order {
				byCase[place] = swept[i].scores[m].Cases[swept[i].summaryAt[p]]
			}
			point.Scores[measure] = metric.Mean(byCase)
		}
		grid.Points = append(grid.Points, point)
	}
	return grid, nil
}

func scoreOnce(ctx context.Context, summaries [][]string, references []string, scoring metric.Options) (swept sweptCase, err error) {
	var cases []metric.Case
	places := map[string]int{}
	for _, sentences := range summaries {
		summary := strings.Join(sentences, "\n")
		if _, seen := places[summary]; !seen {
			places[summary], cases = len(cases), append(cases, metric.Case{Summary: summary, References: references})
		}
		swept.summaryAt = append(swept.summaryAt, uint16(places[summary]))
	}
	scoring.Workers = 1
	swept.scores, err = metric.Evaluate(ctx, cases, scoring)
	if bad, ok := errors.AsType[*metric.CaseError](err); ok {
		err = bad.Err
	}
	return swept, err
}

// Best returns the point that scores highest; of equals, the one with the least weights.
func (g *Grid) Best(measure metric.Measure, statistic Statistic) Point {
	return slices.MaxFunc(g.Points, by(measure, statistic))
}

func by(measure metric.Measure, statistic Statistic) func(p, q Point) int {
	return func(p, q Point) int {
		return cmp.Compare(statistic.Of(p.Scores[measure]), statistic.Of(q.Scores[measure]))
	}
}

// Tables returns the whole grid for the first measure, and the best point for each.
func (g *Grid) Tables(statistic Statistic) []*report.Table {
	first := g.measures[0]
	whole := &report.Table{
		Title:  fmt.Sprintf("%s: %s, %s %s", g.Set, count(g.Cases, "case", "cases"), first, statistic.Label()),
		Labels: 1, Header: []string{`a \ b`},
	}
	for _, b := range g.b {
		whole.Header = append(whole.Header, weight(b))
	}
	for points := range slices.Chunk(g.Points, len(g.b)) {
		row := []string{weight(points[0].A)}
		for _, point := range points {
			row = append(row, point.points(first, statistic))
		}
		whole.Add(row...)
	}
	best := &report.Table{
		Labels: 1, Header: []string{"measure", "best a", "best b", statistic.Label(), "at a = b = 0"},
		Note: "The best of many points is partly luck: confirm it with chorus eval on other cases.",
	}
	for _, measure := range g.measures {
		top := g.Best(measure, statistic)
		best.Add(string(measure), weight(top.A), weight(top.B), top.points(measure, statistic), g.Points[0].points(measure, statistic))
	}
	return []*report.Table{whole, best}
}

func (p Point) points(measure metric.Measure, statistic Statistic) string {
	return points(measure, statistic.Of(p.Scores[measure]))
}

func weight(w float64) string { return strconv.FormatFloat(w, 'g', -1, 64) }
