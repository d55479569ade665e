package input

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chorus/chorus"
)

// read returns the documents in one file.
func read(t testing.TB, name, content string, opts Options) (*Input, []chorus.Document, error) {
	in, err := OpenUploads(t.Context(), []Upload{{Name: name, Data: []byte(content)}}, opts)
	if err != nil {
		return nil, nil, err
	}
	defer in.Close()
	docs, err := in.All(t.Context())
	return in, docs, err
}

// show writes documents as "row|group|rating|date|text".
func show(docs []chorus.Document) []string {
	lines := make([]string, len(docs))
	for i, doc := range docs {
		rating, date := "", ""
		if doc.Rating != nil {
			rating = fmt.Sprint(*doc.Rating)
		}
		if !doc.Date.IsZero() {
			date = doc.Date.Format(time.DateOnly)
		}
		lines[i] = fmt.Sprintf("%d|%s|%s|%s|%s", doc.Row, doc.Group, rating, date, doc.Text)
	}
	return lines
}

// A reads case is a file with its documents, or with the words of its error.
type reads struct {
	name, file, content string
	opts                Options
	want                []string
	note, err           string
}

func checkReads(t *testing.T, cases []reads) {
	t.Helper()
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			in, docs, err := read(t, c.file, c.content, c.opts)
			if err != nil || c.err != "" {
				if err == nil || c.err == "" || !strings.Contains(err.Error(), c.err) {
					t.Fatalf("got error %v and %q, want error %q", err, show(docs), c.err)
				}
				return
			}
			if got := show(docs); !slices.Equal(got, c.want) {
				t.Errorf("%s\n got %q\nwant %q", in, got, c.want)
			}
			if notes := strings.Join(in.Notes(), "\n"); !strings.Contains(notes, c.note) || c.note == "" && notes != "" {
				t.Errorf("got notes %q, want %q", notes, c.note)
			}
		})
	}
}

// writeFiles makes a folder from names and contents.
func writeFiles(t testing.TB, files map[string]string) string {
	t.Helper()
	folder := t.TempDir()
	for name, content := range files {
		path := filepath.Join(folder, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return folder
}

// sharedData returns the path of a public data file, or skips the test.
func sharedData(t testing.TB, name string) string {
	t.Helper()
	path := filepath.Join("../../shared/data", name)
	if _, err := os.Stat(path); err != nil {
		t.Skipf("%s is absent", path)
	}
	return path
}
