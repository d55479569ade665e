// Package textual reads the formats that are text: CSV and its like, JSON, and plain text.
//
// Encodings are gogs/chardet's, which takes Mac Roman for Windows-1252.
// wlynxg/chardet 1.0.5 told those two apart in 119 of 120 samples, but misread
// all 16 of Polish and Turkish, which gogs/chardet reads.
package textual

import (
	"bufio"
	"context"
	"errors"
	"io"

	"github.com/chorus/chorus/internal/format"
)

// A Reader reads one file of text, and remembers between scans what it has found out.
type Reader struct {
	*format.Table
	// Stream hands use the file's bytes from their start.
	Stream func(ctx context.Context, use func(io.Reader) error) error

	encoding, encodingNote string
	plainFormat            format.Kind
	shape                  *shape
}

// Scan visits the file's rows from its start.
func (f *Reader) Scan(ctx context.Context, visit format.Visitor) error {
	err := f.scan(ctx, visit)
	if errors.Is(err, errNested) {
		if f.shape, err = f.findShape(ctx); err == nil {
			f.RecordsPath = f.shape.records
			return format.ErrRestart
		}
	}
	if errors.Is(err, errNotUTF8) && f.encoding == "" {
		if f.encoding, f.encodingNote, err = f.findEncoding(ctx); err == nil {
			return format.ErrRestart
		}
	}
	if f.encodingNote != "" {
		f.Note("%s", f.encodingNote)
	}
	return err
}

func (f *Reader) scan(ctx context.Context, visit format.Visitor) error {
	return f.readText(ctx, func(w *window, kind format.Kind) error {
		switch kind {
		case format.CSV, format.TSV:
			return f.scanDelimited(w, visit)
		case format.JSON, format.JSONL:
			return f.scanJSON(w, kind, visit)
		}
		return f.scanPlain(ctx, w, kind, visit)
	})
}

// readText hands use a window at the start of a file that is text.
func (f *Reader) readText(ctx context.Context, use func(*window, format.Kind) error) error {
	return f.Stream(ctx, func(r io.Reader) error {
		w := f.newWindow(bufio.NewReader(r))
		head, err := w.head()
		if err != nil {
			return err
		} else if f.Options.Format != "" {
			return use(w, format.Kind(f.Options.Format))
		}
		return use(w, f.textFormat(head, w.ended))
	})
}

// textFormat trusts the content over the name, since exports are often misnamed.
func (f *Reader) textFormat(head string, whole bool) format.Kind {
	switch _, named := format.SplitName(f.Name); {
	case named == format.JSON || named == format.JSONL || startsAsJSON(head):
		if isJSONLines(head, named) {
			return format.JSONL
		}
		return format.JSON
	case named == format.CSV || named == format.TSV:
		return named
	case f.isDelimited(head, whole):
		return format.CSV
	}
	return format.Text
}
