package main

import (
	"context"
	"io"

	"github.com/chorus/chorus/internal/report"
)

type summarizeCommand struct {
	job
	output

	Costs bool `group:"Output" help:"In text and Markdown, say what each complaint costs in rating with the others held fixed, and its 95% margin."`
}

func (summarizeCommand) Help() string {
	return `The text, product, rating and date columns are found from their names and
contents, and named on standard error.

Examples:

  chorus summarize reviews.csv
  chorus summarize reviews.xlsx --out report.html
  chorus summarize reviews.csv --about battery --polarity negative
  chorus summarize exports/ --since 2024-06 --format jsonl`
}

func (c *summarizeCommand) Run(ctx context.Context, std streams) error {
	c.Options.Browsable = c.format() == report.HTML
	c.Options.SkipOverall = c.format() == report.JSONL // which has no place for it
	return c.write(std, c.Files, func(w io.Writer) error {
		return c.run(ctx, std, c.style(w), func(style report.Options) (report.Writer, error) {
			style.Title, style.GroupBy, style.Costs = report.TitleOf(c.Files), c.Input.GroupBy, c.Costs
			return report.New(w, c.format(), style)
		})
	})
}
