package main

import (
	"context"
	"fmt"

	"github.com/chorus/chorus"
	"github.com/chorus/chorus/internal/ingest"
	"github.com/chorus/chorus/internal/report"
)

// A job is the flags and steps that summarize and sentences share.
type job struct {
	Files   []string       `arg:"" name:"file" help:"CSV, TSV, xlsx, JSON, JSON Lines, Parquet or plain text, also gzipped or in zstd; a folder of them; or - for standard input."`
	Input   ingest.Options `embed:""`
	Options chorus.Options `embed:""`
	Quiet   bool           `short:"q" group:"Output" help:"Say nothing on standard error but errors."`
}

// A work is a job with its files read.
type work struct {
	summarizer *chorus.Summarizer
	documents  []chorus.Document
	manyFiles  bool
}

// read checks the flags and reads the files.
func (j *job) read(ctx context.Context, std streams, bar *progress) (work, error) {
	if err := j.Input.Check(); err != nil {
		return work{}, usageError{err}
	}
	if _, err := chorus.New(j.Options); err != nil {
		return work{}, err // before the files are read, which can take long
	}
	limitThreads(j.Options.Workers)

	j.Input.Progress = bar.stage("Reading")
	input, err := ingest.Open(ctx, j.Files, std.in, j.Input)
	if err != nil {
		return work{}, err
	}
	defer input.Close()
	documents, err := input.All(ctx)
	if err != nil {
		return work{}, err
	}
	bar.clear()
	j.say(std, input.String())
	j.say(std, input.Notes()...)

	if j.Options.RatingScale == (chorus.Scale{}) {
		j.Options.RatingScale = input.Scale
	}
	summarized := bar.stage("Summarizing")
	j.Options.Progress = func(done, total int) { summarized(int64(done), int64(total)) }
	summarizer, err := chorus.New(j.Options)
	return work{summarizer, documents, len(input.Layouts) > 1 || len(input.Layouts[0].Files) > 1}, err
}

// run reads the files and passes each group's summary to the writer that open returns.
func (j *job) run(ctx context.Context, std streams, style report.Options, open func(report.Options) (report.Writer, error)) error {
	bar := newProgress(std.err, j.Quiet)
	defer bar.clear()
	todo, err := j.read(ctx, std, bar)
	if err != nil {
		return err
	}
	style.NameFiles = todo.manyFiles
	writer, err := open(style)
	if err != nil {
		return usageError{err}
	}
	overall, err := todo.summarizer.Each(ctx, todo.documents, func(summary chorus.Summary) error {
		if style.Width > 0 {
			bar.clear() // the result shares the terminal
		}
		return writer.Group(summary)
	})
	if err != nil {
		return err
	}
	bar.clear()
	return writer.Close(overall)
}

func (j *job) say(std streams, lines ...string) {
	for _, line := range lines {
		if !j.Quiet {
			_, _ = fmt.Fprintln(std.err, report.Sanitize(line))
		}
	}
}
