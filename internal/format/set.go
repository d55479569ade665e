package format

import (
	"bytes"
	"context"
	"errors"
	"io"
)

// A Set is the files of one input. The caller must Close it.
type Set struct {
	Files []*File
	// Notes tell of the files passed over, a line each.
	Notes []string
	meter *meter
}

// Open finds the files at some paths: files, folders, and "-" for stdin.
func Open(ctx context.Context, paths []string, stdin io.Reader, opts Options) (*Set, error) {
	sources, notes, err := findSources(ctx, paths, stdin)
	if err != nil {
		return nil, err
	}
	return newSet(sources, notes, opts), nil
}

// An Upload is a file in memory. Its name labels the rows and hints at
// the format; it is never opened.
type Upload struct {
	Name string
	Data []byte
}

// OpenUploads is Open for files in memory.
func OpenUploads(_ context.Context, uploads []Upload, opts Options) (*Set, error) {
	sources := make([]source, len(uploads))
	for i, upload := range uploads {
		sources[i] = source{name: upload.Name, size: int64(len(upload.Data)), copied: bytes.NewReader(upload.Data)}
	}
	return newSet(sources, nil, opts), nil
}

func newSet(sources []source, notes []string, opts Options) *Set {
	s := &Set{Notes: notes, meter: &meter{report: opts.Progress}}
	for i, stem := range fileGroups(sources) {
		src := sources[i]
		s.meter.total += src.size
		s.Files = append(s.Files, &File{source: src, Stem: stem, Limits: opts.Limits.forFile(src.size), opts: &opts, meter: s.meter})
	}
	return s
}

// Size returns the size of all the files.
func (s *Set) Size() int64 { return s.meter.total }

// ResetProgress counts the bytes read from 0 again, for another pass.
func (s *Set) ResetProgress() { s.meter.read = 0 }

// Close removes the temporary copies of large streams. It may be called again.
func (s *Set) Close() error {
	var err error
	for _, f := range s.Files {
		err = errors.Join(err, f.release())
	}
	return err
}
