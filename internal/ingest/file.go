package ingest

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"sync/atomic"
)

const (
	// keptBytes is how much of the input is kept from the first pass.
	keptBytes   = 64 << 20
	previewRows = 5
)

// A visitor is given each row that is not blank. The cells line up with the
// file's names, may be fewer, and are valid until it returns.
type visitor func(row int, cells []string) error

// A file is a source and what has been learned of it.
type file struct {
	source
	group  string
	opts   *Options
	limits Limits
	meter  *meter

	// Found by a scan, and used by the later ones.
	encoding    string
	plainFormat format
	shape       *shape
	merges      map[place]int
	// names grows as a scan of JSON meets new fields.
	names      []string
	headerless bool
	workbook   bool
	remarks    []string

	// Found by the survey.
	layout  *Layout
	records int
	notes   []string
	preview [][]string
	kept    *keptRows
}

// remark adds a note on the file.
func (f *file) remark(format string, args ...any) {
	f.remarks = append(f.remarks, printable(f.name)+": "+fmt.Sprintf(format, args...))
}

// read hands the file's bytes to use.
func (f *file) read(ctx context.Context, use func(*io.SectionReader) error) error {
	data := f.copied
	if data == nil {
		opened, err := os.Open(f.name)
		if err != nil {
			return errors.Unwrap(err)
		}
		defer opened.Close()
		data = opened
	}
	return use(io.NewSectionReader(meteredReader{ctx, data, f.meter}, 0, f.size))
}

// rows visits the rows again, after the survey.
func (f *file) rows(ctx context.Context, visit visitor) error {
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

// survey is the first pass. It profiles each column, and keeps the rows if
// they fit in room, which all files share.
func (f *file) survey(ctx context.Context, room *atomic.Int64) ([]*profile, error) {
	var encodingNote string
	profiles, err := f.profile(ctx, room)
	// A scan stops when it learns that it began on a wrong assumption.
	for errors.Is(err, errNotUTF8) && f.encoding == "" || errors.Is(err, errNested) || errors.Is(err, errMerged) {
		switch {
		case errors.Is(err, errNotUTF8):
			f.encoding, encodingNote, err = f.findEncoding(ctx)
		case errors.Is(err, errNested):
			f.shape, err = f.findShape(ctx)
		default:
			err = nil
		}
		if err == nil {
			f.dropKept(room)
			profiles, err = f.profile(ctx, room)
		}
	}
	if err != nil {
		return nil, err
	}
	if encodingNote != "" {
		f.remark("%s", encodingNote)
	}
	if f.records == 0 {
		err = errEmpty
		if len(f.names) > 0 && !f.headerless {
			err = errors.New("the file has a header but no rows")
		}
	}
	f.notes = f.remarks
	for i, cells := range f.preview {
		f.preview[i] = append(cells, make([]string, len(f.names)-len(cells))...)
	}
	return profiles, err
}

func (f *file) profile(ctx context.Context, room *atomic.Int64) ([]*profile, error) {
	var profiles []*profile
	catchUp := func() {
		for _, name := range f.names[len(profiles):] {
			profiles = append(profiles, newProfile(name))
		}
	}
	f.records, f.preview = 0, nil
	// Shared strings, dictionaries and a parent's fields repeat a value in many rows.
	left := f.limits.UnpackedBytes + 2*f.size
	if f.size <= f.limits.KeptBytes {
		f.kept = &keptRows{}
	}
	err := f.scan(ctx, func(row int, cells []string) error {
		catchUp()
		for i, cell := range cells {
			profiles[i].add(f.name, row, cell)
			left -= int64(1 + len(cell))
		}
		if left < 0 {
			return f.limits.unpackedError()
		}
		if f.records++; f.records <= previewRows {
			shortened := slices.Clone(cells)
			for i, cell := range cells {
				shortened[i] = fmt.Sprintf("%.200s", strings.TrimSpace(cell))
			}
			f.preview = append(f.preview, shortened)
		}
		if f.kept != nil && room.Add(-f.kept.add(row, cells)) < 0 {
			f.dropKept(room)
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	catchUp()
	for _, p := range profiles {
		p.last = "" // It would keep its block alive.
	}
	return profiles, nil
}

func (f *file) dropKept(room *atomic.Int64) {
	if f.kept != nil {
		room.Add(f.kept.bytes)
		f.kept = nil
	}
}
