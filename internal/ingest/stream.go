package ingest

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"iter"

	"github.com/chorus/chorus"
)

// StreamJSONLines yields the documents in r under columns that are settled
// already, in one pass and with no copy. It serves a worker that sees a part of
// the data: its driver opens the data, or a sample of it, and sends the workers
// its Layout's Columns with the same opts. name is the documents' File.
func StreamJSONLines(ctx context.Context, name string, r io.Reader, columns Columns, opts Options) iter.Seq2[chorus.Document, error] {
	return func(yield func(chorus.Document, error) bool) {
		filter, err := newFilter(opts)
		if err == nil && len(columns.Where) != len(filter.conditions) {
			err = fmt.Errorf("the columns were settled for %d --where filters, not %d", len(columns.Where), len(filter.conditions))
		}
		if err == nil {
			f := &file{name: name, opts: &opts, limits: opts.Limits.forFile(0), shape: &shape{records: columns.Records}}
			f.group, _ = splitName(name)
			w := f.newWindow(bufio.NewReader(cancellable(ctx, r)))
			err = newFlattener(f, newConverter(f, columns, filter).visitor(yield)).read(w, formatJSONL)
		}
		if err != nil && !errors.Is(err, errStop) {
			yield(chorus.Document{}, inFile(name, err))
		}
	}
}
