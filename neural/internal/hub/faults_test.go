package hub

import (
	"bytes"
	"errors"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"
)

// refuse answers the next so many requests with a status and an X-Error-Code.
func (h *fakeHub) refuse(times, status int, code string) {
	h.with(func() {
		h.instead = func(w http.ResponseWriter, _ *http.Request) bool {
			if times--; times < 0 {
				return false
			}
			w.Header().Set("X-Error-Code", code)
			w.Header().Set("Retry-After", "0")
			w.WriteHeader(status)
			return true
		}
	})
}

func TestARedirectToAStoreGetsNoTokenAndGivesNoSize(t *testing.T) {
	for _, linked := range []bool{true, false} {
		h := newHub(t)
		t.Setenv("HF_TOKEN", "made-up")
		store := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if r.Header.Get("Authorization") != "" {
				t.Errorf("%s took the token to another port", r.Method)
			}
			http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(h.weights))
		}))
		defer store.Close()
		h.with(func() {
			h.instead = func(w http.ResponseWriter, _ *http.Request) bool {
				if w.Header().Set("Content-Length", "0"); linked {
					w.Header().Set("X-Linked-Size", strconv.Itoa(len(h.weights)))
				}
				w.Header().Set("Location", store.URL)
				w.WriteHeader(http.StatusFound)
				return true
			}
		})
		h.mustServe(t)
	}
}

func TestABusyHubIsAskedAgain(t *testing.T) {
	for _, status := range []int{http.StatusTooManyRequests, http.StatusServiceUnavailable} {
		h := newHub(t)
		h.refuse(99, status, "")
		h.mustFail(t, "acme/tiny", "try again later")
		h.refuse(2, status, "")
		h.mustServe(t)
	}
}

func TestOnlyTheHubsOwnWordOnAMissingFileIsKept(t *testing.T) {
	for code, kept := range map[string]bool{"EntryNotFound": true, "": false, "RepoNotFound": false, "RevisionNotFound": false} {
		h := newHub(t)
		h.mustServe(t)
		h.refuse(1, http.StatusNotFound, code)
		if _, err := read(t, "acme/tiny", "more/weights"); err == nil || errors.Is(err, fs.ErrNotExist) != (kept || code == "") {
			t.Errorf("%q gave %v", code, err)
		}
		if _, err := read(t, "acme/tiny", "more/weights"); (err != nil) != kept {
			t.Errorf("after %q: %v", code, err)
		}
	}
}

func TestAGatedModelIsExplained(t *testing.T) {
	h := newHub(t)
	h.refuse(2, http.StatusForbidden, "GatedRepo")
	h.mustFail(t, "acme/tiny", "accept its terms at https://huggingface.co/acme/tiny, and set HF_TOKEN")
	t.Setenv("HF_TOKEN", "made-up")
	h.mustFail(t, "acme/tiny", "and check that your token may read it")
}

func TestTheCacheLiesInTheHomeFolderAndFollowsTheUmask(t *testing.T) {
	h, home := newHub(t), t.TempDir()
	t.Setenv("HOME", home)
	t.Setenv("USERPROFILE", home)
	t.Setenv("HF_HOME", "~/hf")
	h.mustServe(t)
	usual := filepath.Join(home, "usual")
	if err := errors.Join(os.Mkdir(usual, os.ModePerm), os.WriteFile(filepath.Join(usual, "weights"), nil, filePermissions)); err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{".", "weights"} {
		got, err := os.Stat(filepath.Join(home, "hf/hub/models--acme--tiny/snapshots", commit, name))
		if want, _ := os.Stat(filepath.Join(usual, name)); err != nil || got.Mode() != want.Mode() {
			t.Errorf("%s: got %v and %v, want %v", name, got, err, want.Mode())
		}
	}
}

func TestAMovedRefLeavesTheCachedVersionUsable(t *testing.T) {
	h := newHub(t)
	h.mustServe(t)
	model, newer := filepath.Join(h.cache, "hub/models--acme--tiny"), strings.Repeat("f", commitDigits)
	if err := errors.Join(writeSmall(filepath.Join(model, "refs/main"), newer), writeSmall(filepath.Join(model, "snapshots", newer, "README.md"), "")); err != nil {
		t.Fatal(err)
	}
	t.Setenv("HF_HUB_OFFLINE", "1")
	h.mustServe(t)
}

func TestTheTokenStaysWithTheHubsOwnHost(t *testing.T) {
	for target, kept := range map[string]bool{"https://hub.example/moved": true, "https://cdn.hub.example/a": false, "http://hub.example/a": false} {
		next := httptest.NewRequest(http.MethodGet, target, nil) // never sent
		next.Header.Set("Authorization", "Bearer made-up")
		err := redirect(next, []*http.Request{httptest.NewRequest(http.MethodGet, "https://hub.example/acme/tiny", nil)})
		if got := next.Header.Get("Authorization") != ""; err != nil || got != kept {
			t.Errorf("%s: the token is kept: %t, %v", target, got, err)
		}
	}
}
