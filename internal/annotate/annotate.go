// Package annotate writes an input's rows back, each with what a run found of it as more columns.
package annotate

import (
	"cmp"
	"context"
	"errors"
	"io"
	"iter"
	"slices"
	"strings"

	"github.com/chorus/chorus"
	"github.com/chorus/chorus/input"
	"github.com/chorus/chorus/internal/format"
	"github.com/chorus/chorus/internal/tabular"
)

// MostOwnPoints bounds the columns for points that only some products show. Thousands of products have thousands.
const MostOwnPoints = 100

var errChanged = errors.New("the input changed while it was being read")

// A Result says what was written.
type Result struct {
	Rows int
	// Points have a column each, and Unlisted is how many more are only named in the list of a row's points.
	Points   []chorus.Point
	Unlisted int
}

// Write reads the input twice, or for a format with typed columns three times.
func Write(ctx context.Context, w io.Writer, kind format.Kind, in *input.Input, summarizer *chorus.Summarizer) (Result, error) {
	header := in.Header()
	table := tabular.New(kind, header.Columns)
	if table.NeedsSurvey() {
		if err := in.Rows(ctx, func(row *input.Row) error { return table.Survey(&row.Row) }); err != nil {
			return Result{}, err
		}
	}
	found, err := summarizer.Annotate(ctx, in.Documents(ctx))
	if err != nil {
		return Result{}, err
	}
	defer found.Close()
	result := Result{Points: found.Points[:min(len(found.Points), found.Shared+MostOwnPoints)]}
	result.Unlisted = len(found.Points) - len(result.Points)
	f := findings{points: result.Points, namesFile: in.Files() > 1}
	writer, err := table.Open(w, f.columns(found.Shared), header.Reserved)
	if err != nil {
		return Result{}, err
	}
	next, stop := iter.Pull2(found.All(ctx))
	defer stop()
	err = in.Rows(ctx, func(row *input.Row) error {
		var one chorus.Annotation
		if row.Use == input.Document {
			var err error
			var more bool
			if one, err, more = next(); err != nil || !more {
				return cmp.Or(err, errChanged)
			}
		}
		result.Rows++
		return writer.Write(&row.Row, f.cellsOf(row, one))
	})
	if err != nil {
		return Result{}, err
	}
	if _, err, more := next(); more {
		return Result{}, cmp.Or(err, errChanged)
	}
	return result, writer.Close()
}

// findings are the columns that are added.
type findings struct {
	points    []chorus.Point
	namesFile bool
	cells     []format.Cell
}

func (f *findings) columns(shared int) (columns []tabular.Added) {
	if f.namesFile {
		columns = append(columns, tabular.Added{Name: "file", Type: format.String})
	}
	for _, name := range tabular.Findings {
		columns = append(columns, tabular.Added{Name: name, Type: format.String})
	}
	for i, p := range f.points {
		columns = append(columns, tabular.Added{Name: p.ID, Type: format.Number, Sparse: i >= shared})
	}
	return columns
}

func (f *findings) cellsOf(row *input.Row, one chorus.Annotation) []format.Cell {
	if f.cells = f.cells[:0]; f.namesFile {
		f.cells = append(f.cells, textCell(row.File))
	}
	f.cells = append(f.cells, textCell(string(one.Polarity)), textCell(one.Language), textCell(countedAs(row.Use, one)), textCell(strings.Join(one.Points, "; ")))
	for i := range f.points {
		var cell format.Cell
		if id := f.points[i].ID; one.Sought[id] {
			if cell = (format.Cell{Text: "0", Type: format.Number}); slices.Contains(one.Points, id) {
				cell.Text = "1"
			}
		}
		f.cells = append(f.cells, cell)
	}
	return f.cells
}

func textCell(text string) format.Cell {
	if text == "" {
		return format.Cell{}
	}
	return format.Cell{Text: text, Type: format.String}
}

func countedAs(use input.Use, one chorus.Annotation) string {
	switch {
	case use == input.Filtered:
		return "filtered"
	case use == input.Reply:
		return "reply"
	case use == input.NoReview:
		return "skipped"
	case one.Duplicate:
		return "duplicate"
	case one.Empty:
		return "empty"
	}
	return "yes"
}
