// Package format turns bytes into rows. It finds the files at some paths, and
// reads each one whatever its compression, encoding and format. What the
// columns mean is left to the caller.
//
// Workbooks are read here because excelize 2.11 cannot serve. Its streaming
// rows drop an escaped emoji and do not say which numbers are dates, and its
// list of merged cells loads the whole sheet: 2.0 s and 186 MB for 90,000
// reviews, which are read here in 0.8 s. It also adds 1.3 ms to every start.
//
// Decompression and archives are mholt/archives's, but mimetype tells which it
// is: archives.Identify takes text that starts with "HK" for zlib, and fails.
//
// Encodings are gogs/chardet's, which takes Mac Roman for Windows-1252.
// wlynxg/chardet 1.0.5 told those two apart in 119 of 120 samples, but misread
// all 16 of Polish and Turkish, which gogs/chardet reads.
package format

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/zeebo/xxh3"

	"github.com/chorus/chorus/internal/phrase"
)

// A File is bytes that can be scanned for rows any number of times, by one
// goroutine at a time.
type File struct {
	// Stem is the file's bare name, or its path where another file shares that.
	Stem string
	// Limits has the defaults filled in.
	Limits Limits

	// Scan sets these before it visits a row.

	Layout Layout
	// Names are the columns, unless the Layout is a grid. They grow as a scan of JSON meets new fields.
	Names []string
	// Notes are for the user, a line each.
	Notes []string

	name string
	size int64
	// data is nil for a file that is opened by name for each pass.
	data io.ReaderAt
	// onDisk is true if the name is a path, or one inside an archive on disk; depth counts those archives.
	onDisk bool
	depth  int
	opts   *Options
	meter  *meter

	// Found when the file is added to its Set. Text has no binary format.
	decompress decompressor
	binary     format

	// Found by a scan, and used by the later ones.
	encoding, encodingNote string
	plainFormat            format
	shape                  *shape
	merges                 map[place]int
}

// A Layout is how a file's rows relate to its columns.
type Layout int

// Delimited and Sheet are grids: any title and header are among their rows, as are blank ones.
const (
	// Records have named fields, as in JSON and Parquet.
	Records Layout = iota
	// Plain text has one column, whose name is ours.
	Plain
	// Delimited is CSV and its like, where a row of the wrong width is a broken one.
	Delimited
	// Sheet is a workbook's.
	Sheet
)

// IsGrid reports whether the caller must find the header among the rows.
func (l Layout) IsGrid() bool { return l == Delimited || l == Sheet }

// Name returns the path that labels the file's rows and errors.
func (f *File) Name() string { return f.name }

// Size returns the file's size in bytes, before it is unpacked.
func (f *File) Size() int64 { return f.size }

// RecordsPath returns the dotted path of the array that holds the reviews, in nested data.
func (f *File) RecordsPath() string {
	if f.shape == nil {
		return ""
	}
	return f.shape.records
}

// ErrRestart ends a scan that began on a wrong assumption, such as that the
// text is UTF-8. The caller forgets its rows and scans again. No scan returns it
// after one has finished.
var ErrRestart = errors.New("the file must be scanned again")

// Scan visits the file's rows from its start.
func (f *File) Scan(ctx context.Context, visit Visitor) error {
	err := f.scan(ctx, visit)
	if errors.Is(err, errNested) {
		if f.shape, err = f.findShape(ctx); err == nil {
			return ErrRestart
		}
	}
	if errors.Is(err, errNotUTF8) && f.encoding == "" {
		if f.encoding, f.encodingNote, err = f.findEncoding(ctx); err == nil {
			return ErrRestart
		}
	}
	if errors.Is(err, errMerged) {
		return ErrRestart
	}
	if f.encodingNote != "" {
		f.remark("%s", f.encodingNote)
	}
	return err
}

// remark adds a note on the file.
func (f *File) remark(format string, args ...any) {
	f.Notes = append(f.Notes, phrase.Printable(f.name)+": "+fmt.Sprintf(format, args...))
}

// read hands the file's bytes to use.
func (f *File) read(ctx context.Context, use func(*io.SectionReader) error) error {
	data := f.data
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

// checksum hashes the file's bytes, or as many as can be read.
func (f *File) checksum(ctx context.Context) xxh3.Uint128 {
	hash := xxh3.New()
	_ = f.read(ctx, func(data *io.SectionReader) error {
		_, err := io.Copy(hash, data)
		return err
	})
	return hash.Sum128()
}
