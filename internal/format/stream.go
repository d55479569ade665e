package format

import (
	"errors"
	"io"

	"github.com/klauspost/compress/zstd"
)

// BlockBytes is how much is read at a time.
const BlockBytes = 64 << 10

// A ReaderFunc is a function that serves as an io.Reader.
type ReaderFunc func([]byte) (int, error)

// Read calls f.
func (f ReaderFunc) Read(p []byte) (int, error) { return f(p) }

// LimitUnpacked reads from a decompressor, taking what it reads off left.
func (l Limits) LimitUnpacked(r io.Reader, left *int64) io.Reader {
	return ReaderFunc(func(p []byte) (int, error) {
		n, err := r.Read(p)
		if *left -= int64(n); *left < 0 || errors.Is(err, zstd.ErrWindowSizeExceeded) {
			return 0, l.UnpackedError()
		}
		if err != nil && !errors.Is(err, io.EOF) {
			err = Damaged(err)
		}
		return n, err
	})
}

// ReadAhead reads r on another core. stop returns once r is no longer in use.
func ReadAhead(r io.Reader) (ahead io.Reader, stop func()) {
	out, in := io.Pipe()
	done := make(chan struct{})
	go func() {
		defer close(done)
		block := make([]byte, BlockBytes)
		for {
			n, err := Fill(r, block)
			if _, closed := in.Write(block[:n]); closed != nil || err != nil {
				in.CloseWithError(err)
				return
			}
		}
	}()
	return out, func() {
		_ = out.Close()
		<-done
	}
}

// Fill is io.ReadFull, but returns r's own error, so that an end is not
// mistaken for a cut.
func Fill(r io.Reader, p []byte) (n int, err error) {
	for n < len(p) && err == nil {
		var read int
		read, err = r.Read(p[n:])
		n += read
	}
	return n, err
}
