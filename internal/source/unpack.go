package source

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"io"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"
	"github.com/mholt/archives"

	"github.com/chorus/chorus/internal/format"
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
	packed := bufio.NewReaderSize(r, format.BlockBytes)
	member, err := gzip.NewReader(packed)
	return io.NopCloser(format.ReaderFunc(func(p []byte) (int, error) {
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
	r, err := f.decompress(bufio.NewReader(data), max(usualWindow, cmp.Or(f.Options.Limits.UnpackedBytes, longestWindow)))
	if err != nil {
		return format.Damaged(err)
	}
	defer r.Close()
	left := f.Limits.UnpackedBytes
	return use(f.Limits.LimitUnpacked(r, &left))
}

// stream hands use the whole of the unpacked bytes, which can seek if they were not compressed.
func (f *File) stream(ctx context.Context, use func(io.Reader) error) error {
	return f.read(ctx, func(data *io.SectionReader) error {
		return f.unpack(data, func(r io.Reader) error {
			if f.decompress != nil {
				ahead, stop := format.ReadAhead(r)
				defer stop()
				r = ahead
			}
			return use(r)
		})
	})
}
