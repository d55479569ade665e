package hub

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"
)

const commit = "0123456789abcdef0123456789abcdef01234567"

// A fakeHub serves the one model acme/tiny, which has the one file weights.
type fakeHub struct {
	*httptest.Server
	weights []byte
	cache   string

	mu sync.Mutex
	// budget is the number of bytes that it will still send, if it is not negative.
	budget  int
	damaged bool
	// instead, if set, answers the requests for which it returns true.
	instead  func(w http.ResponseWriter, r *http.Request) bool
	requests []*http.Request
}

func newHub(t *testing.T) *fakeHub {
	h := &fakeHub{weights: bytes.Repeat([]byte("0123456789"), 20000), budget: -1, cache: t.TempDir()}
	h.Server = httptest.NewServer(h)
	t.Cleanup(h.Close)
	for _, name := range []string{"HF_HUB_CACHE", "HF_HUB_OFFLINE", "HF_TOKEN", "HF_TOKEN_PATH", "HF_HUB_DISABLE_IMPLICIT_TOKEN"} {
		t.Setenv(name, "")
	}
	t.Setenv("HF_HOME", h.cache)
	t.Setenv("HF_ENDPOINT", h.URL)
	return h
}

func (h *fakeHub) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.requests = append(h.requests, r)
	w.Header().Set("Etag", fmt.Sprintf(`"%x"`, sha256.Sum256(h.weights)))
	w.Header().Set("X-Repo-Commit", commit)
	switch {
	case h.instead != nil && h.instead(w, r):
	case !strings.HasPrefix(r.URL.Path, "/acme/tiny/resolve/"):
		w.WriteHeader(http.StatusUnauthorized)
	case path.Base(r.URL.Path) != "weights":
		w.WriteHeader(http.StatusNotFound)
	case r.Method == http.MethodGet && h.budget >= 0:
		w.Header().Set("Content-Length", strconv.Itoa(len(h.weights)))
		_, _ = w.Write(h.weights[:h.budget])
		h.budget = 0
	case h.damaged:
		http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(make([]byte, len(h.weights))))
	default:
		http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(h.weights))
	}
}

func (h *fakeHub) with(change func()) {
	h.mu.Lock()
	defer h.mu.Unlock()
	change()
}

func read(t *testing.T, name, file string) ([]byte, error) {
	source, err := Open(name, nil, "shards", "weights")
	if err != nil {
		return nil, err
	}
	return source.Read(t.Context(), file)
}

func (h *fakeHub) mustServe(t *testing.T) {
	t.Helper()
	if got, err := read(t, "acme/tiny", "weights"); err != nil || !bytes.Equal(got, h.weights) {
		t.Fatalf("got %d bytes and %v, want the %d that were served", len(got), err, len(h.weights))
	}
}

func (h *fakeHub) mustFail(t *testing.T, name, want string) {
	t.Helper()
	if _, err := read(t, name, "weights"); err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("%s: got %v, want an error with %q", name, err, want)
	}
	if found, _ := filepath.Glob(filepath.Join(h.cache, "hub/*/snapshots/*/*")); len(found) > 0 {
		t.Errorf("the cache holds %v", found)
	}
}

func TestACachedModelNeedsNoNetwork(t *testing.T) {
	h := newHub(t)
	for range 2 {
		h.mustServe(t)
		if _, err := read(t, "acme/tiny", "optional.json"); !errors.Is(err, fs.ErrNotExist) {
			t.Fatalf("got %v for a file that the model lacks", err)
		}
		h.Close()
	}
	if _, err := os.Stat(filepath.Join(h.cache, "hub/models--acme--tiny/snapshots", commit, "weights")); err != nil {
		t.Errorf("the file is not where huggingface_hub looks: %v", err)
	}
}

func TestACutDownloadResumes(t *testing.T) {
	h := newHub(t)
	h.with(func() { h.budget = 70000 })
	h.mustFail(t, "acme/tiny", "stopped at 70000 of 200000 bytes; run again")
	h.with(func() { h.budget, h.requests = -1, nil })
	h.mustServe(t)
	h.with(func() {
		if !slices.ContainsFunc(h.requests, func(r *http.Request) bool { return r.Header.Get("Range") == "bytes=70000-" }) {
			t.Error("the download began again from the start")
		}
	})
}

func TestADamagedDownloadIsDiscarded(t *testing.T) {
	h := newHub(t)
	h.with(func() { h.damaged = true })
	h.mustFail(t, "acme/tiny", "damaged")
	h.with(func() { h.damaged = false })
	h.mustServe(t)
}

func TestMissingModelsAreExplained(t *testing.T) {
	h := newHub(t)
	h.mustFail(t, "acme/typo", "check the name")
	h.mustFail(t, "../no/such/folder", "neither a folder")
	t.Setenv("HF_HUB_OFFLINE", "1")
	h.mustFail(t, "acme/tiny", "HF_HUB_OFFLINE")
	t.Setenv("HF_HUB_OFFLINE", "")
	h.Close()
	h.mustFail(t, "acme/tiny", "cannot be reached")
}

func TestDownloadsSendTheSavedTokenAndReportProgress(t *testing.T) {
	h := newHub(t)
	if err := os.WriteFile(filepath.Join(h.cache, "token"), []byte("made-up\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	var reached int64
	source, _ := Open("acme/tiny", func(_ string, done, _ int64) { reached = done })
	if _, err := source.Path(t.Context(), "weights"); err != nil || reached != int64(len(h.weights)) {
		t.Fatalf("progress reached %d: %v", reached, err)
	}
	h.with(func() {
		for _, r := range h.requests {
			if got := r.Header.Get("Authorization"); got != "Bearer made-up" {
				t.Errorf("%s was authorised by %q", r.Method, got)
			}
		}
	})
}

func TestTwoDownloadsAtOnce(t *testing.T) {
	h := newHub(t)
	var both sync.WaitGroup
	for range 2 {
		both.Go(func() {
			if got, err := read(t, "acme/tiny", "weights"); err != nil || !bytes.Equal(got, h.weights) {
				t.Errorf("got %d bytes and %v", len(got), err)
			}
		})
	}
	both.Wait()
}
