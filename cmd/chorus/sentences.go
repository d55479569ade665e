package main

import (
	"context"
	"io"

	"github.com/chorus/chorus/internal/report"
)

type sentencesCommand struct {
	job
	output
	Theme string `group:"Themes" placeholder:"NAME" help:"List only the sentences on this theme; with --polarity, those on that side of it."`
}

func (sentencesCommand) Help() string {
	return `Give it the options that summarize was given, and it lists exactly the rows
behind any count.

Examples:

  chorus sentences reviews.csv --theme battery --polarity negative
  chorus sentences reviews.csv --out sentences.csv`
}

func (c *sentencesCommand) Run(ctx context.Context, std streams) error {
	filter := report.Filter{Theme: c.Theme, Polarity: c.Options.Polarity}
	c.Options.Evidence, c.Options.Theme = true, c.Theme
	return c.write(std, c.Files, func(w io.Writer) error {
		return c.run(ctx, std, c.style(w), func(style report.Options) (report.Writer, error) {
			return report.NewSentences(w, c.format(), filter, style)
		})
	})
}
