package hub

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"net/http"
	"os"
	"strconv"
	"strings"
	"time"

	"github.com/hashicorp/go-retryablehttp"
)

const (
	commitDigits = 40
	sha256Digits = 64
	maxRedirects = 10
)

var (
	// errNoEntry is the hub's word that a version of a model has no such file, and never will.
	errNoEntry     = fmt.Errorf("%w", fs.ErrNotExist)
	errUnreachable = errors.New("the hub cannot be reached (HF_HUB_OFFLINE=1 makes do with the cache)")
)

// A remoteFile is what the hub says of a file. The etag of a large one is its SHA-256.
type remoteFile struct {
	commit, etag string
	size         int64
}

func isHex(s string, digits int) bool {
	return len(s) == digits && strings.Trim(s, "0123456789abcdef") == ""
}

// ask requests a file from an offset on, and asks again if the hub is busy.
func (s *Source) ask(ctx context.Context, method, file string, offset int64, patience time.Duration) (*http.Response, error) {
	endpoint := strings.TrimRight(cmp.Or(os.Getenv("HF_ENDPOINT"), "https://huggingface.co"), "/")
	request, err := retryablehttp.NewRequestWithContext(ctx, method, fmt.Sprintf("%s/%s/resolve/%s/%s", endpoint, s.name, cmp.Or(s.commit, "main"), file), nil)
	if err != nil {
		return nil, err
	}
	request.Header.Set("Accept-Encoding", "identity") // sizes and ranges count the file's own bytes
	if offset > 0 {
		request.Header.Set("Range", fmt.Sprintf("bytes=%d-", offset))
	}
	if token := token(); token != "" {
		request.Header.Set("Authorization", "Bearer "+token)
	}
	client := retryablehttp.NewClient()
	client.Logger, client.ErrorHandler = nil, retryablehttp.PassthroughErrorHandler
	client.HTTPClient = &http.Client{CheckRedirect: redirect, Transport: &http.Transport{
		Proxy: http.ProxyFromEnvironment, DisableKeepAlives: true,
		DialContext: (&net.Dialer{Timeout: patience}).DialContext, TLSHandshakeTimeout: patience, ResponseHeaderTimeout: patience,
	}}
	client.CheckRetry = func(ctx context.Context, response *http.Response, err error) (bool, error) {
		if err != nil {
			return false, nil //nolint:nilerr // Do returns it, and at once: a machine with no network should not wait
		}
		return retryablehttp.DefaultRetryPolicy(ctx, response, nil)
	}
	return client.Do(request)
}

// redirect keeps the token to the hub's own scheme, host and port; Go would pass it to any port or subdomain.
func redirect(next *http.Request, via []*http.Request) error {
	if len(via) >= maxRedirects {
		return errors.New("too many redirects")
	}
	if hub := via[0].URL; next.URL.Scheme != hub.Scheme || next.URL.Host != hub.Host {
		next.Header.Del("Authorization")
	}
	if next.Method == http.MethodHead && next.Response.Header.Get("X-Linked-Size") != "" {
		return http.ErrUseLastResponse // the hub describes a large file in its redirect to a store
	}
	return nil
}

func (s *Source) describe(ctx context.Context, file string) (remoteFile, error) {
	response, err := s.ask(ctx, http.MethodHead, file, 0, timeout("HF_HUB_ETAG_TIMEOUT"))
	if err != nil {
		return remoteFile{}, fmt.Errorf("%s is not cached and %w: %w", file, errUnreachable, err)
	}
	defer response.Body.Close()
	if response.StatusCode >= http.StatusBadRequest {
		return remoteFile{}, s.explain(response, file)
	}
	remote, size := remoteFile{commit: s.commit}, response.Header.Get("X-Linked-Size")
	if response.StatusCode == http.StatusOK {
		size = cmp.Or(size, response.Header.Get("Content-Length"))
	}
	for hop := response; hop != nil; hop = hop.Request.Response { // back along the redirects, to the hub's own word
		remote.commit = cmp.Or(s.commit, hop.Header.Get("X-Repo-Commit"), remote.commit)
		if hop.Header.Get("X-Repo-Commit") != "" {
			remote.etag = cmp.Or(hop.Header.Get("X-Linked-Etag"), remote.etag, hop.Header.Get("Etag"))
		}
	}
	remote.etag = strings.Trim(strings.TrimPrefix(remote.etag, "W/"), `"`)
	if remote.size, err = strconv.ParseInt(size, 10, 64); err != nil || !isHex(remote.commit, commitDigits) {
		return remoteFile{}, fmt.Errorf("%s gave no commit or size for %s; check HF_ENDPOINT", response.Request.URL.Host, file)
	}
	return remote, nil
}

// explain words a refusal by its X-Error-Code, as huggingface_hub does.
func (s *Source) explain(response *http.Response, file string) error {
	code, status := response.Header.Get("X-Error-Code"), response.StatusCode
	advice := "set HF_TOKEN"
	if token() != "" {
		advice = "check that your token may read it"
	}
	switch {
	case code == "EntryNotFound":
		return fmt.Errorf("it has no %s: %w", file, errNoEntry)
	case code == "GatedRepo":
		return fmt.Errorf("it is gated; accept its terms at https://huggingface.co/%s, and %s", s.name, advice)
	case code == "RevisionNotFound":
		return fmt.Errorf("the hub no longer has the version in %s; delete that folder", s.cache)
	case code == "RepoNotFound" || status == http.StatusUnauthorized || status == http.StatusForbidden:
		return fmt.Errorf("there is no such folder, and the hub answered %s; check the name, and if the model is private, %s", response.Status, advice)
	case status == http.StatusNotFound:
		return fmt.Errorf("the hub has no %s under that name: %w", file, fs.ErrNotExist)
	}
	return fmt.Errorf("the hub answered %s for %s; try again later", response.Status, file)
}
