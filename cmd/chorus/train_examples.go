package main

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/chorus/chorus"
	"github.com/chorus/chorus/input"
	"github.com/chorus/chorus/internal/opinion"
	"github.com/chorus/chorus/internal/record"
	"github.com/chorus/chorus/internal/sentiment"
)

// examplesInput is the flags and steps that read what a sentiment model learns from.
type examplesInput struct {
	Files       []string      `arg:"" name:"file" help:"Reviews with ratings, or labelled texts, in any format that summarize reads."`
	Label       string        `group:"Input" placeholder:"COLUMN" help:"The column that says positive, negative or neutral (default: label, sentiment or polarity, if there are no ratings)."`
	Input       input.Options `embed:""`
	RatingScale chorus.Scale  `group:"Input" placeholder:"LOW-HIGH" help:"The scale of the ratings, such as 1-5 or 0-10; detected by default."`
}

// read returns the examples, and what to tell the user about them.
func (e *examplesInput) read(ctx context.Context, stdin io.Reader) (source sentiment.Source, notes []string, err error) {
	if err := e.Input.Check(); err != nil {
		return source, nil, usageError{err}
	}
	export, err := e.open(ctx, stdin)
	if err != nil {
		return source, nil, err
	}
	defer export.Close()
	documents, err := export.All(ctx)
	if err != nil {
		return source, nil, err
	}
	columns := export.Layouts[0].Columns
	teacher := fmt.Sprintf("rating %q", columns.Rating)
	if e.Label != "" {
		source.Kind, teacher = sentiment.Labelled, fmt.Sprintf("label %q", columns.Group)
		for i := range documents {
			documents[i].Rating = ratingOfLabel(documents[i].Group)
		}
	}
	notes = append([]string{fmt.Sprintf("Learning from text %q and %s.", strings.Join(columns.Text, " + "), teacher)}, export.Notes()...)
	all := len(documents)
	documents = slices.DeleteFunc(documents, func(d chorus.Document) bool { return d.Rating == nil || strings.TrimSpace(d.Text) == "" })
	if len(documents) == 0 {
		return source, nil, errors.New("no text has a rating or a label: name the column with --rating, or with --label if it says positive, negative or neutral")
	}
	if len(documents) < all {
		notes = append(notes, fmt.Sprintf("Skipped %d rows that lack a text, or a usable rating or label.", all-len(documents)))
	}
	source.Examples, err = examplesOf(documents, cmp.Or(e.RatingScale, export.Scale))
	return source, notes, err
}

// open reads the labels as the documents' groups. It takes a second look if
// the first finds no ratings but a column that is named like labels.
func (e *examplesInput) open(ctx context.Context, stdin io.Reader) (*input.Input, error) {
	var seen bytes.Buffer
	options := e.Input
	options.Scale = e.RatingScale
	if options.GroupBy = cmp.Or(e.Label, input.None); e.Label != "" {
		options.Rating = input.None
	}
	export, err := input.Open(ctx, e.Files, io.TeeReader(stdin, &seen), options)
	if column, found := errors.AsType[*input.ColumnError](err); found && column.Option == "group-by" {
		column.Option = "label"
	}
	if err != nil || e.Label != "" || export.Layouts[0].Columns.Rating != "" {
		return export, err
	}
	for _, name := range export.Layouts[0].Names {
		if slices.Contains([]string{"label", "sentiment", "polarity"}, strings.ToLower(name)) {
			e.Label = name
			export.Close()
			return e.open(ctx, &seen)
		}
	}
	return export, nil
}

// ratingOfLabel reads a word as -1, 0 or 1 and a number as itself. It returns nil for anything else.
func ratingOfLabel(label string) *float64 {
	switch strings.ToLower(strings.TrimSpace(label)) {
	case "positive", "pos":
		return new(1.0)
	case "neutral":
		return new(0.0)
	case "negative", "neg":
		return new(-1.0)
	}
	if number, err := strconv.ParseFloat(label, 64); err == nil && math.Abs(number) <= 100 {
		return &number
	}
	return nil
}

// examplesOf places rated documents on a scale, which it finds if it is zero.
func examplesOf(documents []chorus.Document, given chorus.Scale) ([]sentiment.Example, error) {
	ratings, rated := record.ScaleSurvey{Given: opinion.Scale(given)}, make([]record.Document, len(documents))
	for i, d := range documents {
		rated[i] = record.Document{Text: d.Text, Rating: d.Rating, Source: record.Source(d.Source)}
		if err := ratings.Admit(&rated[i]); err != nil {
			return nil, err
		}
	}
	scale, err := ratings.Scale()
	if err != nil {
		return nil, err
	}
	examples := make([]sentiment.Example, len(rated))
	for i, d := range rated {
		examples[i] = sentiment.Example{Text: d.Text, Value: scale.Score(d.Rating)}
	}
	return examples, nil
}
