package main

import (
	"context"
	"fmt"
	"io"
	"slices"

	"github.com/chorus/chorus/internal/eval"
	"github.com/chorus/chorus/internal/report"
	"github.com/chorus/chorus/metric"
)

// scoring is the flags of every command that scores summaries.
type scoring struct {
	Measures []string `group:"Scoring" default:"rouge" placeholder:"NAME" help:"What to measure: rouge1 to rouge9, rougeL, rougeLsum, rougeS4, rougeSU4 (any skip, or none), bleu, cosine, overlap, lcs, lsa, pyramid; or the lists rouge (the default: 1, 2, L and Lsum), gets (the GETS paper's scorer) and all."`
	NoStem   bool     `group:"Scoring" help:"Compare words as written, without the Porter stemmer."`
}

func (s scoring) options(workers int) (metric.Options, error) {
	measures, err := metric.ParseMeasures(s.Measures...)
	if err != nil {
		return metric.Options{}, usageError{err}
	}
	return metric.Options{Measures: measures, Unstemmed: s.NoStem, Workers: workers}, nil
}

type scoreCommand struct {
	File string `arg:"" help:"Lines of {\"summary\", \"references\"}, or - for standard input."`
	scoring
	Format  report.Format `group:"Output" placeholder:"NAME" help:"One of text, markdown and json for the means, or jsonl for each case (default: from the extension of --out, or text)."`
	Out     string        `short:"o" group:"Output" placeholder:"FILE" help:"Write to this file, atomically."`
	Workers int           `group:"Resources" placeholder:"N" help:"Threads to use (default: one per core)."`
}

func (c *scoreCommand) Run(ctx context.Context, std streams) error {
	opts, err := c.options(c.Workers)
	if err != nil {
		return err
	}
	to := output{Format: c.Format, Out: c.Out}
	if !slices.Contains([]report.Format{report.Text, report.Markdown, report.JSON, report.JSONL}, to.format()) {
		return usageError{fmt.Errorf("scores can be written as text, markdown, json or jsonl, not %s", to.format())}
	}
	limitThreads(c.Workers)
	content, err := eval.ReadFile(c.File, std.in)
	if err != nil {
		return err
	}
	given, err := eval.ReadGiven(c.File, content)
	if err != nil {
		return err
	}
	if given.Judged() && !slices.Contains(opts.Measures, metric.PyramidScore) {
		opts.Measures = append(opts.Measures, metric.PyramidScore)
	}
	scores, err := given.Score(ctx, opts)
	if err != nil {
		return err
	}
	return to.write(std, []string{c.File}, func(out io.Writer) error { return scores.Write(out, to.format()) })
}
