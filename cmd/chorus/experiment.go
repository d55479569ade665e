package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/chorus/chorus"
	"github.com/chorus/chorus/internal/eval"
	"github.com/chorus/chorus/internal/report"
	"github.com/chorus/chorus/metric"
)

// experimenting is the flags of every command that runs methods on a set.
type experimenting struct {
	chorus.Options
	ReferenceLength eval.Unit `group:"Length" enum:",sentences,words" default:"" placeholder:"UNIT" help:"Make each summary as long as its references, in sentences or in words."`
	scoring
	Statistic eval.Statistic `group:"Scoring" enum:"f1,recall,precision" default:"f1" help:"What tables compare: f1, recall or precision. JSON has all three."`
	Format    report.Format  `group:"Output" placeholder:"NAME" help:"One of text, markdown and json (default: from the extension of --out, or text)."`
	Out       string         `short:"o" group:"Output" placeholder:"FILE" help:"Write to this file, atomically."`
	Quiet     bool           `short:"q" group:"Output" help:"Show no progress."`
}

// A finding is a command's result as JSON has it, and as tables.
type finding struct {
	value  any
	tables []*report.Table
}

// run does the work under the protocol that the flags give, and writes what it
// finds. The work's own file, if it has one, is opened first too, so that a bad
// path costs no time.
func (f *experimenting) run(std streams, sets []string, file string, work func(eval.Protocol, io.Writer) (finding, error)) error {
	scoring, err := f.options(f.Workers)
	to := output{Format: f.Format, Out: f.Out}
	switch {
	case err != nil:
		return err
	case !slices.Contains([]report.Format{report.Text, report.Markdown, report.JSON}, to.format()):
		return usageError{fmt.Errorf("results can be written as text, markdown or json, not %s", to.format())}
	case slices.Contains(scoring.Measures, metric.PyramidScore):
		return usageError{errors.New("pyramid needs human judgments of each summary; give them to chorus score")}
	case f.ReferenceLength != "" && (f.Sentences != 0 || f.Words != 0 || f.Ratio != 0):
		return usageError{errors.New("--reference-length sets the length, so leave out --sentences, --words and --ratio")}
	case file != "" && filepath.Clean(file) == filepath.Clean(cmp.Or(f.Out, "-")):
		return usageError{fmt.Errorf("two results cannot both go to %s; give --out another file", file)}
	}
	limitThreads(f.Workers)
	bar := newProgress(std.err, f.Quiet)
	protocol := eval.Protocol{ReferenceLength: f.ReferenceLength, Scoring: scoring, Progress: bar.stage}
	return to.write(std, sets, func(out io.Writer) error {
		var found finding
		produce := func(w io.Writer) (err error) {
			defer bar.clear()
			found, err = work(protocol, w)
			return err
		}
		if file == "" {
			err = produce(io.Discard)
		} else {
			err = writeTo(file, std, sets, produce)
		}
		if err != nil {
			return err
		}
		return found.write(out, to.format())
	})
}

func (f finding) write(out io.Writer, format report.Format) error {
	if format == report.JSON {
		return eval.WriteJSON(out, f.value)
	}
	drawn := make([]string, len(f.tables))
	for i, table := range f.tables {
		drawn[i] = table.Draw(format)
	}
	_, err := io.WriteString(out, strings.Join(drawn, "\n"))
	return err
}
