package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/chorus/chorus/input"
	"github.com/chorus/chorus/internal/annotate"
	"github.com/chorus/chorus/internal/format"
	"github.com/chorus/chorus/internal/phrase"
	"github.com/chorus/chorus/internal/report"
	"github.com/chorus/chorus/internal/tabular"
)

type annotateCommand struct {
	job
	Format format.Kind `group:"Output" placeholder:"NAME" help:"One of csv, xlsx, parquet and jsonl (default: from the extension of --out, or csv)."`
	Out    string      `short:"o" group:"Output" placeholder:"FILE" help:"Write to this file, atomically."`
}

func (annotateCommand) Help() string {
	return `Every row comes back in order with its own columns. Give it the options that
summarize was given, and each point's column adds up to that point's count.

Examples:

  chorus annotate reviews.csv --out rows.xlsx
  chorus annotate exports/ --codebook points.yaml --out rows.parquet`
}

func (c *annotateCommand) kind() format.Kind {
	ending := format.Kind(strings.ToLower(strings.TrimPrefix(filepath.Ext(c.Out), ".")))
	if ending == "ndjson" {
		ending = format.JSONL
	}
	return cmp.Or(c.Format, ending, format.CSV)
}

func (c *annotateCommand) Run(ctx context.Context, std streams) error {
	if err := tabular.Check(c.kind()); err != nil {
		return usageError{err}
	}
	if (c.Out == "" || c.Out == "-") && report.OptionsFor(std.out).Width > 0 {
		return usageError{errors.New("say where the rows go, as in --out rows.xlsx")}
	}
	if c.Options.Polarity != "" {
		return usageError{errors.New("every row comes back, so leave out --polarity and filter the column named sentiment")}
	}
	var written annotate.Result
	err := writeTo(c.Out, std, c.atRisk(ctx), func(w io.Writer) error {
		opened, err := c.open(ctx, std)
		if err != nil {
			return err
		}
		defer opened.close()
		if written, err = annotate.Write(ctx, w, c.kind(), opened.export, opened.summarizer); err == nil {
			c.describe(std, opened)
		}
		return err
	})
	if err == nil {
		std.say(c.Quiet, fmt.Sprintf("wrote %s, with %s", phrase.Plural(written.Rows, "row"), phrase.Plural(len(written.Points), "point column")))
	}
	if err == nil && written.Unlisted > 0 {
		std.say(c.Quiet, fmt.Sprintf("%s that only some products show are named only in the list of each row's points", phrase.Plural(written.Unlisted, "more point")))
	}
	return err
}

// atRisk returns the inputs that --out may not be or lie in. Last week's result may be replaced in the exports' folder.
func (c *annotateCommand) atRisk(ctx context.Context) (inputs []string) {
	for _, path := range c.Files {
		if info, err := os.Stat(path); err != nil || !info.IsDir() || !holds(path, c.Out) || !input.IsAnnotated(ctx, c.Out) {
			inputs = append(inputs, path)
		}
	}
	return inputs
}
