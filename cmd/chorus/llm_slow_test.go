//go:build slow

package main

import (
	"cmp"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chorus/chorus"
)

// llamaServer serves a small real model until the test ends, and returns its URL.
func llamaServer(t *testing.T) string {
	program, err := exec.LookPath(cmp.Or(os.Getenv("CHORUS_LLAMA_SERVER"), "llama-server"))
	if err != nil {
		t.Skip("llama.cpp is absent; make .cache/llama/bin/llama-server installs it with micromamba")
	}
	model := filepath.Join(t.TempDir(), "small.gguf")
	convert := exec.CommandContext(t.Context(), cmp.Or(os.Getenv("CHORUS_PYTHON"), "python3"), "testdata/to_gguf.py", "HuggingFaceTB/SmolLM2-135M-Instruct", model)
	if said, err := convert.CombinedOutput(); err != nil {
		t.Fatal(err, string(said))
	}
	free, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	port := fmt.Sprint(free.Addr().(*net.TCPAddr).Port)
	free.Close()
	// Its threads spin while they wait for each other, so one is quickest on a busy machine.
	server := exec.CommandContext(t.Context(), program, "--model", model, "--host", "127.0.0.1", "--port", port, "--api-key", llmKey,
		"--ctx-size", "4096", "--parallel", "1", "--threads", "1", "--no-warmup", "--seed", "1")
	if err := server.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = server.Wait() })
	url := "http://127.0.0.1:" + port
	for start := time.Now(); time.Since(start) < time.Minute; time.Sleep(100 * time.Millisecond) {
		if response, err := http.Get(url + "/health"); err == nil {
			if response.Body.Close(); response.StatusCode == http.StatusOK {
				return url
			}
		}
	}
	t.Fatal("llama-server did not start")
	return ""
}

// So small a model reads badly. This checks that a real server takes the requests, and that what it then writes is accepted.
func TestWithLlamaCpp(t *testing.T) {
	folder := t.TempDir()
	reviews, book := filepath.Join(folder, "reviews.csv"), filepath.Join(folder, "book.yaml")
	for path, content := range map[string]string{
		reviews: "rating,text\n1,The kettle leaks.\n2,I bought it in May. It leaks from the lid.\n1,The kettle is far too loud.\n",
		book:    "version: 1\npoints:\n- {id: leaks, name: It leaks, polarity: negative}\n- {id: loud, name: It is loud, polarity: negative}\n",
	} {
		if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	args := []string{reviews, "--llm", llamaServer(t), "--llm-cache", folder}

	t.Setenv(llmKeyVariable, "stale-key")
	if _, said, _ := piped(t, "", append([]string{"summarize"}, args...)...); !strings.Contains(said, llmKeyVariable) {
		t.Errorf("a wrong key gave %s", said)
	}
	t.Setenv(llmKeyVariable, llmKey)
	for name, flags := range map[string][]string{"the user's codebook": {"--codebook", book}, "its own codebook": nil} {
		points := pipedJSON[chorus.Report](t, "", append(append([]string{"summarize"}, args...), flags...)...).Groups[0].Points
		for _, point := range points {
			if rows := rowsBehind(t, point.ID, append(append(flags, "--llm-budget", "0"), args...)...); rows != point.Documents {
				t.Errorf("%s: %d rows for %+v", name, rows, point)
			}
		}
		if flags != nil && points[0].Documents == 0 {
			t.Errorf("no review makes a point: %+v", points)
		}
	}
	out, said, status := piped(t, "", append([]string{"summarize", "--method", "hybrid", "--themes", "0", "--words", "12"}, args...)...)
	if status != 0 || !strings.Contains(out, "leaks") || !strings.Contains(said, "(requests: ") {
		t.Errorf("hybrid gave %s%s", out, said)
	}
}
