package input

import (
	"context"
	"os"
	"slices"
	"sync/atomic"

	"github.com/chorus/chorus"
	"github.com/chorus/chorus/internal/convert"
	"github.com/chorus/chorus/internal/format"
	"github.com/chorus/chorus/internal/source"
	"github.com/chorus/chorus/internal/tabular"
)

// A Header is the Columns of all the files, joined by name. Reserved are names that a further column may not take.
type Header struct {
	Columns  []tabular.Column
	Reserved []string
}

// A Row is one below a file's header. Its Cells line up with the Header.
type Row struct {
	tabular.Row
	File string
	Use  Use
}

// A Use is what Documents makes of a row.
type Use uint8

// A Reply is a company's. A row is NoReview if it is blank, a total, a rule, or the header again.
const (
	Document Use = iota
	Filtered
	Reply
	NoReview
)

// Header returns the columns of Rows.
func (in *Input) Header() (h Header) {
	known := map[string]bool{format.FollowUps: true}
	for _, f := range in.files {
		h.Reserved = append(h.Reserved, f.source.Keys...)
		for i, name := range f.names {
			if known[name] {
				continue
			}
			column := tabular.Column{Name: name}
			for _, cells := range f.top.rows {
				if i < len(cells) {
					column.Heading = append(column.Heading, cells[i])
				}
			}
			known[name], h.Columns = true, append(h.Columns, column)
		}
	}
	return h
}

// Rows visits every row as its file has it. Those that are a Document come in
// the order of Documents. A row is valid until visit returns.
func (in *Input) Rows(ctx context.Context, visit func(*Row) error) error {
	places := map[string]int{}
	for place, column := range in.Header().Columns {
		places[column.Name] = place
	}
	in.set.ResetProgress()
	for _, f := range in.files {
		r := rowReader{file: f, places: places, partition: f.source.Partition(), row: Row{File: f.name}}
		r.row.Cells = make([]format.Cell, len(places))
		r.converter = convert.New(f.names, f.columns, in.filter)
		r.converter.Kept = true // no document outlives its row
		r.convert = r.converter.Visitor(func(chorus.Document, error) bool {
			r.row.Use = Document
			return true
		})
		var failure error
		err := f.scanVerbatim(ctx, func(number int, names, cells []string, isRecord bool) error {
			if err := r.read(number, names, cells, isRecord); err != nil {
				return err
			}
			failure = visit(&r.row)
			return failure
		})
		if err != nil && failure != nil {
			return failure // which is not the file's
		} else if err != nil {
			return format.InFile(f.name, err)
		}
	}
	return nil
}

// IsAnnotated reports whether chorus annotate wrote the file at path. Such a file is passed over in a folder.
func IsAnnotated(ctx context.Context, path string) bool {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return false
	}
	set, err := source.Open(ctx, []string{path}, nil, Options{}.reading())
	if err != nil {
		return false
	}
	defer set.Close()
	f := &file{source: set.Files[0]}
	_, err = f.survey(ctx, new(atomic.Int64))
	return err == nil && len(set.Files) == 1 && f.isAnnotated()
}

// isAnnotated looks at a grid's first row, since a survey's names are made of several.
func (f *file) isAnnotated() bool {
	return tabular.IsAnnotated(f.names) || len(f.top.rows) > 0 && tabular.IsAnnotated(f.top.rows[0])
}

// scanVerbatim visits the rows below the header, with those that scan passes over as no record.
func (f *file) scanVerbatim(ctx context.Context, visit func(number int, names, cells []string, isRecord bool) error) error {
	source, isRecord, last := f.source, false, f.top.end
	source.Verbatim = &format.Verbatim{}
	defer func() { source.Verbatim = nil }()
	own := &file{name: f.name, names: slices.Clone(f.top.names)}
	t := table{file: own, delimited: source.Layout == format.Delimited, started: true, headers: f.top.rows, visit: func(int, []string) error {
		isRecord = true
		return nil
	}}
	return source.Scan(ctx, func(number int, cells []string) error {
		if !source.Layout.IsGrid() {
			return visit(number, source.Names, cells, !format.Blank(cells))
		}
		// A sheet's blank rows, and empty lines in a list, are rows only if more follow.
		if number <= f.top.end || format.Blank(cells) && (!t.delimited || len(cells) == 1) {
			return nil
		}
		for last++; last < number && (!t.delimited || len(own.names) == 1); last++ {
			if err := visit(last, own.names, nil, false); err != nil {
				return err
			}
		}
		last, isRecord = number, false
		if err := t.add(number, cells); err != nil {
			return err
		}
		return visit(number, own.names, cells[:min(len(cells), len(own.names))], isRecord)
	})
}

// A rowReader lines one file's rows up with the Header.
type rowReader struct {
	file      *file
	places    map[string]int
	partition *source.Partition
	converter *convert.Converter
	convert   format.Visitor
	// origins has one for each of the names so far.
	origins []origin
	row     Row
}

// An origin is a column's place in the Header and among the reader's cells. Either may be -1.
type origin struct{ place, cell int }

func (r *rowReader) read(number int, own, cells []string, isRecord bool) error {
	names, blank := own, len(cells) == 0
	if r.partition != nil {
		names, cells = r.partition.Add(own, cells)
	}
	if len(names) != len(r.origins) {
		r.origins, r.row.Outside = r.origins[:0], r.row.Outside[:0]
		for _, name := range names {
			o := origin{-1, slices.Index(own, name)}
			if place, shown := r.places[name]; shown {
				if o.place = place; o.cell < 0 {
					r.row.Outside = append(r.row.Outside, place)
				}
			}
			r.origins = append(r.origins, o)
		}
	}
	clear(r.row.Cells)
	for i, text := range cells {
		if o := r.origins[i]; o.place >= 0 {
			r.row.Cells[o.place] = r.typed(text, o.cell, blank)
		}
	}
	if r.row.Record, r.row.Use = r.file.source.Verbatim.Record, NoReview; !isRecord {
		return nil
	}
	if r.row.Use = Filtered; r.converter.Skips(cells) {
		r.row.Use = Reply
	}
	return r.convert(number, cells)
}

func (r *rowReader) typed(text string, column int, blank bool) format.Cell {
	source := r.file.source
	if column < 0 || source.Layout == format.Delimited || source.Layout == format.Plain {
		return format.Cell{Text: text, Type: format.Untyped}
	}
	cell := format.Cell{Type: format.String}
	if told := source.Verbatim.Cells; column < len(told) && !blank {
		cell, told[column].Text = told[column], ""
	}
	if cell.Text == "" {
		cell.Text = text
	}
	if cell.Text == "" {
		cell.Type = format.Null
	}
	return cell
}
