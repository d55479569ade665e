package main

import (
	"context"
	"errors"
	"io"

	"github.com/chorus/chorus"
	"github.com/chorus/chorus/internal/report"
	"github.com/chorus/chorus/internal/report/listing"
)

type sentencesCommand struct {
	job
	output `set:"formats=text, json, jsonl, csv and markdown"`
	Point  string `group:"Themes" placeholder:"ID" help:"List only the sentences that make this point, given by its id or its name."`
	Theme  string `group:"Themes" placeholder:"NAME" help:"List only the sentences on this theme; with --polarity, those on that side of it."`

	SetAside     bool `group:"Output" help:"List what was set aside: owners' replies, non-answers, sign-offs, originals of translations and automated text."`
	Similarities bool `group:"Output" help:"Write the similarity of each pair of one group's sentences, as CSV; at most 5,000 sentences."`
}

func (sentencesCommand) Help() string {
	return `Give it the options that summarize was given, and it lists exactly the rows
behind any count.

Examples:

  chorus sentences reviews.csv --point dies-in-months
  chorus sentences reviews.csv --theme battery --polarity negative
  chorus sentences reviews.csv --out sentences.csv`
}

func (c *sentencesCommand) Run(ctx context.Context, std streams) error {
	if c.Point != "" && (c.SetAside || c.Similarities || c.Theme != "") {
		return usageError{errors.New("--point lists the rows behind one count: leave out --theme, --set-aside and --similarities")}
	}
	if c.SetAside && (c.Similarities || c.Theme != "" || c.Options.Polarity != "") {
		return usageError{errors.New("what is set aside has no theme or side: leave out --theme, --polarity and --similarities")}
	}
	if c.Similarities {
		return c.writeSimilarities(ctx, std)
	}
	filter := listing.Filter{Point: c.Point, Theme: c.Theme, Polarity: c.Options.Polarity, SetAside: c.SetAside}
	c.Options.Evidence, c.Options.Theme = true, c.Theme
	var list report.Writer
	c.Options.MoreEvidence = func(group string, evidence []chorus.Evidence) error {
		return list.Group(chorus.Summary{Group: group, Evidence: evidence})
	}
	return c.write(std, c.Files, func(w io.Writer) error {
		return c.run(ctx, std, c.style(w), func(style report.Options) (_ report.Writer, err error) {
			list, err = listing.NewSentences(w, c.format(), filter, style)
			return list, err
		})
	})
}

func (c *sentencesCommand) writeSimilarities(ctx context.Context, std streams) error {
	if c.format() != report.CSV && (c.Format != "" || c.format() != report.Text) {
		return usageError{errors.New("--similarities writes only CSV")}
	}
	if c.Theme != "" || c.Options.About != "" || c.Options.Polarity != "" {
		return usageError{errors.New("--similarities compares a whole group: leave out --theme, --about and --polarity")}
	}
	return c.write(std, c.Files, func(w io.Writer) error {
		opened, err := c.open(ctx, std)
		if err != nil {
			return err
		}
		defer opened.close()
		documents, err := opened.export.All(ctx)
		if err != nil {
			return err
		}
		c.describe(std, opened)
		matrix, err := opened.summarizer.Pairwise(ctx, documents)
		if err != nil {
			return err
		}
		opened.bar.clear()
		return listing.WriteSimilarities(w, matrix)
	})
}
