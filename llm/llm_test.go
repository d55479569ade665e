package llm

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/chorus/chorus"
)

const (
	key    = "made-up-key-1234"
	answer = `{"choices":[{"message":{"content":"{}"}}],"usage":{"total_tokens":7}}`
)

var prompt = chorus.Prompt{Instructions: "Say {}.", Data: "A review.", Schema: json.RawMessage(`{"type":"object"}`), MaxTokens: 8192}

// serve returns a client of a server, and the number of its calls.
func serve(t *testing.T, model string, handle func(w http.ResponseWriter, r *http.Request, call int)) (*Client, *atomic.Int32) {
	t.Helper()
	calls := new(atomic.Int32)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { handle(w, r, int(calls.Add(1))) }))
	t.Cleanup(server.Close)
	client, err := Open(t.Context(), Options{URL: server.URL, Model: model, Key: key + "\n"})
	if err != nil {
		t.Fatal(err)
	}
	return client, calls
}

func refuse(w http.ResponseWriter, status int, message string) {
	w.WriteHeader(status)
	_, _ = fmt.Fprintf(w, `{"error":{"message":%q}}`, message)
}

func TestARequestFollowsTheAPI(t *testing.T) {
	client, _ := serve(t, "", func(w http.ResponseWriter, r *http.Request, _ int) {
		if r.URL.Path == "/v1/models" {
			_, _ = io.WriteString(w, `{"data":[{"id":"only"}]}`)
			return
		}
		body, _ := io.ReadAll(r.Body)
		for _, want := range []string{`"model":"only"`, `{"role":"system","content":"Say {}."},{"role":"user","content":"A review."}`, `"max_tokens":8192`,
			`"response_format":{"type":"json_schema","json_schema":{"name":"answer","schema":{"type":"object"},"strict":true}}`} {
			if !strings.Contains(string(body), want) {
				t.Errorf("%s lacks %s", body, want)
			}
		}
		if r.URL.Path != "/v1/chat/completions" || r.Header.Get("Authorization") != "Bearer "+key {
			t.Errorf("%s with %q", r.URL.Path, r.Header.Get("Authorization"))
		}
		_, _ = io.WriteString(w, answer)
	})
	if got, err := client.Answer(t.Context(), prompt); err != nil || got != (chorus.Answer{Text: "{}", Tokens: 7}) {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestOnlyPassingFailuresAreRetried(t *testing.T) {
	for _, c := range []struct {
		status              int
		header, value, body string
		calls               int32
	}{
		{status: 408, calls: 1 + retries}, {status: 409, calls: 1 + retries}, {status: 429, calls: 1 + retries}, {status: 503, calls: 1 + retries},
		{status: 400, calls: 1}, {status: 401, calls: 1}, {status: 404, calls: 1},
		{status: 429, body: "insufficient_quota", calls: 1},
		{status: 429, header: "Retry-After-Ms", value: "3600000", calls: 1},
		{status: 500, header: "X-Should-Retry", value: "false", calls: 1},
	} {
		client, calls := serve(t, "m", func(w http.ResponseWriter, r *http.Request, _ int) {
			if w.Header().Set("Retry-After-Ms", "1"); c.header != "" {
				w.Header().Set(c.header, c.value)
			}
			refuse(w, c.status, c.body+" with "+r.Header.Get("Authorization"))
		})
		_, err := client.Answer(t.Context(), prompt)
		if said := fmt.Sprint(err); calls.Load() != c.calls || !strings.Contains(said, fmt.Sprintf("answered %d", c.status)) ||
			!strings.Contains(said, c.body) || strings.Contains(said, key) || errors.Is(err, ErrKey) != (c.status == 401) {
			t.Errorf("%+v: %d calls, and %v", c, calls.Load(), err)
		}
	}
}

func TestAnAnswerThatBreaksOffIsAskedForAgain(t *testing.T) {
	client, calls := serve(t, "m", func(w http.ResponseWriter, _ *http.Request, call int) {
		if call == 1 {
			w.Header().Set("Content-Length", "1000")
		}
		_, _ = io.WriteString(w, answer)
	})
	if _, err := client.Answer(t.Context(), prompt); err != nil || calls.Load() != 2 {
		t.Errorf("%d calls, and %v", calls.Load(), err)
	}
}

func TestTheWaitIsTheServersOrElseGrows(t *testing.T) {
	for value, want := range map[string]time.Duration{"7": 7 * time.Second, "1.5": 1500 * time.Millisecond, "": 4 * time.Second, "soon": 4 * time.Second,
		time.Now().Add(time.Minute).UTC().Format(http.TimeFormat): time.Minute} {
		if got := backoff(firstWait, longestWait, 3, &http.Response{Header: http.Header{"Retry-After": {value}}}); got > want || got < want*3/4 {
			t.Errorf("Retry-After: %s gave %v", value, got)
		}
	}
}

func TestAnInterruptEndsTheWait(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	client, _ := serve(t, "m", func(w http.ResponseWriter, _ *http.Request, _ int) {
		w.Header().Set("Retry-After", "100")
		refuse(w, 503, "busy")
		time.AfterFunc(10*time.Millisecond, interrupt)
	})
	if _, err := client.Answer(ctx, prompt); !errors.Is(err, context.Canceled) {
		t.Error(err)
	}
}

func TestNothingFollowsARedirectToAnotherOrigin(t *testing.T) {
	other := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) { t.Errorf("another port got %s %s", r.Method, r.URL) }))
	defer other.Close()
	for _, status := range []int{301, 302, 303, 307, 308} {
		client, calls := serve(t, "m", func(w http.ResponseWriter, r *http.Request, _ int) { http.Redirect(w, r, other.URL, status) })
		if _, err := client.Answer(t.Context(), prompt); !strings.Contains(fmt.Sprint(err), "redirects to "+other.URL) || calls.Load() != 1 {
			t.Errorf("%d: %d calls, and %v", status, calls.Load(), err)
		}
	}
}

func TestARedirectWithinTheOriginIsFollowed(t *testing.T) {
	client, _ := serve(t, "m", func(w http.ResponseWriter, r *http.Request, call int) {
		if body, _ := io.ReadAll(r.Body); call == 1 {
			http.Redirect(w, r, "/moved", http.StatusTemporaryRedirect)
		} else if strings.Contains(string(body), prompt.Data) {
			_, _ = io.WriteString(w, answer)
		}
	})
	if _, err := client.Answer(t.Context(), prompt); err != nil {
		t.Error(err)
	}
}

func TestNoProxyGetsAPlainRequest(t *testing.T) {
	t.Setenv("HTTP_PROXY", "http://proxy.invalid")
	if proxy, err := tunnelOnly(httptest.NewRequest(http.MethodPost, "http://model.invalid/v1", nil)); proxy != nil || err != nil {
		t.Error(proxy, err)
	}
}

func TestRefusedParametersAreGivenUp(t *testing.T) {
	for _, c := range []struct{ model, refused, message, want string }{
		{"gpt-5", `"max_tokens"`, "", `"max_completion_tokens":8192`},
		{"m", `"max_tokens"`, "Unsupported parameter: 'max_tokens' is not supported with this model.", `"max_completion_tokens":8192`},
		{"m", "response_format", "This response_format type is unavailable.", `"max_tokens":8192`},
		{"m", "8192", "'max_tokens' or 'max_completion_tokens' is too large.", `"max_tokens":4096`},
	} {
		client, calls := serve(t, c.model, func(w http.ResponseWriter, r *http.Request, _ int) {
			if body, _ := io.ReadAll(r.Body); strings.Contains(string(body), c.refused) || !strings.Contains(string(body), c.want) {
				refuse(w, 400, c.message)
			} else {
				_, _ = io.WriteString(w, answer)
			}
		})
		_, first := client.Answer(t.Context(), prompt)
		if _, second := client.Answer(t.Context(), prompt); first != nil || second != nil || calls.Load() > 3 {
			t.Errorf("%+v: %d calls, and %v, %v", c, calls.Load(), first, second)
		}
	}
}

func TestWhatIsNotTheAPIIsAnError(t *testing.T) {
	for _, body := range []string{"<html>Sign in</html>", `{}`, "", strings.Repeat(" ", mostBodyBytes) + answer} {
		client, calls := serve(t, "m", func(w http.ResponseWriter, _ *http.Request, _ int) { _, _ = io.WriteString(w, body) })
		if _, err := client.Answer(t.Context(), prompt); err == nil || calls.Load() != 1 {
			t.Errorf("%.30q: %d calls, and %v", body, calls.Load(), err)
		}
	}
}

func TestOfSeveralModelsOneMustBeNamed(t *testing.T) {
	client, _ := serve(t, "m", func(w http.ResponseWriter, _ *http.Request, _ int) {
		_, _ = io.WriteString(w, `{"data":[{"id":"small"},{"id":"large"}]}`)
	})
	if _, err := Open(t.Context(), Options{URL: client.base}); !errors.As(err, new(*chorus.OptionError)) || !strings.Contains(err.Error(), "large") {
		t.Error(err)
	}
}

func TestAddresses(t *testing.T) {
	for address, want := range map[string]string{
		"http://localhost:11434": "http://localhost:11434/v1", "https://host.invalid/api/v1/": "https://host.invalid/api/v1",
		"http://[::1]:80/v1/chat/completions": "http://[::1]:80/v1",
		"":                                    "", "localhost:11434": "", "file:///v1": "", "https://me:secret@host.invalid": "", "https://host.invalid/v1?key=secret": "",
	} {
		if got, err := baseOf(address); got != want || (err == nil) != (want != "") || strings.Contains(fmt.Sprint(err), "secret") {
			t.Errorf("%q gave %q, %v", address, got, err)
		}
	}
}
