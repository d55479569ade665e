package hub

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/gofrs/flock"
)

const (
	commitDigits = 40
	sha256Digits = 64
	maxRedirects = 10
)

// A remoteFile is what the hub says of a file. The etag of a large one is its SHA-256.
type remoteFile struct {
	commit, etag string
	size         int64
}

func isHex(s string, digits int) bool {
	return len(s) == digits && strings.Trim(s, "0123456789abcdef") == ""
}

func (s *Source) request(ctx context.Context, method, file string) (*http.Request, error) {
	endpoint := strings.TrimRight(cmp.Or(os.Getenv("HF_ENDPOINT"), "https://huggingface.co"), "/")
	url := fmt.Sprintf("%s/%s/resolve/%s/%s", endpoint, s.name, cmp.Or(s.commit, "main"), file)
	request, err := http.NewRequestWithContext(ctx, method, url, nil)
	if err != nil {
		return nil, err
	}
	request.Header.Set("Accept-Encoding", "identity") // sizes and ranges count the file's own bytes
	if token := token(); token != "" {
		request.Header.Set("Authorization", "Bearer "+token)
	}
	return request, nil
}

func (s *Source) describe(ctx context.Context, file string) (remoteFile, error) {
	request, err := s.request(ctx, http.MethodHead, file)
	if err != nil {
		return remoteFile{}, err
	}
	// The hub describes a large file in its redirect to another host's store.
	client := http.Client{Timeout: timeout("HF_HUB_ETAG_TIMEOUT"), CheckRedirect: func(next *http.Request, via []*http.Request) error {
		if next.URL.Host != request.URL.Host || len(via) >= maxRedirects {
			return http.ErrUseLastResponse
		}
		return nil
	}}
	response, err := client.Do(request)
	if err != nil {
		return remoteFile{}, fmt.Errorf("%s is not cached and the hub cannot be reached (HF_HUB_OFFLINE=1 makes do with the cache): %w", file, err)
	}
	defer response.Body.Close()
	switch status := response.StatusCode; {
	case status == http.StatusNotFound:
		return remoteFile{}, fmt.Errorf("the hub has no %s under that name: %w", file, fs.ErrNotExist)
	case status == http.StatusUnauthorized || status == http.StatusForbidden:
		return remoteFile{}, fmt.Errorf("there is no such folder, and the hub answered %s; check the name, and set HF_TOKEN if the model is private", response.Status)
	case status >= http.StatusBadRequest:
		return remoteFile{}, fmt.Errorf("the hub answered %s for %s; try again later", response.Status, file)
	}
	header := response.Header
	remote := remoteFile{
		commit: cmp.Or(s.commit, header.Get("X-Repo-Commit")),
		etag:   strings.Trim(strings.TrimPrefix(cmp.Or(header.Get("X-Linked-Etag"), header.Get("Etag")), "W/"), `"`),
	}
	remote.size, err = strconv.ParseInt(cmp.Or(header.Get("X-Linked-Size"), header.Get("Content-Length")), 10, 64)
	if err != nil || !isHex(remote.commit, commitDigits) {
		return remoteFile{}, fmt.Errorf("%s gave no commit or size for %s; check HF_ENDPOINT", request.URL.Host, file)
	}
	return remote, nil
}

// download fills a partial file, which outlives a failure so that the next run
// resumes it, and gives it its real name only when it is whole.
func (s *Source) download(ctx context.Context, file string, remote remoteFile) error {
	path := s.snapshotPath(file)
	partial := filepath.Join(s.cache, "blobs", s.commit+"-"+filepath.Base(filepath.Dir(file))+"-"+filepath.Base(file)+".incomplete")
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o750), os.MkdirAll(filepath.Dir(partial), 0o750)); err != nil {
		return err
	}
	lock := flock.New(filepath.Join(s.cache, "blobs", "chorus.lock"))
	if _, err := lock.TryLockContext(ctx, 100*time.Millisecond); err != nil {
		return err
	}
	defer lock.Close()
	if exists(path) {
		return nil // another process fetched it meanwhile
	}
	out, err := os.OpenFile(partial, os.O_CREATE|os.O_RDWR, 0o600)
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
	stall := time.AfterFunc(patience, func() { cancel(fmt.Errorf("nothing arrived for %s (HF_HUB_DOWNLOAD_TIMEOUT)", patience)) })
	defer stall.Stop()
	request, err := s.request(ctx, http.MethodGet, file)
	if err != nil {
		return offset, err
	}
	if offset > 0 {
		request.Header.Set("Range", fmt.Sprintf("bytes=%d-", offset))
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return offset, err
	}
	defer response.Body.Close()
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
