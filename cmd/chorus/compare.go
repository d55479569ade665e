package main

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"slices"

	"github.com/chorus/chorus"
	"github.com/chorus/chorus/codebook"
	"github.com/chorus/chorus/input"
	"github.com/chorus/chorus/internal/report"
	"github.com/chorus/chorus/internal/side"
)

type compareCommand struct {
	Files []string `arg:"" name:"file" help:"As for summarize. Two with no --a are compared with each other."`
	A     []string `name:"a" group:"Sides" sep:"none" placeholder:"SIDE" help:"A product, a file, a segment (FIELD=VALUE) or a period (FROM..UNTIL). Repeat it to narrow the side."`
	B     []string `name:"b" group:"Sides" sep:"none" placeholder:"SIDE" help:"The other side (default: all the rest)."`

	Input          input.Options     `embed:""`
	RatingScale    chorus.Scale      `group:"Input" placeholder:"LOW-HIGH" help:"The scale of the ratings, as for summarize."`
	Points         *int              `group:"Themes" placeholder:"N" help:"The most important complaints to show, with half as many praises (default 5). Any other point that differs is shown too."`
	Themes         *int              `group:"Themes" placeholder:"N" help:"Themes to find in both sides together (default 8)."`
	Keywords       map[string]string `group:"Themes" placeholder:"THEME=WORD,..." help:"A theme of your own and the words or phrases that mark it. Repeatable."`
	Codebook       *codebook.Book    `group:"Themes" placeholder:"BOOK" help:"Compare on all the points of this codebook too."`
	StopWords      []string          `group:"Themes" placeholder:"WORD" help:"More words to ignore in themes."`
	SentimentModel string            `group:"Themes" placeholder:"NAME" help:"A sentiment model to use instead of the built-in one, as for summarize."`
	llmFlags
	output
	Quiet bool `short:"q" group:"Output" help:"Print only errors on standard error."`

	// stdin is kept, because each side's filters read the input again.
	stdin []byte
}

func (compareCommand) Help() string {
	return `Both sides are counted on the same points and themes, and the differences that are more
than chance are named.

Examples:

  chorus compare ours.csv theirs.csv
  chorus compare reviews.csv --a "Kindle Oasis" --b "Kindle Voyage"
  chorus compare reviews.csv --a 2024-01..2024-03 --b 2024-04..
  chorus compare reviews.csv --a version=4.1 --b version=4.2 --where country=DE`
}

func (c *compareCommand) Run(ctx context.Context, std streams) error {
	if len(c.A) == 0 && (len(c.Files) != 2 || len(c.B) > 0) {
		return usageError{errors.New("say what to compare: give two files, or --a SIDE and --b SIDE (see chorus compare --help)")}
	}
	if err := cmp.Or(c.Input.Check(), c.format().Check()); err != nil {
		return usageError{err}
	}
	return c.write(std, c.Files, func(w io.Writer) (err error) {
		if slices.Contains(c.Files, "-") {
			if c.stdin, err = io.ReadAll(std.in); err != nil {
				return err
			}
		}
		all, export, err := c.read(ctx, c.Files, c.Input)
		if err != nil {
			return err
		}
		std.say(c.Quiet, export.String())
		std.say(c.Quiet, export.Notes()...)
		a, b, err := c.sides(ctx, all)
		if err != nil {
			return err
		}
		opts := chorus.Options{
			Points: c.Points, Themes: c.Themes, Keywords: c.Keywords, Codebook: c.Codebook,
			StopWords: c.StopWords, SentimentModel: c.SentimentModel, RatingScale: export.Scale, Browsable: c.format() == report.HTML,
		}
		bar := newProgress(std.err, c.Quiet)
		defer bar.clear()
		if opts.Models.Reader, err = c.reader(ctx, std, c.Quiet, bar); err != nil {
			return err
		}
		if err := newModelLoader(std, c.Quiet).load(ctx, &opts); err != nil {
			return err
		}
		summarizer, err := chorus.New(opts)
		if err != nil {
			return err
		}
		comparison, err := summarizer.Compare(ctx, a, b)
		if err != nil {
			return err
		}
		bar.clear()
		style := c.style(w)
		style.Selection, style.NameFiles = export.Selection, export.Files() > 1
		return report.WriteComparison(w, comparison, c.format(), style)
	})
}

func (c *compareCommand) read(ctx context.Context, files []string, opts input.Options) ([]chorus.Document, *input.Input, error) {
	opts.Scale = c.RatingScale
	export, err := input.Open(ctx, files, bytes.NewReader(c.stdin), opts)
	if err != nil {
		return nil, nil, err
	}
	defer export.Close()
	documents, err := export.All(ctx)
	return documents, export, err
}

func (c *compareCommand) sides(ctx context.Context, all []chorus.Document) (a, b chorus.Side, err error) {
	export := side.Export{All: all, Filter: func(where []string, since, until string) ([]chorus.Document, error) {
		opts := c.Input
		opts.Where, opts.Since, opts.Until = where, since, until
		documents, _, err := c.read(ctx, c.Files, opts)
		return documents, err
	}}
	if len(c.A) > 0 {
		return export.Named(c.A, c.B)
	}
	first, _, err := c.read(ctx, c.Files[:1], c.Input)
	if err != nil {
		return a, b, err
	}
	a, b, err = export.Split(side.Among(first), nil)
	a.Name, b.Name = c.Files[0], c.Files[1]
	return a, b, err
}
