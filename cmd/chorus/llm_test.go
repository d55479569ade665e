package main

import (
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/chorus/chorus"
)

const llmKey = "made-up-key-1234"

// mockLLM serves a model that finds the point "battery" in each sentence with that word. It returns its URL, and counts its calls.
func mockLLM(t *testing.T) (string, *atomic.Int32) {
	t.Setenv(llmKeyVariable, llmKey)
	calls := new(atomic.Int32)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		calls.Add(1)
		var request struct{ Messages [2]struct{ Content string } }
		if key := r.Header.Get("Authorization"); key != "Bearer "+llmKey || json.NewDecoder(r.Body).Decode(&request) != nil {
			http.Error(w, "Wrong key: "+key, http.StatusUnauthorized)
			return
		}
		answer := []byte(`{"points":[{"name":"Battery","kind":"complaint","example":"barely three hours","reviews":["r1"]}]}`)
		var reviews map[string]map[int]string
		if data := request.Messages[1].Content; strings.HasPrefix(data, "1.") {
			answer = []byte(`{"points":[{"drafts":[1],"name":"The battery is weak","id":"battery"}]}`)
		} else if json.Unmarshal([]byte(data), &reviews) == nil {
			found := map[string][]any{}
			for key, sentences := range reviews {
				found[key] = []any{}
				for number, sentence := range sentences {
					if strings.Contains(strings.ToLower(sentence), "battery") {
						found[key] = append(found[key], map[string]any{"point": "battery", "sentence": number})
					}
				}
			}
			answer, _ = json.Marshal(found)
		}
		_ = json.NewEncoder(w).Encode(map[string]any{"choices": []any{map[string]any{"message": map[string]string{"content": string(answer)}}}})
	}))
	t.Cleanup(server.Close)
	return server.URL, calls
}

// rowsBehind counts the rows that chorus sentences lists for a point.
func rowsBehind(t *testing.T, point string, args ...string) int {
	t.Helper()
	out, said, status := piped(t, "", append([]string{"sentences", "--point", point, "--format", "jsonl"}, args...)...)
	if status != 0 {
		t.Fatal(said)
	}
	rows := map[int]bool{}
	for line := range strings.Lines(out) {
		var sentence struct{ Row int }
		if err := json.Unmarshal([]byte(line), &sentence); err != nil {
			t.Fatal(err)
		}
		rows[sentence.Row] = true
	}
	return len(rows)
}

func TestALanguageModelsRunResumesAndOpensItsRows(t *testing.T) {
	url, calls := mockLLM(t)
	out := filepath.Join(t.TempDir(), "report.json")
	args := []string{sample, "--llm", url, "--llm-model", "m", "--llm-cache", t.TempDir()}
	_, said, status := piped(t, "", append([]string{"summarize", "--llm-budget", "25000", "--out", out}, args...)...)
	if _, err := os.Stat(out); status != exitFailure || err == nil || !strings.Contains(said, "budget of 25,000 ended") || !strings.Contains(said, "--llm-budget") {
		t.Fatalf("status %d, and a result (%v): %s", status, err, said)
	}
	point := pipedJSON[chorus.Report](t, "", append([]string{"summarize"}, args...)...).Overall.Points[0]
	calls.Store(0)
	if rows := rowsBehind(t, point.ID, append(args, "--memory", "64MB")...); point.Name != "The battery is weak" || rows != point.Documents || calls.Load() > 0 {
		t.Errorf("%d rows for %+v, in %d calls", rows, point, calls.Load())
	}
}

func TestALanguageModelsCodebookIsTheOneThatItsSummaryCounts(t *testing.T) {
	url, calls := mockLLM(t)
	book := filepath.Join(t.TempDir(), "book.yaml")
	args := []string{sample, "--llm", url, "--llm-model", "m", "--llm-cache", t.TempDir()}
	want := pipedJSON[chorus.Report](t, "", append([]string{"summarize"}, args...)...).Overall.Points[0]
	calls.Store(0)
	if _, said, status := piped(t, "", append([]string{"codebook", "--out", book}, args...)...); status != 0 {
		t.Fatal(said)
	}
	if rows := rowsBehind(t, want.ID, append(args, "--codebook", book)...); rows != want.Documents || calls.Load() > 0 {
		t.Errorf("%d rows for %+v, in %d calls", rows, want, calls.Load())
	}
	for own, added := range map[string]string{"battery": "Added 0 points", "rude": "Added 1 point"} {
		if err := os.WriteFile(book, []byte("version: 1\npoints: [{id: "+own+", name: My own, polarity: negative}]"), 0o600); err != nil {
			t.Fatal(err)
		}
		if out, said, _ := piped(t, "", append([]string{"codebook", "--codebook", book}, args...)...); !strings.Contains(out, "My own") || !strings.Contains(said, added) {
			t.Errorf("with %s: %s%s", own, out, said)
		}
	}
}

func TestAWrongKeyIsExplainedAndNotShown(t *testing.T) {
	url, _ := mockLLM(t)
	t.Setenv(llmKeyVariable, "stale-key")
	_, said, status := piped(t, "", "summarize", sample, "--llm", url, "--llm-model", "m", "--llm-cache", t.TempDir())
	if status != exitFailure || strings.Contains(said, "stale-key") || !strings.Contains(said, llmKeyVariable) {
		t.Errorf("status %d: %s", status, said)
	}
}

func TestOnlyTheFlagNamesALanguageModel(t *testing.T) {
	url, calls := mockLLM(t)
	for _, variable := range []string{"OPENAI_BASE_URL", "OPENAI_API_BASE", "CHORUS_LLM", "LLM"} {
		t.Setenv(variable, url)
	}
	pipedJSON[chorus.Report](t, "", "summarize", sample)
	if _, said, status := piped(t, "", "summarize", sample, "--llm-model", "m"); status != exitUsage {
		t.Errorf("status %d: %s", status, said)
	}
	body := func(options string) string {
		return `{"documents":[{"text":"The battery is awful."},{"text":"A terrible battery."}],"options":{` + options + `}}`
	}
	plain := serving(t)
	for _, option := range []string{"llm", "LLM", "llm_url", "Models"} {
		response, err := http.Post(plain+"/v1/summarize", "application/json", strings.NewReader(body(`"`+option+`":"`+url+`"`)))
		if err != nil {
			t.Fatal(err)
		}
		said, _ := io.ReadAll(response.Body)
		if response.Body.Close(); response.StatusCode != http.StatusBadRequest || calls.Load() > 0 {
			t.Errorf("%s gave %s and %d calls: %s", option, response.Status, calls.Load(), said)
		}
	}
	reading := serving(t, "--llm", url, "--llm-model", "m", "--llm-cache", t.TempDir())
	if answer := posted(t, reading+"/v1/summarize", "application/json", []byte(body(""))); !strings.Contains(answer, "The battery is weak") {
		t.Error(answer)
	}
}
