package source

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/chorus/chorus/internal/format"
	"github.com/chorus/chorus/internal/format/textual"
	"github.com/chorus/chorus/internal/format/xlsx"
	"github.com/chorus/chorus/internal/phrase"
)

// A Set is the files of one input. The caller must Close it.
type Set struct {
	Files []*File
	// Notes tell of the files passed over, a line each.
	Notes []string

	opts  format.Options
	meter meter
	store store
	// own holds the faults of the files passed over as chorus's own.
	own []error
}

// Open finds the files at some paths: files, folders, archives, and "-" for stdin.
func Open(ctx context.Context, paths []string, stdin io.Reader, opts format.Options) (*Set, error) {
	return newSet(ctx, opts, len(paths), func(s *Set, i int) error { return s.addPath(ctx, paths[i], stdin) })
}

// An Upload is a file in memory. Its name labels the rows and hints at
// the format; it is never opened.
type Upload struct {
	Name string
	Data []byte
}

// OpenUploads is Open for files in memory.
func OpenUploads(ctx context.Context, uploads []Upload, opts format.Options) (*Set, error) {
	return newSet(ctx, opts, len(uploads), func(s *Set, i int) error {
		data := bytes.NewReader(uploads[i].Data)
		return s.add(ctx, s.newFile(uploads[i].Name, data.Size(), data))
	})
}

func newSet(ctx context.Context, opts format.Options, inputs int, add func(s *Set, input int) error) (*Set, error) {
	if inputs == 0 {
		return nil, errors.New("no input: name a file, a folder, or - for standard input")
	}
	s := &Set{opts: opts}
	for i := range inputs {
		if err := add(s, i); err != nil {
			return nil, errors.Join(err, s.Close())
		}
	}
	if len(s.Files) == 0 {
		return nil, errors.Join(s.own[0], s.Close())
	}
	s.dropRepeats(ctx)
	stems := map[string]int{}
	for _, f := range s.Files {
		f.Stem, _ = format.SplitName(f.Name)
		stems[f.Stem]++
		s.meter.total += f.Size
	}
	for _, f := range s.Files {
		if stems[f.Stem] > 1 {
			f.Stem = f.Name
		}
	}
	s.meter.report = opts.Progress
	return s, nil
}

// newFile takes nil data for a file on disk.
func (s *Set) newFile(name string, size int64, data io.ReaderAt) *File {
	f := &File{Name: name, Options: &s.opts, Limits: s.opts.Limits.ForFile(size), Size: size, data: data, onDisk: data == nil, meter: &s.meter}
	f.text, f.workbook = textual.Reader{Table: &f.Table, Stream: f.stream}, xlsx.Reader{Table: &f.Table}
	return f
}

func (s *Set) addPath(ctx context.Context, path string, stdin io.Reader) error {
	name, stream := "stdin", stdin
	if path != "-" {
		info, err := os.Stat(path)
		switch {
		case err != nil:
			return atPath(path, err)
		case info.IsDir():
			return s.addFolder(ctx, path)
		case info.Mode().IsRegular():
			return s.add(ctx, s.newFile(path, info.Size(), nil))
		}
		pipe, err := os.Open(path)
		if err != nil {
			return atPath(path, err)
		}
		defer pipe.Close()
		name, stream = path, pipe
	}
	data, err := s.store.addStream(ctx, stream)
	if err != nil {
		return atPath(name, err)
	}
	return s.add(ctx, s.newFile(name, data.Size(), data))
}

// add takes in a file, or the files in it if it is an archive.
func (s *Set) add(ctx context.Context, f *File) error {
	archive, err := f.identify(ctx, &s.store)
	switch {
	case errors.Is(err, errOwnOutput):
		s.own = append(s.own, format.InFile(f.Name, err))
		s.Notes = append(s.Notes, phrase.Printable(f.Name)+": skipped, since chorus wrote it")
		return nil
	case err != nil:
		return format.InFile(f.Name, err)
	case archive != nil:
		return format.InFile(f.Name, s.addArchive(ctx, f, archive))
	}
	s.Files = append(s.Files, f)
	return nil
}

// dropRepeats keeps every review from counting twice when a file is named twice
// or with its folder, or an archive lies beside what was unpacked from it.
func (s *Set) dropRepeats(ctx context.Context) {
	type likeness struct {
		name string
		size int64
	}
	seen, unpacked := map[string]bool{}, map[likeness][]*File{}
	s.Files = slices.DeleteFunc(s.Files, func(f *File) bool {
		path, err := filepath.Abs(f.Name)
		if err != nil || !f.onDisk {
			return false
		} else if seen[path] {
			return true
		}
		if seen[path] = true; f.depth == 0 {
			like := likeness{filepath.Base(f.Name), f.Size}
			unpacked[like] = append(unpacked[like], f)
		}
		return false
	})
	s.Files = slices.DeleteFunc(s.Files, func(f *File) bool {
		if f.depth == 0 {
			return false
		}
		for _, other := range unpacked[likeness{filepath.Base(f.Name), f.Size}] {
			if f.checksum(ctx) == other.checksum(ctx) {
				s.Notes = append(s.Notes, fmt.Sprintf("%s: skipped as a copy of %q", phrase.Printable(f.Name), other.Name))
				return true
			}
		}
		return false
	})
}

// Size returns the size of all the files.
func (s *Set) Size() int64 { return s.meter.total }

// ResetProgress counts the bytes read from 0 again, for another pass.
func (s *Set) ResetProgress() { s.meter.read = 0 }

// Close removes the temporary copies. It may be called again.
func (s *Set) Close() error { return s.store.close() }
