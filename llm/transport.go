package llm

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"net/url"
	"strconv"
	"time"

	"github.com/hashicorp/go-retryablehttp"
)

const (
	retries = 4
	// A server that asks for more than longestWait is not waited for.
	firstWait, longestWait = 500 * time.Millisecond, 2 * time.Minute
	// patience allows for a large model on a processor, with requests ahead in its queue.
	patience      = 20 * time.Minute
	mostBodyBytes = 4 << 20
)

// newHTTPClient retries as OpenAI's own clients do, and sends a request to no address but its own.
func newHTTPClient() *http.Client {
	client := retryablehttp.NewClient()
	transport := client.HTTPClient.Transport.(*http.Transport)
	transport.Proxy = tunnelOnly
	client.HTTPClient = &http.Client{Transport: wholeBodies{transport}, Timeout: patience, CheckRedirect: sameOrigin}
	client.Logger, client.ErrorHandler = nil, retryablehttp.PassthroughErrorHandler
	client.RetryMax, client.RetryWaitMin, client.RetryWaitMax = retries, firstWait, longestWait
	client.CheckRetry, client.Backoff = shouldRetry, backoff
	outer := client.StandardClient()
	outer.CheckRedirect = sameOrigin
	return outer
}

// tunnelOnly heeds HTTPS_PROXY, whose proxy sees nothing. That of HTTP_PROXY would read the reviews and the key.
func tunnelOnly(request *http.Request) (*url.URL, error) {
	if request.URL.Scheme != "https" {
		return nil, nil
	}
	return http.ProxyFromEnvironment(request)
}

// A lasting error is one that asking again would not mend.
type lasting struct{ error }

// sameOrigin keeps the reviews, as well as the key, to the scheme, host and port that the user named.
func sameOrigin(next *http.Request, via []*http.Request) error {
	const mostRedirects = 5
	if first := via[0].URL; next.URL.Scheme != first.Scheme || next.URL.Host != first.Host || len(via) > mostRedirects {
		return lasting{fmt.Errorf("it redirects to %s://%s%s, which is not followed", next.URL.Scheme, next.URL.Host, next.URL.Path)}
	}
	return nil
}

// wholeBodies reads each answer to its end, so that one that breaks off is retried like any lost connection.
type wholeBodies struct{ http.RoundTripper }

func (t wholeBodies) RoundTrip(request *http.Request) (*http.Response, error) {
	response, err := t.RoundTripper.RoundTrip(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	content, err := io.ReadAll(io.LimitReader(response.Body, mostBodyBytes+1))
	if err != nil {
		return nil, err
	}
	if len(content) > mostBodyBytes {
		return nil, lasting{fmt.Errorf("it sent over %d MB", mostBodyBytes>>20)}
	}
	response.Body = io.NopCloser(bytes.NewReader(content))
	return response, nil
}

func shouldRetry(ctx context.Context, response *http.Response, err error) (bool, error) {
	if err != nil {
		if _, lasts := errors.AsType[lasting](err); lasts || errors.Is(err, context.DeadlineExceeded) {
			return false, nil
		}
		return retryablehttp.DefaultRetryPolicy(ctx, nil, err)
	}
	status := response.StatusCode
	if status < http.StatusBadRequest || waitAskedBy(response) > longestWait {
		return false, nil
	}
	if advice, err := strconv.ParseBool(response.Header.Get("X-Should-Retry")); err == nil {
		return advice, nil
	}
	if status == http.StatusTooManyRequests {
		// The same status says that the credit is used up, which no wait mends.
		content, err := io.ReadAll(response.Body)
		response.Body = io.NopCloser(bytes.NewReader(content))
		return !bytes.Contains(content, []byte("insufficient_quota")), err
	}
	return status == http.StatusRequestTimeout || status == http.StatusConflict || status >= http.StatusInternalServerError, nil
}

// backoff waits as long as the server asks, or else twice as long each time, less up to a quarter so that requests spread out.
func backoff(first, longest time.Duration, attempt int, response *http.Response) time.Duration {
	if wait := waitAskedBy(response); wait > 0 {
		return wait
	}
	wait := min(first<<attempt, longest)
	return wait - rand.N(wait/4)
}

func waitAskedBy(response *http.Response) time.Duration {
	if response == nil {
		return 0
	}
	if wait, err := time.ParseDuration(response.Header.Get("Retry-After-Ms") + "ms"); err == nil {
		return wait
	}
	if date, err := http.ParseTime(response.Header.Get("Retry-After")); err == nil {
		return time.Until(date)
	}
	wait, _ := time.ParseDuration(response.Header.Get("Retry-After") + "s")
	return wait
}
