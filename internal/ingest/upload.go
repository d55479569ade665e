package ingest

import (
	"bytes"
	"context"
)

// An Upload is a file in memory. Its name labels the documents and hints at
// the format; it is never opened.
type Upload struct {
	Name string
	Data []byte
}

// OpenUploads is Open for files in memory. The caller must Close the Input.
func OpenUploads(ctx context.Context, uploads []Upload, opts Options) (*Input, error) {
	if err := opts.Check(); err != nil {
		return nil, err
	}
	sources := make([]source, len(uploads))
	for i, upload := range uploads {
		sources[i] = source{name: upload.Name, size: int64(len(upload.Data)), copied: bytes.NewReader(upload.Data)}
	}
	return open(ctx, sources, nil, opts)
}
