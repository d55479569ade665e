package source

import (
	"bytes"
	"context"
	"errors"
	"io"
	"os"

	"github.com/chorus/chorus/internal/format"
	"github.com/chorus/chorus/internal/spill"
)

// storeMemory is how much of a store is held in memory before the rest goes to disk.
const storeMemory = 16 << 20

// A store keeps copies of what can be read only once or in order, such as a
// pipe or an archive's files, because settling the columns takes a pass of its own.
type store struct {
	inMemory, onDisk int64
	temp             *os.File
}

func (s *store) add(r io.Reader) (*io.SectionReader, error) {
	room := storeMemory - s.inMemory
	head, err := io.ReadAll(io.LimitReader(r, room))
	if size := int64(len(head)); err != nil || size < room {
		s.inMemory += size
		return io.NewSectionReader(bytes.NewReader(head), 0, size), err
	}
	if s.temp == nil {
		if s.temp, err = spill.TempFile(); err != nil {
			return nil, err
		}
	}
	size, err := io.Copy(s.temp, io.MultiReader(bytes.NewReader(head), r))
	s.onDisk += size
	return io.NewSectionReader(s.temp, s.onDisk-size, size), spill.Explain(err)
}

// addStream is add for a terminal or a pipe, whose reads cannot be interrupted, only abandoned.
func (s *store) addStream(ctx context.Context, r io.Reader) (*io.SectionReader, error) {
	out, in := io.Pipe()
	defer out.Close()
	defer context.AfterFunc(ctx, func() { in.CloseWithError(ctx.Err()) })()
	go func() {
		_, err := io.CopyBuffer(in, format.ReaderFunc(r.Read), make([]byte, format.BlockBytes))
		in.CloseWithError(err)
	}()
	return s.add(out)
}

func (s *store) close() error {
	if s.temp == nil {
		return nil
	}
	if err := s.temp.Close(); !errors.Is(err, os.ErrClosed) {
		return err
	}
	return nil
}
