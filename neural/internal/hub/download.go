package hub

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
)

// filePermissions is narrowed by the umask.
const filePermissions = 0o666

// download fills a partial file, which outlives a failure so that the next run
// resumes it, and gives it its real name only when it is whole.
func (s *Source) download(ctx context.Context, file string, remote remoteFile) error {
	path := s.snapshotPath(file)
	partial := filepath.Join(s.cache, "blobs", s.commit+"-"+filepath.Base(filepath.Dir(file))+"-"+filepath.Base(file)+".incomplete")
	if err := errors.Join(makeFolderOf(path), makeFolderOf(partial)); err != nil {
		return err
	}
	lock := flock.New(filepath.Join(s.cache, "blobs", "chorus.lock"), flock.SetPermissions(filePermissions))
	if _, err := lock.TryLockContext(ctx, 100*time.Millisecond); err != nil {
		return err
	}
	defer lock.Close()
	if exists(path) {
		return nil // another process fetched it meanwhile
	}
	out, err := os.OpenFile(partial, os.O_CREATE|os.O_RDWR, filePermissions)
	if err != nil {
		return err
	}
	if err := errors.Join(s.fill(ctx, out, file, remote), out.Sync(), out.Close()); err != nil {
		return err
	}
	return os.Rename(partial, path)
}

// fill completes out, reconnecting for as long as each connection brings something.
func (s *Source) fill(ctx context.Context, out *os.File, file string, remote remoteFile) error {
	have, err := out.Seek(0, io.SeekEnd)
	if err != nil {
		return err
	}
	for have < remote.size {
		reached, err := s.fetch(ctx, out, file, have, remote.size)
		if reached <= have || ctx.Err() != nil {
			return fmt.Errorf("stopped at %d of %d bytes; run again to resume: %w", max(have, reached), remote.size, cmp.Or(err, io.ErrUnexpectedEOF))
		}
		have = reached
	}
	digest := sha256.New()
	if _, err := io.Copy(digest, io.NewSectionReader(out, 0, have)); err != nil {
		return err
	}
	if have != remote.size || isHex(remote.etag, sha256Digits) && hex.EncodeToString(digest.Sum(nil)) != remote.etag {
		return errors.Join(errors.New("it arrived damaged and was discarded; run again"), out.Truncate(0))
	}
	return nil
}

// fetch writes a file's bytes from an offset on, and returns how far it got.
func (s *Source) fetch(ctx context.Context, out io.WriterAt, file string, offset, size int64) (int64, error) {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	patience := timeout("HF_HUB_DOWNLOAD_TIMEOUT")
	response, err := s.ask(ctx, http.MethodGet, file, offset, patience)
	if err != nil {
		return offset, err
	}
	defer response.Body.Close()
	stall := time.AfterFunc(patience, func() { cancel(fmt.Errorf("nothing arrived for %s (HF_HUB_DOWNLOAD_TIMEOUT)", patience)) })
	defer stall.Stop()
	if response.StatusCode == http.StatusOK {
		offset = 0 // the server sends the whole file
	} else if response.StatusCode != http.StatusPartialContent {
		return offset, fmt.Errorf("the hub answered %s", response.Status)
	}
	for offset < size && err == nil {
		var n int64
		n, err = io.CopyN(io.NewOffsetWriter(out, offset), response.Body, min(size-offset, 64<<10))
		offset += n
		stall.Reset(patience)
		if s.progress != nil {
			s.progress(file, offset, size)
		}
	}
	return offset, err
}
