package input

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/chorus/chorus/internal/column"
	"github.com/chorus/chorus/internal/format"
	"github.com/chorus/chorus/internal/parallel"
	"github.com/chorus/chorus/internal/phrase"
	"github.com/chorus/chorus/internal/source"
)

const previewRows = 5

var errOnlyHeader = errors.New("the file has a header but no rows")

// A file is a source and what has been learned of it.
type file struct {
	source      *source.File
	name, group string
	asked       column.Request

	// names grows as a scan of JSON meets new fields.
	names      []string
	headerless bool
	remarks    []string
	top        top

	// Found by the survey.
	layout  *Layout
	columns Columns
	records int
	notes   []string
	preview [][]string
	kept    *keptRows
	// annotated marks a result of annotate that lies among the exports.
	annotated bool
}

// remark adds a note on the file.
func (f *file) remark(format string, args ...any) {
	f.remarks = append(f.remarks, phrase.Printable(f.name)+": "+fmt.Sprintf(format, args...))
}

// scanOwn visits the rows that are not blank, below any header. Their cells line
// up with the file's names, and may be fewer.
func (f *file) scanOwn(ctx context.Context, visit format.Visitor) error {
	f.remarks, f.names = nil, nil
	source, t := f.source, table{file: f, visit: visit}
	err := source.Scan(ctx, func(row int, cells []string) error {
		if source.Layout.IsGrid() {
			t.delimited = source.Layout == format.Delimited
			return t.add(row, cells)
		}
		f.names = source.Names
		return visit(row, cells)
	})
	if err != nil {
		return err
	}
	if !source.Layout.IsGrid() {
		f.names, f.headerless = source.Names, source.Layout == format.Plain
	}
	return t.finish()
}

// rows visits the rows again, after the survey.
func (f *file) rows(ctx context.Context, visit format.Visitor) error {
	if f.kept != nil {
		return f.kept.replay(ctx, visit)
	}
	// A scan that stops early has not met all of the names.
	defer func(names []string) { f.names = names }(f.names)
	records := 0
	err := f.scan(ctx, func(row int, cells []string) error {
		records++
		return visit(row, cells)
	})
	if err == nil && records != f.records {
		return errors.New("the file changed while it was being read")
	}
	return err
}

// again returns the file for those who read its rows after the survey.
func (f *file) again(ctx context.Context) column.File {
	return column.File{Name: f.name, Names: f.names, Scan: func(visit format.Visitor) error { return f.rows(ctx, visit) }}
}

// survey is the first pass. It profiles each column, and keeps the rows if
// they fit in room, which all files share.
func (f *file) survey(ctx context.Context, room *atomic.Int64) ([]*column.Profile, error) {
	profiles, err := f.profile(ctx, room)
	for errors.Is(err, format.ErrRestart) {
		f.dropKept(room)
		profiles, err = f.profile(ctx, room)
	}
	if err != nil {
		return nil, err
	}
	if f.records == 0 {
		err = format.ErrEmpty
		if len(f.names) > 0 && !f.headerless {
			err = errOnlyHeader
		}
	}
	f.notes = slices.Concat(f.source.Notes, f.remarks)
	for i, cells := range f.preview {
		f.preview[i] = append(cells, make([]string, len(f.names)-len(cells))...)
	}
	return profiles, err
}

// profile adds up the columns on a second goroutine, while the next rows are read.
func (f *file) profile(ctx context.Context, room *atomic.Int64) ([]*column.Profile, error) {
	type job struct {
		*batch
		profiles []*column.Profile
	}
	var profiles []*column.Profile
	var scanErr error
	jobs := func(yield func(job) bool) {
		scanErr = f.scanBatches(ctx, room, func(b *batch) bool {
			for _, name := range f.names[len(profiles):] {
				profiles = append(profiles, column.NewProfile(name))
			}
			return yield(job{b, profiles})
		})
	}
	const bytesAhead = 2 << 20
	limits := parallel.Limits[job]{Workers: 1, Weight: bytesAhead, Weigh: func(j job) int { return j.bytes }}
	err := parallel.Ordered(ctx, limits, jobs, func(_ context.Context, j job) (struct{}, error) {
		return struct{}{}, j.replay(func(row int, cells []string) error {
			for i, cell := range cells {
				j.profiles[i].Add(f.name, row, cell)
			}
			return nil
		})
	}, func(struct{}) error { return nil })
	if err = cmp.Or(err, scanErr); err != nil {
		return nil, err
	}
	for _, p := range profiles {
		p.Finish()
	}
	return profiles, nil
}

// scanBatches counts, previews and keeps the rows, and yields them. The last batch may be empty.
func (f *file) scanBatches(ctx context.Context, room *atomic.Int64, yield func(*batch) bool) error {
	f.records, f.preview = 0, nil
	// Shared strings, dictionaries and a parent's fields repeat a value in many rows.
	left := f.source.Limits.UnpackedBytes + 2*f.source.Size
	if f.source.Size <= f.source.Limits.KeptBytes {
		f.kept = &keptRows{}
	}
	open := &batch{}
	pass := func() error {
		if f.kept != nil {
			f.kept.batches, f.kept.bytes = append(f.kept.batches, open), f.kept.bytes+int64(open.bytes)
			if room.Add(-int64(open.bytes)) < 0 {
				f.dropKept(room)
			}
		}
		if !yield(open) {
			return ctx.Err() // nothing else stops the profiles
		}
		open = open.next()
		return nil
	}
	err := f.scan(ctx, func(row int, cells []string) error {
		for _, cell := range cells {
			left -= int64(1 + len(cell))
		}
		if left < 0 {
			return &LimitError{Limit: "UnpackedBytes", Max: f.source.Limits.UnpackedBytes}
		}
		if f.records++; f.records <= previewRows {
			shortened := slices.Clone(cells)
			for i, cell := range cells {
				shortened[i] = fmt.Sprintf("%.200s", strings.TrimSpace(cell))
			}
			f.preview = append(f.preview, shortened)
		}
		if open.add(row, cells) {
			return pass()
		}
		return nil
	})
	if err != nil {
		return err
	}
	return pass()
}

func (f *file) dropKept(room *atomic.Int64) {
	if f.kept != nil {
		room.Add(f.kept.bytes)
		f.kept = nil
	}
}
