package source

import (
	"context"
	"io"
	"sync"
)

// A meter adds up the bytes read from all files in one pass.
type meter struct {
	lock        sync.Mutex
	read, total int64
	report      func(read, total int64)
}

func (m *meter) add(bytes int) {
	if m.report == nil {
		return
	}
	m.lock.Lock()
	defer m.lock.Unlock()
	m.read = min(m.read+int64(bytes), m.total)
	m.report(m.read, m.total)
}

// A meteredReader reports progress, and stops when its context ends.
type meteredReader struct {
	ctx   context.Context
	data  io.ReaderAt
	meter *meter
}

func (r meteredReader) ReadAt(p []byte, offset int64) (int, error) {
	if err := r.ctx.Err(); err != nil {
		return 0, err
	}
	n, err := r.data.ReadAt(p, offset)
	r.meter.add(n)
	return n, err
}
