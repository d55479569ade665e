package main

import (
	"cmp"
	"context"
	"errors"
	"io"
	"slices"

	"github.com/chorus/chorus"
	"github.com/chorus/chorus/codebook"
	"github.com/chorus/chorus/input"
	"github.com/chorus/chorus/internal/convert"
	"github.com/chorus/chorus/internal/report"
)

type changesCommand struct {
	Files []string      `arg:"" name:"file" help:"As for summarize: give the earlier exports too, or their folder."`
	Input input.Options `embed:"" set:"since=The start of the recent period: a date, or a length up to the latest review, such as 7d, 2w or 'last month' (default: a week, or longer if that has under 50 reviews)."`

	From           string         `group:"Input" placeholder:"DATE" help:"Leave out the rows before this year, month or day (default: compare with all earlier ones)."`
	RatingScale    chorus.Scale   `group:"Input" placeholder:"WORST-BEST" help:"The scale of the ratings, as for summarize."`
	Codebook       *codebook.Book `group:"Points" placeholder:"FILE" help:"Compare this codebook's points, and any that it lacks."`
	Point          string         `group:"Points" placeholder:"ID" help:"List the rows behind one change, given by its id or its name."`
	SentimentModel string         `group:"Points" placeholder:"NAME" help:"A sentiment model to use instead of the built-in one, as for summarize."`
	llmFlags
	output
	ExitCode bool         `group:"Output" help:"Exit with status 3 if a complaint is new or rising."`
	Quiet    bool         `short:"q" group:"Output" help:"Print only errors on standard error."`
	Workers  int          `group:"Resources" placeholder:"N" help:"Threads to use (default: one per core)."`
	Memory   chorus.Bytes `group:"Resources" placeholder:"SIZE" help:"The memory limit, as for summarize."`
}

// errAlarm is no failure, but asks for exitAlarm.
var errAlarm = errors.New("a complaint is new or rising")

func (changesCommand) Help() string {
	return `Each complaint and praise is counted in the recent reviews and in all earlier
ones. A change is told if it is more than chance, and not due to the mix of products.

Examples:

  chorus changes exports/
  chorus changes reviews.csv --since 2024-06-03
  chorus changes reviews.csv --since 2w --point keeps-logging-out
  chorus changes exports/ --exit-code --out changes.md`
}

func (c *changesCommand) Run(ctx context.Context, std streams) error {
	if _, err := convert.ParseSince(c.Input.Since, "dmy"); err != nil { // before the files are read, which can take long
		return usageError{err}
	}
	if err := cmp.Or(c.format().Check(), convert.CheckDate("--from", c.From)); err != nil {
		return usageError{err}
	}
	var found *chorus.ChangeReport
	err := c.write(std, c.Files, func(w io.Writer) error {
		style := c.style(w)
		var err error
		if found, err = c.find(ctx, std, &style); err != nil {
			return err
		}
		return report.WriteChanges(w, found, c.format(), style)
	})
	if err == nil && c.ExitCode && slices.ContainsFunc(found.Changes, chorus.PointChange.Alarms) {
		return errAlarm
	}
	return err
}

func (c *changesCommand) find(ctx context.Context, std streams, style *report.Options) (*chorus.ChangeReport, error) {
	j := job{Files: c.Files, Input: c.Input, Quiet: c.Quiet, llmFlags: c.llmFlags, Options: chorus.Options{
		RatingScale: c.RatingScale, Codebook: c.Codebook, SentimentModel: c.SentimentModel, Workers: c.Workers, Memory: c.Memory,
	}}
	j.Input.Since, j.Input.Fields = c.From, true
	opened, err := j.open(ctx, std)
	if err != nil {
		return nil, err
	}
	defer opened.close()
	layouts := opened.export.Layouts
	style.NameFiles, style.Selection, style.Title = opened.export.Files() > 1, opened.export.Selection, report.TitleOf(c.Files)
	query, err := convert.ParseSince(c.Input.Since, cmp.Or(c.Input.DateOrder, layouts[0].Columns.DateOrder))
	if err != nil {
		return nil, usageError{err}
	}
	query.Point, query.Rows = c.Point, c.format() == report.HTML
	return opened.summarizer.StreamChanges(ctx, j.documents(ctx, std, opened), query)
}
