package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"reflect"

	"github.com/alecthomas/kong"

	"github.com/chorus/chorus"
	"github.com/chorus/chorus/codebook"
	"github.com/chorus/chorus/input"
	"github.com/chorus/chorus/internal/atomicfile"
	"github.com/chorus/chorus/internal/phrase"
)

// codebookFlags loads the file that is given to any flag of the type *codebook.Book.
var codebookFlags = kong.TypeMapper(reflect.TypeFor[*codebook.Book](), kong.MapperFunc(func(ctx *kong.DecodeContext, target reflect.Value) error {
	var path string
	if err := ctx.Scan.PopValueInto("file", &path); err != nil {
		return err
	}
	book, err := codebook.Load(path)
	target.Set(reflect.ValueOf(book))
	return err
}))

type codebookCommand struct {
	Files []string      `arg:"" name:"file" help:"As for summarize."`
	Input input.Options `embed:""`

	RatingScale    chorus.Scale   `group:"Input" placeholder:"WORST-BEST" help:"The scale of the ratings, as for summarize."`
	Points         *int           `group:"Points" placeholder:"N" help:"The most complaints to write, with up to half as many praises (default 12; with --llm, all that the model writes)."`
	Codebook       *codebook.Book `group:"Points" placeholder:"BOOK" help:"Keep this codebook's points, and add the large ones that it lacks."`
	SentimentModel string         `group:"Points" placeholder:"NAME" help:"A sentiment model to use instead of the built-in one, as for summarize."`
	llmFlags
	Out     string       `short:"o" group:"Output" placeholder:"BOOK" help:"Write to this file. A different file that is there is kept as BOOK.1.bak."`
	Quiet   bool         `short:"q" group:"Output" help:"Print only errors on standard error."`
	Workers int          `group:"Resources" placeholder:"N" help:"Threads to use (default: one per core)."`
	Memory  chorus.Bytes `group:"Resources" placeholder:"SIZE" help:"The memory limit, as for summarize."`
}

func (codebookCommand) Help() string {
	return `The book is short YAML, with the points of all the products together. Rename, merge,
delete or add points in any editor; the top of the file says how.

Examples:

  chorus codebook reviews.csv --out book.yaml
  chorus summarize next-week.csv --codebook book.yaml
  chorus codebook next-week.csv --codebook book.yaml --out book.yaml`
}

func (c *codebookCommand) Run(ctx context.Context, std streams) error {
	return writeTo(c.Out, std, c.Files, func(w io.Writer) error {
		book, err := c.find(ctx, std)
		if err != nil {
			return err
		}
		var text bytes.Buffer
		if err := book.Write(&text); err != nil {
			return err
		}
		if err := c.keepEarlier(std, text.Bytes()); err != nil {
			return err
		}
		if c.Codebook != nil {
			std.say(c.Quiet, fmt.Sprintf("Added %s to the codebook's %d.", phrase.Plural(len(book.Points)-len(c.Codebook.Points), "point"), len(c.Codebook.Points)))
		}
		_, err = text.WriteTo(w)
		return err
	})
}

func (c *codebookCommand) find(ctx context.Context, std streams) (*codebook.Book, error) {
	j := job{Files: c.Files, Input: c.Input, Quiet: c.Quiet, llmFlags: c.llmFlags, Options: chorus.Options{
		RatingScale: c.RatingScale, Points: c.Points, Codebook: c.Codebook, SentimentModel: c.SentimentModel, Workers: c.Workers, Memory: c.Memory,
	}}
	opened, err := j.open(ctx, std)
	if err != nil {
		return nil, err
	}
	defer opened.close()
	return opened.summarizer.Codebook(ctx, j.documents(ctx, std, opened))
}

// keepEarlier copies the file that is about to be replaced, since a person's edits cannot be made again from the reviews.
func (c *codebookCommand) keepEarlier(std streams, next []byte) error {
	if info, err := os.Stat(c.Out); err == nil && info.Mode().IsRegular() && info.Size() > 0 {
		earlier, err := os.ReadFile(c.Out)
		if err != nil || bytes.Equal(earlier, next) {
			return err
		}
		for number := 1; ; number++ {
			kept := fmt.Sprintf("%s.%d.bak", c.Out, number)
			if _, err := os.Lstat(kept); errors.Is(err, fs.ErrNotExist) {
				std.say(c.Quiet, fmt.Sprintf("The earlier %s is kept as %s.", c.Out, kept))
				return atomicfile.Write(kept, func(w io.Writer) error { _, err := w.Write(earlier); return err })
			} else if err != nil {
				return err
			}
		}
	}
	return nil
}
