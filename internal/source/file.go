// Package source finds the files of an input, in folders, archives and
// streams. It unpacks each, tells what it is, and hands it to its format's reader.
//
// Decompression and archives are mholt/archives's, but mimetype tells which it
// is: archives.Identify takes text that starts with "HK" for zlib, and fails.
package source

import (
	"context"
	"errors"
	"io"
	"os"

	"github.com/zeebo/xxh3"

	"github.com/chorus/chorus/internal/format"
	"github.com/chorus/chorus/internal/format/parquet"
	"github.com/chorus/chorus/internal/format/textual"
	"github.com/chorus/chorus/internal/format/xlsx"
)

// A File is bytes that can be scanned for rows any number of times, by one
// goroutine at a time.
type File struct {
	format.Table
	// Stem is the file's bare name, or its path where another file shares that.
	Stem string
	Size int64
	// Listed is true if it was found in a folder or an archive, and not named.
	Listed bool

	// data is nil for a file that is opened by name for each pass.
	data io.ReaderAt
	// onDisk is true if the name is a path, or one inside an archive on disk; depth counts those archives.
	onDisk bool
	depth  int
	meter  *meter

	// Found when the file is added to its Set. Text has no binary format.
	decompress decompressor
	binary     format.Kind

	text     textual.Reader
	workbook xlsx.Reader
}

// Scan visits the file's rows from its start.
func (f *File) Scan(ctx context.Context, visit format.Visitor) error {
	f.Notes = nil
	switch f.binary {
	case format.XLSX:
		return f.read(ctx, func(data *io.SectionReader) error { return f.workbook.Scan(data, visit) })
	case format.Parquet:
		return f.read(ctx, func(data *io.SectionReader) error { return parquet.Scan(&f.Table, data, visit) })
	}
	return f.text.Scan(ctx, visit)
}

// read hands the file's bytes to use.
func (f *File) read(ctx context.Context, use func(*io.SectionReader) error) error {
	data := f.data
	if data == nil {
		opened, err := os.Open(f.Name)
		if err != nil {
			return errors.Unwrap(err)
		}
		defer opened.Close()
		data = opened
	}
	return use(io.NewSectionReader(meteredReader{ctx, data, f.meter}, 0, f.Size))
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
