package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"strings"

	"github.com/chorus/chorus"
	"github.com/chorus/chorus/input"
	"github.com/chorus/chorus/internal/eval"
	"github.com/chorus/chorus/neural"
)

// readExamples returns the texts and summaries to learn, and those to score at each checkpoint.
func (f *fineTuning) readExamples(ctx context.Context, std streams) (examples, dev []neural.Example, err error) {
	for _, path := range f.Files {
		more, err := f.readFile(ctx, std, path)
		if err != nil {
			return nil, nil, err
		}
		examples = append(examples, more...)
	}
	if f.Dev != "" {
		dev, err = f.readFile(ctx, std, f.Dev)
		return examples, dev[:min(len(dev), f.DevSize)], err
	}
	// Exports are often sorted, so the examples held out come from all over.
	rand.New(rand.NewPCG(0, 0)).Shuffle(len(examples), func(i, j int) { examples[i], examples[j] = examples[j], examples[i] })
	held := min(len(examples)/20, f.DevSize)
	return examples[held:], examples[:held], nil
}

// readFile reads a table. JSON Lines is first tried as a set, unless columns were named.
func (f *fineTuning) readFile(ctx context.Context, std streams, path string) (examples []neural.Example, err error) {
	var asSet error
	if f.Text+f.Summary == "" && filepath.Ext(path) == ".jsonl" {
		var set *eval.Set
		if set, asSet = eval.ReadSet(path, std.in); asSet == nil {
			for _, c := range set.Cases {
				examples = append(examples, neural.Example{Text: joinTexts(c.Documents), Summaries: c.References})
			}
			return examples, nil
		}
	}
	examples, err = f.readTable(ctx, std, path)
	if column, found := errors.AsType[*input.ColumnError](err); found {
		err = fmt.Errorf("%s has no column %q; name two of %s with --text and --summary", path, column.Asked, strings.Join(column.Candidates, ", "))
		if asSet != nil {
			err = fmt.Errorf("%w. Nor is it a set: %w", err, asSet)
		}
	}
	return examples, err
}

func joinTexts(documents []chorus.Document) string {
	texts := make([]string, len(documents))
	for i, document := range documents {
		texts[i] = document.Text
	}
	return strings.Join(texts, "\n")
}

// readTable reads the summaries as the documents' ids, which are carried through as they are.
func (f *fineTuning) readTable(ctx context.Context, std streams, path string) ([]neural.Example, error) {
	export, err := input.Open(ctx, []string{path}, std.in, input.Options{
		Text: []string{cmp.Or(f.Text, "text")}, ID: cmp.Or(f.Summary, "summary"), GroupBy: input.None, Rating: input.None, Date: input.None,
	})
	if err != nil {
		return nil, err
	}
	defer export.Close()
	documents, err := export.All(ctx)
	examples := make([]neural.Example, len(documents))
	for i, document := range documents {
		if strings.TrimSpace(document.Text) == "" || strings.TrimSpace(document.ID) == "" {
			return nil, &input.Error{File: path, Row: document.Row, Err: errors.New("the text or the summary is blank; fill it in or delete the row")}
		}
		examples[i] = neural.Example{Text: document.Text, Summaries: []string{document.ID}}
	}
	return examples, err
}
