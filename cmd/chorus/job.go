package main

import (
	"cmp"
	"context"
	"errors"
	"iter"

	"github.com/chorus/chorus"
	"github.com/chorus/chorus/input"
	"github.com/chorus/chorus/internal/report"
)

// A job is the flags and steps that summarize and sentences share.
type job struct {
	Files   []string       `arg:"" name:"file" help:"CSV, TSV, xlsx, JSON, JSON Lines, Parquet or plain text, also compressed; a folder, zip or tar of them; or - for standard input."`
	Input   input.Options  `embed:""`
	Options chorus.Options `embed:""`
	llmFlags
	Quiet bool `short:"q" group:"Output" help:"Print only errors on standard error."`
}

// A work is a job with its files open and their columns settled.
type work struct {
	summarizer *chorus.Summarizer
	export     *input.Input
	bar        *progress
}

func (w work) close() {
	_ = w.export.Close()
	w.bar.clear()
}

// open checks the flags and surveys the files. The caller must close the work.
func (j *job) open(ctx context.Context, std streams) (_ work, err error) {
	bar := newProgress(std.err, j.Quiet)
	defer func() {
		if err != nil {
			bar.clear()
		}
	}()
	if err := j.Input.Check(); err != nil {
		return work{}, usageError{err}
	}
	if j.Options.Models.Reader, err = j.reader(ctx, std, j.Quiet, bar); err != nil {
		return work{}, err
	}
	if err := checkOptions(j.Options); err != nil {
		return work{}, err // before the files are read, which can take long
	}
	j.Options.Memory = cmp.Or(j.Options.Memory, chorus.DefaultMemory())
	limitThreads(j.Options.Workers)
	limitMemory(&j.Options)

	j.Input.Limits.KeptBytes = int64(j.Options.Memory / 8)
	j.Input.Scale = j.Options.RatingScale
	j.Input.Progress = bar.stage("Reading")
	export, err := input.Open(ctx, j.Files, std.in, j.Input)
	if err != nil {
		return work{}, err
	}
	j.Options.RatingScale = export.Scale
	if err := newModelLoader(std, j.Quiet).load(ctx, &j.Options); err != nil {
		return work{}, errors.Join(err, export.Close())
	}
	summarized := bar.stage("Summarizing")
	j.Options.Progress = func(done, total int) { summarized(int64(done), int64(total)) }
	summarizer, err := chorus.New(j.Options)
	if err != nil {
		return work{}, errors.Join(err, export.Close())
	}
	return work{summarizer, export, bar}, nil
}

// documents yields the input's documents, says how they were read, and closes it.
func (j *job) documents(ctx context.Context, std streams, opened work) iter.Seq2[chorus.Document, error] {
	return func(yield func(chorus.Document, error) bool) {
		for document, err := range opened.export.Documents(ctx) {
			if !yield(document, err) || err != nil {
				return
			}
		}
		j.describe(std, opened)
		// The rows that it kept would only crowd the work that follows.
		if err := opened.export.Close(); err != nil {
			yield(chorus.Document{}, err)
		}
	}
}

func (j *job) describe(std streams, opened work) {
	opened.bar.clear()
	std.say(j.Quiet, opened.export.String())
	std.say(j.Quiet, opened.export.Notes()...)
}

// run reads the files and passes each group's summary to the writer that open returns.
func (j *job) run(ctx context.Context, std streams, style report.Options, open func(report.Options) (report.Writer, error)) error {
	opened, err := j.open(ctx, std)
	if err != nil {
		return err
	}
	defer opened.close()
	style.NameFiles, style.Selection = opened.export.Files() > 1, opened.export.Selection
	style.Grouped, style.Polarity = opened.export.Grouped(), j.Options.Polarity
	style.HeldBytes = int(j.Options.Memory / 16)
	writer, err := open(style)
	if err != nil {
		return usageError{err}
	}
	overall, err := opened.summarizer.Stream(ctx, j.documents(ctx, std, opened), func(summary chorus.Summary) error {
		if style.Width > 0 {
			opened.bar.clear() // the result shares the terminal
		}
		return writer.Group(summary)
	})
	if err != nil {
		return err
	}
	opened.bar.clear()
	return writer.Close(overall)
}
