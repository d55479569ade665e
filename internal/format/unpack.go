package format

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"

	"github.com/chorus/chorus/internal/phrase"
)

// unpack hands use the file's bytes, decompressed if they are gzip or zstd.
func (f *File) unpack(data *io.SectionReader, use func(r *bufio.Reader, packed bool) error) error {
	raw := bufio.NewReader(io.NewSectionReader(data, 0, data.Size()))
	magic, _ := raw.Peek(4) // A failure shows again at the first read.
	var unpacked io.Reader
	switch {
	case bytes.HasPrefix(magic, []byte("\x1f\x8b")):
		r, err := gzip.NewReader(bufio.NewReaderSize(raw, blockBytes))
		if err != nil {
			return damaged(err)
		}
		unpacked = r
	case bytes.HasPrefix(magic, []byte("\x28\xb5\x2f\xfd")), bytes.HasSuffix(magic, []byte("\x2a\x4d\x18")):
		r, err := zstd.NewReader(raw, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(128<<20))
		if err != nil {
			return damaged(err)
		}
		defer r.Close()
		unpacked = r
	default:
		return use(raw, false)
	}
	left := f.Limits.UnpackedBytes
	ahead, stop := readAhead(f.limitUnpacked(unpacked, &left))
	defer stop()
	return use(bufio.NewReader(ahead), true)
}

// limitUnpacked reads from a decompressor, taking what it reads off left.
func (f *File) limitUnpacked(r io.Reader, left *int64) io.Reader {
	return readerFunc(func(p []byte) (int, error) {
		n, err := r.Read(p)
		if *left -= int64(n); *left < 0 {
			return 0, f.Limits.unpackedError()
		}
		if err != nil && !errors.Is(err, io.EOF) {
			err = damaged(err)
		}
		return n, err
	})
}

func damaged(err error) error {
	if errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	return fmt.Errorf("the file is cut short or damaged (%s); copy or export it again", phrase.Printable(err.Error()))
}

// readAhead reads r on another core. stop returns once r is no longer in use.
func readAhead(r io.Reader) (ahead io.Reader, stop func()) {
	out, in := io.Pipe()
	done := make(chan struct{})
	go func() {
		defer close(done)
		block := make([]byte, blockBytes)
		for {
			n, err := fill(r, block)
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

// fill is io.ReadFull, but returns r's own error, so that an end is not
// mistaken for a cut.
func fill(r io.Reader, p []byte) (n int, err error) {
	for n < len(p) && err == nil {
		var read int
		read, err = r.Read(p[n:])
		n += read
	}
	return n, err
}
