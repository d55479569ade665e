package main

import (
	"bytes"
	"context"
	"encoding/csv"
	"encoding/json"
	"io"
	"mime/multipart"
	"net/http"
	"os"
	"reflect"
	"strconv"
	"strings"
	"testing"

	"github.com/chorus/chorus"
)

// serving runs chorus serve on a free port until the test ends, and returns its URL.
func serving(t *testing.T, flags ...string) string {
	t.Helper()
	t.Setenv("CHORUS_TOKEN", "")
	ctx, interrupt := context.WithCancel(t.Context())
	log, logged := io.Pipe()
	status := make(chan int)
	go func() {
		status <- run(ctx, append([]string{"serve", "--addr", "127.0.0.1:0"}, flags...), streams{nil, io.Discard, logged})
	}()
	var listening struct{ URL string }
	if err := json.NewDecoder(log).Decode(&listening); err != nil {
		t.Fatal(err)
	}
	log.Close()
	t.Cleanup(func() {
		if interrupt(); <-status != 0 {
			t.Error("an interrupt was a failure")
		}
	})
	return listening.URL
}

func posted(t *testing.T, url, contentType string, body []byte) string {
	t.Helper()
	response, err := http.Post(url, contentType, bytes.NewReader(body))
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	answer, err := io.ReadAll(response.Body)
	if err != nil || response.StatusCode != http.StatusOK {
		t.Fatalf("%s: %s (%v)", response.Status, answer, err)
	}
	return string(answer)
}

func TestAnUploadGivesWhatTheCommandLineDoes(t *testing.T) {
	files := map[string][]byte{"releases.csv": []byte(releases())}
	for _, name := range []string{"reviews/datafiniti.csv", "exports/googleplay_uber.csv"} {
		if content, err := os.ReadFile("../../../shared/data/" + name); err == nil {
			files[name[len("reviews/"):]] = content
		} else {
			t.Log("leaving out", name, "since it is not in ../shared/data")
		}
	}
	url := serving(t)
	t.Chdir(t.TempDir())
	for name, content := range files {
		var body bytes.Buffer
		form := multipart.NewWriter(&body)
		part, _ := form.CreateFormFile("file", name)
		_, _ = part.Write(content)
		_ = form.WriteField("options", `{"sentences": 3}`)
		form.Close()
		if err := os.WriteFile(name, content, 0o600); err != nil {
			t.Fatal(err)
		}
		formats := []string{"json"}
		if name == "releases.csv" {
			formats = append(formats, "jsonl", "csv", "text", "markdown", "html")
		}
		for _, format := range formats {
			want, _, _ := piped(t, "", "summarize", name, "--sentences", "3", "--format", format)
			if got := posted(t, url+"/v1/summarize?format="+format, form.FormDataContentType(), body.Bytes()); got != want {
				t.Errorf("%s as %s:\n%.500s\nwant:\n%.500s", name, format, got, want)
			}
		}
	}
}

func TestJSONGivesWhatTheCommandLineDoes(t *testing.T) {
	rows, _ := csv.NewReader(strings.NewReader(releases())).ReadAll()
	var documents []map[string]any
	for _, row := range rows[1:] {
		rating, _ := strconv.Atoi(row[1])
		documents = append(documents, map[string]any{"group": row[0], "rating": rating, "date": row[2], "text": row[4]})
	}
	request, _ := json.Marshal(map[string]any{"documents": documents})
	var got chorus.Report
	if err := json.Unmarshal([]byte(posted(t, serving(t)+"/v1/summarize", "application/json", request)), &got); err != nil {
		t.Fatal(err)
	}
	// The command line names its file, and counts the header as a row.
	out, _, _ := piped(t, releases(), "summarize", "-", "--format", "json")
	var want chorus.Report
	if err := json.Unmarshal([]byte(out), &want); err != nil {
		t.Fatal(err)
	}
	inArray := func(sentences []chorus.Sentence) {
		for i := range sentences {
			sentences[i].Source = chorus.Source{Row: sentences[i].Row - 1}
		}
	}
	for _, summary := range append(want.Groups, *want.Overall) {
		inArray(summary.Sentences)
		for _, point := range summary.Points {
			inArray(point.Quotes)
		}
		for _, theme := range summary.Themes {
			inArray(theme.Quotes)
		}
	}
	if !reflect.DeepEqual(got, want) || got.Overall.Trend == nil {
		t.Errorf("got %+v\nwant %+v", got, want)
	}
}

func TestServeRefusesAnOpenAddressAndBadLimits(t *testing.T) {
	t.Setenv("CHORUS_TOKEN", "")
	for flag, want := range map[string]string{"--addr=:0": "CHORUS_TOKEN", "--max-body=0": "above 0"} {
		if _, said, status := piped(t, "", "serve", flag); status != exitUsage || !strings.Contains(said, want) {
			t.Errorf("%s: exit %d, %s", flag, status, said)
		}
	}
}
