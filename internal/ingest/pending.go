package ingest

import (
	"context"
	"errors"
	"io"
)

func startsAsJSON(string) bool        { return false }
func isJSONLines(string, format) bool { return false }

func (f *file) scanJSON(context.Context, *window, format, visitor) error {
	return errors.ErrUnsupported
}
func (f *file) scanWorkbook(*io.SectionReader, visitor) error { return errors.ErrUnsupported }
func (f *file) scanParquet(context.Context, *io.SectionReader, visitor) error {
	return errors.ErrUnsupported
}

func (f *file) scanPlain(_ context.Context, w *window, _ format, visit visitor) error {
	f.names, f.headerless = []string{"text"}, true
	return w.lines(func(number int, line string) error {
		if cells := []string{line}; !blank(cells) {
			return visit(number, cells)
		}
		return nil
	})
}
