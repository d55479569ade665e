package main

import (
	"errors"
	"io"
	"log"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestThePageIsWrittenFromTheDataGiven(t *testing.T) {
	log.SetOutput(io.Discard)
	const review = "The kettle boils fast. Its lid is loose. The handle stays cool."
	files := map[string]string{"reviews/datafiniti.csv": "product,text\nkettle," + review + "\nkettle,It boils water fast.\n"}
	names := []string{"wikihow.test", "tifu.train", "tifu.test", "dialogsum.dev", "dialogsum.test"}
	for _, set := range reviewSets {
		names = append(names, set.name)
	}
	for _, name := range names {
		files["eval/"+name+".jsonl"] = `{"documents": ["` + review + `"], "references": ["` + review + `", "` + review + `"]}`
	}
	data := t.TempDir()
	if err := writePage(t.Context(), io.Discard, data); err == nil || !strings.HasPrefix(err.Error(), "open ") {
		t.Errorf("with no data, got %v", err)
	}
	for name, content := range files {
		path := filepath.Join(data, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(content), 0o600)); err != nil {
			t.Fatal(err)
		}
	}

	var page strings.Builder
	if err := writePage(t.Context(), &page, data); err != nil {
		t.Fatal(err)
	}
	// Each reference is the whole text, which a summary of the same length must match.
	for _, want := range []string{"| gets | 12 | 100.0 / 100.0 / 100.0 | 22.3 / 4.3 / 19.5 |", "100.0 (100.0 to 100.0), is above the paper's best", "2 Datafiniti reviews of 1 products"} {
		if !strings.Contains(page.String(), want) {
			t.Errorf("the page lacks %q", want)
		}
	}
	if strings.Contains(page.String(), "kettle") {
		t.Error("the page quotes the data")
	}
}
