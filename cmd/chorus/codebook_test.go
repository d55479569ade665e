package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestCodebookKeepsAnEditedBookAndEveryFormatListsWhatItLacks(t *testing.T) {
	const sample, edited = "../../examples/reviews.csv", "version: 1\npoints:\n  - name: The zip is stuck\n    polarity: negative\n"
	book := filepath.Join(t.TempDir(), "book.yaml")
	if err := os.WriteFile(book, []byte(edited), 0o600); err != nil {
		t.Fatal(err)
	}
	for format, apart := range map[string]string{
		"text": "Complaints not in the codebook", "markdown": "| Complaints not in the codebook |", "csv": ",overall_not_in_codebook,",
		"json": `"not_in_codebook":`, "jsonl": `"not_in_codebook":`,
	} {
		out, said, _ := piped(t, "", "summarize", sample, "--codebook", book, "--format", format)
		if !strings.Contains(out, "The zip is stuck") || !strings.Contains(out, apart) {
			t.Errorf("%s: %s%.600s", format, said, out)
		}
	}
	for range 2 {
		if _, said, status := piped(t, "", "codebook", sample, "--out", book); status != 0 {
			t.Fatal(said)
		}
	}
	kept, _ := os.ReadFile(book + ".1.bak")
	if all, _ := filepath.Glob(book + "*"); string(kept) != edited || len(all) != 2 {
		t.Errorf("kept %q, in %q", kept, all)
	}
	if err := os.WriteFile(book, []byte(edited+"    exmples: [Jams]\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	if _, said, status := piped(t, "", "sentences", sample, "--codebook", book); status != exitUsage || !strings.Contains(said, "book.yaml, line 5: ") {
		t.Errorf("status %d, %s", status, said)
	}
}
