package eval

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/chorus/chorus/internal/report"
	"github.com/chorus/chorus/metric"
)

// A Comparison is how systems did on one set.
type Comparison struct {
	Set     string `json:"set"`
	Skipped int    `json:"skipped,omitempty"`
	Standings
	// Classes is set by Classify.
	Classes []Class `json:"classes,omitempty"`

	experiment *experiment
	trials     []*trial
}

// Standings are how systems did on some cases.
type Standings struct {
	Cases          int       `json:"cases"`
	ReferenceWords float64   `json:"reference_words"`
	Systems        []Outcome `json:"systems"`
}

// A Class is the cases whose documents are of about one length.
type Class struct {
	Name string `json:"class"`
	// Sentences is its range, such as "51-100".
	Sentences string `json:"sentences"`
	Standings
}

// An Outcome is one system's mean length and scores.
type Outcome struct {
	Method    string                      `json:"method"`
	Sentences float64                     `json:"sentences"`
	Words     float64                     `json:"words"`
	Scores    map[metric.Measure]Estimate `json:"scores"`
	// Difference is its scores less the first system's, case by case.
	Difference map[metric.Measure]Estimate `json:"difference,omitempty"`
}

// Compare tries each system on a set.
func Compare(ctx context.Context, set *Set, systems []System, protocol Protocol) (*Comparison, error) {
	experiment, err := newExperiment(ctx, set, protocol)
	if err != nil {
		return nil, err
	}
	c := &Comparison{Set: set.Name, Skipped: set.Skipped, experiment: experiment}
	for _, system := range systems {
		trial, err := experiment.try(ctx, system)
		if err != nil {
			return nil, err
		}
		c.trials = append(c.trials, trial)
	}
	c.Standings = c.standings(experiment.order)
	return c, nil
}

// Classify breaks the results down by the GETS paper's classes of document,
// C1 to C5, in steps of 50 sentences. A class with no case is left out.
func (c *Comparison) Classify() {
	const classes, step = 5, 50
	var members [classes][]int
	for _, i := range c.experiment.order {
		class := min(max(int(c.experiment.documents[i].sentences)-1, 0)/step, classes-1)
		members[class] = append(members[class], i)
	}
	for class, cases := range members {
		span := fmt.Sprintf("%d-%d", class*step+1, (class+1)*step)
		if class == classes-1 {
			span = fmt.Sprintf("over %d", class*step)
		}
		if len(cases) > 0 {
			c.Classes = append(c.Classes, Class{fmt.Sprintf("C%d", class+1), span, c.standings(cases)})
		}
	}
}

func (c *Comparison) standings(cases []int) Standings {
	var columns [][]metric.Score
	for _, trial := range c.trials {
		for _, result := range trial.scores {
			columns = append(columns, result.Cases)
		}
	}
	protocol := c.experiment.protocol
	means := resample(columns, cases, protocol.Seed, protocol.workers())
	standings := Standings{Cases: len(cases), ReferenceWords: meanSize(c.experiment.references, cases).words}
	for t, trial := range c.trials {
		size := meanSize(trial.sizes, cases)
		outcome := Outcome{trial.system, size.sentences, size.words, map[metric.Measure]Estimate{}, map[metric.Measure]Estimate{}}
		for m, result := range trial.scores {
			own := means[t*len(trial.scores)+m]
			outcome.Scores[result.Measure] = own.estimate()
			if t > 0 {
				outcome.Difference[result.Measure] = own.minus(means[m]).estimate()
			}
		}
		standings.Systems = append(standings.Systems, outcome)
	}
	return standings
}

func meanSize(sizes []size, cases []int) (sum size) {
	for _, i := range cases {
		sum.sentences += sizes[i].sentences
		sum.words += sizes[i].words
	}
	return size{sum.sentences / float64(len(cases)), sum.words / float64(len(cases))}
}

// Tables returns a table for the set and one for each class. The intervals and
// differences are those of the given statistic.
func (c *Comparison) Tables(statistic Statistic) []*report.Table {
	tables := []*report.Table{c.table(c.Set, c.Standings, statistic)}
	if c.Skipped > 0 {
		tables[0].Note = "Left out: " + count(c.Skipped, "record", "records") + " with no text or no reference."
	}
	if _, measured := c.Systems[0].Scores[metric.BLEU]; measured {
		tables[0].Note = strings.TrimSpace(tables[0].Note + " BLEU is the mean over cases; chorus score gives that of the corpus.")
	}
	for _, class := range c.Classes {
		tables = append(tables, c.table(fmt.Sprintf("%s, %s (%s sentences)", c.Set, class.Name, class.Sentences), class.Standings, statistic))
	}
	return tables
}

func (c *Comparison) table(name string, standings Standings, statistic Statistic) *report.Table {
	table := &report.Table{
		Title:  fmt.Sprintf("%s: %s, references of %.0f words", name, count(standings.Cases, "case", "cases"), standings.ReferenceWords),
		Labels: 2,
		Header: []string{"measure", "method", "words", "precision", "recall", "F1", "95% of " + statistic.Label()},
	}
	if len(c.trials) > 1 {
		table.Header = append(table.Header, "vs first", "95%, paired")
	}
	for _, result := range c.trials[0].scores {
		measure, label := result.Measure, string(result.Measure)
		for _, outcome := range standings.Systems {
			score, scale := outcome.Scores[measure], scaleOf(measure)
			row := slices.Concat([]string{label, outcome.Method, fmt.Sprintf("%.1f", outcome.Words)}, parts(measure, score.Score),
				[]string{fmt.Sprintf("%.1f to %.1f", scale*statistic.Of(score.Low), scale*statistic.Of(score.High))})
			if difference, ok := outcome.Difference[measure]; ok {
				row = append(row, fmt.Sprintf("%+.2f", scale*statistic.Of(difference.Score)),
					fmt.Sprintf("%+.1f to %+.1f", scale*statistic.Of(difference.Low), scale*statistic.Of(difference.High)))
			}
			table.Add(row...)
			label = ""
		}
	}
	return table
}

// WriteSummaries writes every summary as a line that ReadGiven reads.
func (c *Comparison) WriteSummaries(w io.Writer) error {
	type line struct {
		Set        string   `json:"set"`
		ID         string   `json:"id"`
		System     string   `json:"system"`
		Summary    string   `json:"summary"`
		References []string `json:"references"`
	}
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	for i, one := range c.experiment.set.Cases {
		for _, trial := range c.trials {
			if err := encoder.Encode(line{c.Set, one.ID, trial.system, strings.Join(trial.summaries[i], "\n"), one.References}); err != nil {
				return err
			}
		}
	}
	return nil
}
