package format

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"path/filepath"
	"strings"
)

type format string

const (
	formatCSV        format = "csv"
	formatTSV        format = "tsv"
	formatXLSX       format = "xlsx"
	formatJSON       format = "json"
	formatJSONL      format = "jsonl"
	formatParquet    format = "parquet"
	formatText       format = "text"
	formatLines      format = "lines"
	formatParagraphs format = "paragraphs"
	formatDocument   format = "document"
)

// Formats returns the names that Options.Format takes.
func Formats() (names []string) {
	for _, f := range []format{formatCSV, formatTSV, formatXLSX, formatJSON, formatJSONL, formatParquet, formatText, formatLines, formatParagraphs, formatDocument} {
		names = append(names, string(f))
	}
	return names
}

// splitName returns a file's bare name, and the format that its ending suggests.
func splitName(path string) (stem string, kind format) {
	stem = filepath.Base(path)
	for {
		ending := filepath.Ext(stem)
		switch strings.ToLower(ending) {
		case ".gz", ".zst", ".zstd", ".snappy", ".data":
		case ".csv", ".psv":
			kind = cmp.Or(kind, formatCSV)
		case ".tsv", ".tab":
			kind = cmp.Or(kind, formatTSV)
		case ".xlsx", ".xlsm":
			kind = cmp.Or(kind, formatXLSX)
		case ".json":
			kind = cmp.Or(kind, formatJSON)
		case ".jsonl", ".ndjson":
			kind = cmp.Or(kind, formatJSONL)
		case ".parquet":
			kind = cmp.Or(kind, formatParquet)
		case ".txt", ".text":
			kind = cmp.Or(kind, formatText)
		default:
			return stem, kind
		}
		stem = strings.TrimSuffix(stem, ending)
	}
}

// scan reads the file from its start.
func (f *File) scan(ctx context.Context, visit Visitor) error {
	f.Notes = nil
	return f.read(ctx, func(data *io.SectionReader) error {
		return f.unpack(data, func(r *bufio.Reader, packed bool) error {
			kind, err := f.binaryFormat(r)
			if err != nil {
				return err
			}
			if kind == "" {
				return f.scanText(ctx, r, visit)
			}
			if packed {
				// Both binary formats keep their index at the end.
				src, err := copyStream(f.name, r)
				if err != nil {
					return err
				}
				defer func() { _ = src.release() }()
				data = io.NewSectionReader(meteredReader{ctx, src.copied, &meter{}}, 0, src.size)
			}
			if kind == formatXLSX {
				return f.scanWorkbook(data, visit)
			}
			return f.scanParquet(data, visit)
		})
	})
}

// binaryFormat knows a workbook and Parquet by their first bytes, and refuses
// what is often mistaken for an export. It returns "" for text.
func (f *File) binaryFormat(r *bufio.Reader) (format, error) {
	magic, err := r.Peek(8)
	if err != nil && !errors.Is(err, io.EOF) {
		return "", err
	}
	switch asked := format(f.opts.Format); {
	case bytes.HasPrefix(magic, []byte("PK\x03\x04")), asked == formatXLSX:
		return formatXLSX, nil
	case bytes.HasPrefix(magic, []byte("PAR1\x15")), asked == formatParquet:
		return formatParquet, nil
	case bytes.HasPrefix(magic, []byte("\xd0\xcf\x11\xe0")):
		return "", errors.New("this is an old or password-protected Office file; save it as .xlsx or CSV, with no password")
	case bytes.HasPrefix(magic, []byte("%PDF-")):
		return "", errors.New("this is a PDF; export the reviews as CSV, xlsx, JSON or plain text")
	}
	if _, named := splitName(f.name); named == formatParquet && f.opts.Format == "" && len(magic) > 0 {
		return formatParquet, nil
	}
	return "", nil
}

// scanText reads any of the formats that are text.
func (f *File) scanText(ctx context.Context, r *bufio.Reader, visit Visitor) error {
	w, kind, err := f.startText(r)
	switch {
	case err != nil:
		return err
	case kind == formatCSV, kind == formatTSV:
		return f.scanDelimited(w, visit)
	case kind == formatJSON, kind == formatJSONL:
		return f.scanJSON(w, kind, visit)
	}
	return f.scanPlain(ctx, w, kind, visit)
}

// readText hands use a window at the start of a file that is known to be text.
func (f *File) readText(ctx context.Context, use func(*window, format) error) error {
	return f.read(ctx, func(data *io.SectionReader) error {
		return f.unpack(data, func(r *bufio.Reader, _ bool) error {
			w, kind, err := f.startText(r)
			if err != nil {
				return err
			}
			return use(w, kind)
		})
	})
}

func (f *File) startText(r *bufio.Reader) (*window, format, error) {
	w := f.newWindow(r)
	head, err := w.head()
	switch {
	case err != nil:
		return nil, "", err
	case strings.Count(head, "\x00") > len(head)/20:
		return nil, "", errors.New("this is not text; if it is UTF-16, say --encoding utf-16le or utf-16be")
	case f.opts.Format != "":
		return w, format(f.opts.Format), nil
	}
	return w, f.textFormat(head, w.ended), nil
}

// textFormat trusts the content over the name, since exports are often misnamed.
func (f *File) textFormat(head string, whole bool) format {
	switch _, named := splitName(f.name); {
	case named == formatJSON || named == formatJSONL || startsAsJSON(head):
		if isJSONLines(head, named) {
			return formatJSONL
		}
		return formatJSON
	case named == formatCSV || named == formatTSV:
		return named
	case f.isDelimited(head, whole):
		return formatCSV
	}
	return formatText
}
