package spark

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"encoding/json/jsontext"
	"errors"
	"fmt"
	"io"
	"iter"
	"os"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/chorus/chorus"
	"github.com/chorus/chorus/internal/report"
)

// A decision is what choose, settle and plan tell the driver.
type decision struct {
	// Task names, in Table.Names, the columns that the next step wants.
	Task    *Task    `json:"task"`
	Notes   []string `json:"notes,omitempty"`
	Records int      `json:"records"`
	Kept    int      `json:"kept"`
	// Files are those of each of Table.Scales.
	Files [][]string `json:"files,omitempty"`
	// Quotes are for the overall step alone. They may be too long for a Task, which is one argument of a command.
	Quotes json.RawMessage `json:"quotes,omitempty"`
}

// NeedsModels reports whether a step needs Options.Models.
func NeedsModels(step string) bool { return step == "plan" || step == "summarize" }

// Work does one step on one partition.
func (t *Task) Work(ctx context.Context, step string, in io.Reader, out io.Writer) error {
	switch step {
	case "header":
		return t.header(in, out)
	case "choose":
		return t.choose(in, out)
	case "survey":
		return t.survey(in, out)
	case "settle":
		return t.settle(in, out)
	}
	options := t.Options
	if !NeedsModels(step) {
		options.Method, options.Similarity, options.SentimentModel = "", "", ""
	}
	if t.Local.Codebook != "" {
		encoded, err := os.ReadFile(t.Local.Codebook)
		if err = cmp.Or(err, json.Unmarshal(encoded, &options.Codebook)); err != nil {
			return err
		}
	}
	summarizer, err := chorus.New(options)
	if err != nil {
		return err
	}
	switch step {
	case "sample":
		sample, err := summarizer.Sample(ctx, t.Table.Documents(rowsIn(in)))
		return answer(out, sample, err)
	case "plan":
		planned := decision{Task: t}
		t.Codebook, planned.Quotes, err = summarizer.Plan(ctx, valuesIn[json.RawMessage](in))
		return answer(out, planned, err)
	case "summarize":
		return t.summarize(ctx, summarizer, in, out)
	case "overall":
		return t.overall(summarizer, in, out)
	}
	return fmt.Errorf("there is no step %q", step)
}

func (t *Task) header(in io.Reader, out io.Writer) error {
	top, err := allRowsIn(in)
	if err != nil {
		return err
	}
	names, rows, err := t.Table.Header(top)
	return answer(out, map[string]any{"names": names, "rows": rows}, err)
}

func (t *Task) choose(in io.Reader, out io.Writer) error {
	sample, err := allRowsIn(in)
	if err != nil {
		return err
	}
	damaged := 0
	for _, cells := range sample {
		if slices.ContainsFunc(cells, func(cell string) bool { return strings.ContainsRune(cell, utf8.RuneError) }) {
			damaged++
		}
	}
	notes, err := t.Table.Choose(sample)
	if err != nil {
		return err
	}
	chosen := decision{Task: t, Notes: notes}
	if damaged > 0 && t.Table.Options.Encoding == "" {
		chosen.Notes = append(slices.Clip(notes), fmt.Sprintf("%d of the first %d rows have damaged characters; if the input is not UTF-8, use --encoding", damaged, len(sample)))
	}
	t.Table.Names = t.Table.SurveyedColumns()
	return json.NewEncoder(out).Encode(chosen)
}

func (t *Task) survey(in io.Reader, out io.Writer) error {
	rows, err := t.Table.Survey(valuesIn[CountedRow](in))
	encoder := json.NewEncoder(out)
	for index := 0; index < len(rows) && err == nil; index++ {
		err = encoder.Encode(rows[index])
	}
	return err
}

func (t *Task) settle(in io.Reader, out io.Writer) error {
	rows, err := t.Table.Survey(valuesIn[CountedRow](in))
	if err != nil {
		return err
	}
	settled, err := t.Table.Settle(rows, t.Options.RatingScale)
	if err != nil {
		return err
	}
	t.Options.RatingScale, t.Table.Names = settled.Scale, t.Table.UsedColumns()
	return json.NewEncoder(out).Encode(decision{t, append([]string{t.Table.Columns.String()}, settled.Notes...), settled.Records, settled.Kept, settled.Files, nil})
}

func answer(out io.Writer, value any, err error) error {
	if err != nil {
		return err
	}
	return json.NewEncoder(out).Encode(value)
}

// summarize writes a line for each group, and then, if the job has a codebook, one with their counts.
func (t *Task) summarize(ctx context.Context, summarizer *chorus.Summarizer, in io.Reader, out io.Writer) error {
	writer, err := report.New(out, report.JSONL, report.Options{Selection: t.Table.Selection})
	if err != nil {
		return err
	}
	documents, emit := t.Table.Documents(rowsIn(in)), func(summary chorus.Summary) error {
		dropRows(&summary)
		return writer.Group(summary)
	}
	if t.Codebook == nil {
		if _, err := summarizer.Stream(ctx, documents, emit); err != nil {
			return err
		}
		return writer.Close(nil)
	}
	counts, err := summarizer.Part(ctx, t.Codebook, documents, emit)
	if err != nil {
		return err
	}
	return answer(out, counts, writer.Close(nil))
}

func (t *Task) overall(summarizer *chorus.Summarizer, in io.Reader, out io.Writer) error {
	summary, err := summarizer.Overall(t.Codebook, valuesIn[json.RawMessage](in))
	if err != nil {
		return err
	}
	writer, err := report.New(out, report.JSONL, report.Options{Selection: t.Table.Selection})
	if err != nil {
		return err
	}
	dropRows(summary)
	return report.Write(writer, &chorus.Report{Groups: []chorus.Summary{*summary}})
}

// dropRows removes positions in a partition, which mean nothing outside it.
func dropRows(summary *chorus.Summary) {
	drop := func(sentences []chorus.Sentence) {
		for index := range sentences {
			sentences[index].Row = 0
		}
	}
	drop(summary.Sentences)
	points := slices.Concat(summary.Points, summary.NotInCodebook)
	for _, question := range summary.Questions {
		points = append(points, question.Points...)
	}
	for _, point := range points {
		drop(point.Quotes)
	}
	for _, theme := range summary.Themes {
		drop(theme.Quotes)
	}
}

// rowsIn yields JSON arrays of strings and nulls. A row is valid until the next.
func rowsIn(in io.Reader) iter.Seq2[[]string, error] {
	return func(yield func([]string, error) bool) {
		decoder := jsontext.NewDecoder(bufio.NewReaderSize(in, 256<<10), jsontext.AllowInvalidUTF8(true))
		var cells []string
		for {
			token, err := decoder.ReadToken()
			switch kind, depth := token.Kind(), decoder.StackDepth(); {
			case errors.Is(err, io.EOF):
				return
			case err != nil:
				yield(nil, fmt.Errorf("a row from Spark cannot be read: %w", err))
				return
			case kind == '[' && depth == 1:
				cells = cells[:0]
			case kind == '"' && depth == 1:
				cells = append(cells, token.String())
			case kind == 'n' && depth == 1:
				cells = append(cells, "")
			case kind != ']':
				yield(nil, errors.New("a row from Spark is not a list of texts"))
				return
			case !yield(cells, nil):
				return
			}
		}
	}
}

func allRowsIn(in io.Reader) (rows [][]string, _ error) {
	for cells, err := range rowsIn(in) {
		if err != nil {
			return nil, err
		}
		rows = append(rows, slices.Clone(cells))
	}
	return rows, nil
}

func valuesIn[T any](in io.Reader) iter.Seq2[T, error] {
	return func(yield func(T, error) bool) {
		for decoder := json.NewDecoder(in); ; {
			var value T
			if err := decoder.Decode(&value); errors.Is(err, io.EOF) || !yield(value, err) || err != nil {
				return
			}
		}
	}
}
