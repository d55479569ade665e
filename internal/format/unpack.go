package format

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"io"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"
	"github.com/mholt/archives"
)

// A decompressor may keep up to window bytes of what it has unpacked.
type decompressor func(r io.Reader, window int64) (io.ReadCloser, error)

// decompressors goes by the ending of the media type that the content has.
var decompressors = map[string]decompressor{
	".gz":  func(r io.Reader, _ int64) (io.ReadCloser, error) { return openGzip(r) },
	".bz2": func(r io.Reader, _ int64) (io.ReadCloser, error) { return archives.Bz2{}.OpenReader(r) },
	".xz":  func(r io.Reader, _ int64) (io.ReadCloser, error) { return archives.Xz{}.OpenReader(r) },
	".zst": func(r io.Reader, window int64) (io.ReadCloser, error) {
		return archives.Zstd{DecoderOptions: []zstd.DOption{zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(uint64(window))}}.OpenReader(r)
	},
}

// openGzip passes over the zeros that pad a file to a whole block, as gzip does.
func openGzip(r io.Reader) (io.ReadCloser, error) {
	packed := bufio.NewReaderSize(r, blockBytes)
	member, err := gzip.NewReader(packed)
	return io.NopCloser(readerFunc(func(p []byte) (int, error) {
		member.Multistream(false)
		n, err := member.Read(p)
		if !errors.Is(err, io.EOF) {
			return n, err
		}
		for next := byte(0); next == 0; {
			if next, err = packed.ReadByte(); err != nil {
				return n, err
			}
		}
		return n, cmp.Or(packed.UnreadByte(), member.Reset(packed))
	})), err
}

// unpack hands use the file's bytes, decompressed if need be.
func (f *File) unpack(data *io.SectionReader, use func(io.Reader) error) error {
	const usualWindow, longestWindow = 128 << 20, 2 << 30 // of zstd --long and --long=31
	if f.decompress == nil {
		return use(data)
	}
	r, err := f.decompress(bufio.NewReader(data), max(usualWindow, cmp.Or(f.opts.Limits.UnpackedBytes, longestWindow)))
	if err != nil {
		return damaged(err)
	}
	defer r.Close()
	left := f.Limits.UnpackedBytes
	return use(f.limitUnpacked(r, &left))
}

// stream hands use the whole of the unpacked bytes, which can seek if they were not compressed.
func (f *File) stream(ctx context.Context, use func(io.Reader) error) error {
	return f.read(ctx, func(data *io.SectionReader) error {
		return f.unpack(data, func(r io.Reader) error {
			if f.decompress != nil {
				ahead, stop := readAhead(r)
				defer stop()
				r = ahead
			}
			return use(r)
		})
	})
}

// limitUnpacked reads from a decompressor, taking what it reads off left.
func (f *File) limitUnpacked(r io.Reader, left *int64) io.Reader {
	return readerFunc(func(p []byte) (int, error) {
		n, err := r.Read(p)
		if *left -= int64(n); *left < 0 || errors.Is(err, zstd.ErrWindowSizeExceeded) {
			return 0, f.Limits.unpackedError()
		}
		if err != nil && !errors.Is(err, io.EOF) {
			err = damaged(err)
		}
		return n, err
	})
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
