package server

import (
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"

	"github.com/chorus/chorus/internal/format"
)

var errNoRoom = errors.New("too many bodies are held")

// receive reads a whole body, so that a client who stalls holds no turn but only the bytes that it
// has sent. Those come out of the lane's room, to which the caller must add held, even after an error.
func (l *lane) receive(body io.Reader, length int64) (received io.Reader, held int64, err error) {
	var blocks net.Buffers
	for size := int64(format.BlockBytes); err == nil; {
		if length >= held {
			size = min(size, length-held+1) // One more meets the end.
		}
		block := make([]byte, size)
		var n int
		n, err = format.Fill(body, block)
		if blocks, held = append(blocks, block[:n]), held+int64(n); l.room.Add(-int64(n)) < 0 {
			return nil, held, errNoRoom
		}
	}
	if !errors.Is(err, io.EOF) {
		return nil, held, fmt.Errorf("the request did not arrive whole: %w", err)
	}
	return &blocks, held, nil
}

// isGzipped reports whether a body is compressed, and refuses any other way to do that.
func isGzipped(x *exchange) (bool, error) {
	switch strings.ToLower(strings.Join(x.request.Header.Values("Content-Encoding"), ",")) {
	case "", "identity":
		return false, nil
	case "gzip", "x-gzip":
		return true, nil
	}
	x.Header().Set("Accept-Encoding", "gzip")
	return false, refuse(http.StatusUnsupportedMediaType, "Send the body as it is, or with Content-Encoding: gzip.")
}

func (s *Server) unpack(body io.Reader) (io.Reader, error) {
	unpacked, err := gzip.NewReader(body)
	if err != nil {
		return nil, fmt.Errorf("the body is not gzip, as Content-Encoding says: %w", err)
	}
	left := s.config.UnpackedBytes
	return format.ReaderFunc(func(p []byte) (int, error) {
		n, err := unpacked.Read(p)
		if left -= int64(n); left < 0 {
			return 0, refuse(http.StatusRequestEntityTooLarge,
				"The request unpacks to over the limit of %d bytes. Split it, or start the server with a larger --max-unpacked.", s.config.UnpackedBytes)
		}
		return n, err
	}), nil
}
