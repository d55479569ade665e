package eval

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"slices"

	"github.com/chorus/chorus/internal/report"
	"github.com/chorus/chorus/metric"
)

// Scores are the scores of given summaries.
type Scores struct {
	given    *Given
	all      []metric.Result
	bySystem map[string][]metric.Result
}

// Write writes the means, or in JSON Lines each case's scores.
func (s *Scores) Write(w io.Writer, format report.Format) error {
	switch format {
	case report.JSON:
		whole, systems := means(s.all), map[string]any{}
		for system, results := range s.bySystem {
			systems[system] = means(results)
		}
		if len(systems) > 0 {
			whole["systems"] = systems
		}
		return WriteJSON(w, whole)
	case report.JSONL:
		return s.writeCases(w)
	default:
		_, err := io.WriteString(w, s.table().Draw(format))
		return err
	}
}

// WriteJSON writes a value indented, for people as well as programs.
func WriteJSON(w io.Writer, value any) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	return encoder.Encode(value)
}

func means(results []metric.Result) map[string]any {
	fields := map[string]any{}
	for _, result := range results {
		fields[string(result.Measure)] = asJSON(result.Measure, result.Score)
	}
	return fields
}

func asJSON(measure metric.Measure, score metric.Score) any {
	if measure.Single() {
		return score.F1
	}
	return score
}

func (s *Scores) writeCases(w io.Writer) error {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	for i, line := range s.given.lines {
		fields := map[string]any{"line": line}
		if system := s.given.systems[i]; system != "" {
			fields["system"] = system
		}
		for _, result := range s.all {
			fields[string(result.Measure)] = asJSON(result.Measure, result.Cases[i])
		}
		if err := encoder.Encode(fields); err != nil {
			return err
		}
	}
	_, err := out.WriteTo(w)
	return err
}

func (s *Scores) table() *report.Table {
	title := count(len(s.given.cases), "summary", "summaries")
	if len(s.bySystem) == 0 {
		table := &report.Table{Title: title, Labels: 1, Header: []string{"measure", "precision", "recall", "F1 or score"}}
		for _, result := range s.all {
			table.Add(append([]string{string(result.Measure)}, parts(result.Measure, result.Score)...)...)
		}
		return table
	}
	table := &report.Table{Title: title, Labels: 1, Header: []string{"system"}, Note: "ROUGE is F1; --format json has precision and recall."}
	for _, result := range s.all {
		table.Header = append(table.Header, string(result.Measure))
	}
	add := func(name string, results []metric.Result) {
		row := []string{name}
		for _, result := range results {
			row = append(row, points(result.Measure, result.F1))
		}
		table.Add(row...)
	}
	for _, system := range slices.Sorted(maps.Keys(s.bySystem)) {
		add(system, s.bySystem[system])
	}
	add("all", s.all)
	return table
}

// parts returns the cells for precision, recall and F1.
func parts(measure metric.Measure, score metric.Score) []string {
	if measure.Single() {
		return []string{"", "", points(measure, score.F1)}
	}
	return []string{points(measure, score.Precision), points(measure, score.Recall), points(measure, score.F1)}
}

// points writes a score out of 100, as papers do.
func points(measure metric.Measure, value float64) string {
	return fmt.Sprintf("%.2f", value*scaleOf(measure))
}

func scaleOf(measure metric.Measure) float64 {
	if measure == metric.LCS {
		return 1
	}
	return 100
}

func count(n int, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return fmt.Sprintf("%d %s", n, many)
}
