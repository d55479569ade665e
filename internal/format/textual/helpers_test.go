package textual

import (
	"context"
	"io"
	"strings"

	"github.com/chorus/chorus/internal/format"
)

// headerFirst takes the first row for a header that names the reviews.
type headerFirst struct{ format.Judge }

func (headerFirst) FindHeader([]format.Row) (int, bool) { return 0, true }
func (headerFirst) HasValues([]format.Row) bool         { return true }

func readerOf(text string) *Reader {
	return &Reader{
		Table:  &format.Table{Name: "a.csv", Options: &format.Options{Judge: headerFirst{}}, Limits: format.Limits{}.ForFile(0)},
		Stream: func(_ context.Context, use func(io.Reader) error) error { return use(strings.NewReader(text)) },
	}
}
