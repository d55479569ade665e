package format

import (
	"bufio"
	"cmp"
	"context"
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
	formatArchive    format = "archive"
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
		case ".gz", ".zst", ".zstd", ".bz2", ".xz", ".snappy", ".data":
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
		case ".zip", ".tar", ".tgz":
			kind = cmp.Or(kind, formatArchive)
		default:
			return stem, kind
		}
		stem = strings.TrimSuffix(stem, ending)
	}
}

// scan reads the file from its start.
func (f *File) scan(ctx context.Context, visit Visitor) error {
	f.Notes = nil
	switch f.binary {
	case formatXLSX:
		return f.read(ctx, func(data *io.SectionReader) error { return f.scanWorkbook(data, visit) })
	case formatParquet:
		return f.read(ctx, func(data *io.SectionReader) error { return f.scanParquet(data, visit) })
	}
	return f.readText(ctx, func(w *window, kind format) error {
		switch kind {
		case formatCSV, formatTSV:
			return f.scanDelimited(w, visit)
		case formatJSON, formatJSONL:
			return f.scanJSON(w, kind, visit)
		}
		return f.scanPlain(ctx, w, kind, visit)
	})
}

// readText hands use a window at the start of a file that is text.
func (f *File) readText(ctx context.Context, use func(*window, format) error) error {
	return f.stream(ctx, func(r io.Reader) error {
		w := f.newWindow(bufio.NewReader(r))
		head, err := w.head()
		if err != nil {
			return err
		} else if f.opts.Format != "" {
			return use(w, format(f.opts.Format))
		}
		return use(w, f.textFormat(head, w.ended))
	})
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
