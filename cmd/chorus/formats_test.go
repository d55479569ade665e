package main

import (
	"encoding/json/v2"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestFilesThatAreEasilyMisread(t *testing.T) {
	for _, c := range []struct{ file, groups, shown, said string }{
		{file: "stray-quotes.tsv", groups: "A 5"},
		{file: "bare-cr.csv", groups: " 12"},
		{file: "paste-with-comma.txt", groups: " 10"},
		{file: "decimal-ids.parquet", groups: "1234567890123456789 2, 1234567890123456790 2"},
		{file: "partitioned", groups: "Kettle 30, Lamp 30"},
		{file: "merged-block.xlsx", groups: "earbuds 2, kettle 2"},
		{file: "escaped-emoji.xlsx", groups: "kettle 4", shown: "😀"},
		{file: "workbook-elsewhere.xlsx", groups: "kettle 4"},
		{file: "uncalculated-formulas.xlsx", groups: "Café Lamp 30, Kettle 30", said: "60 formulas never calculated"},
		{file: "formulas-left-at-zero.xlsx", groups: "Lamp 2", said: "2 formulas never calculated"},
		{file: "html-table.xls", said: "this is a web page"},
		{file: "mac-roman.csv", groups: "Kettle 30", said: "read as macintosh"},
	} {
		out, said, status := piped(t, "", "summarize", "../../testdata/faults/"+c.file, "--format", "jsonl", "--sentences", "9")
		var groups []string
		for line := range strings.Lines(out) {
			var group struct {
				Name      string `json:"group"`
				Documents int    `json:"documents"`
			}
			if err := json.Unmarshal([]byte(line), &group); err != nil {
				t.Fatal(err)
			}
			groups = append(groups, fmt.Sprint(group.Name, " ", group.Documents))
		}
		if strings.Join(groups, ", ") != c.groups || (status == 0) != (c.groups != "") || !strings.Contains(out, c.shown) || !strings.Contains(said, c.said) {
			t.Errorf("%s: status %d, groups %q, said %q", c.file, status, groups, said)
		}
	}
}

func TestOwnOutputIsNeverReviews(t *testing.T) {
	const table = "product,rating,text\nLamp,2,It is dim.\nLamp,1,The switch broke.\nKettle,5,It boils fast.\n"
	folder := t.TempDir()
	export := filepath.Join(folder, "export.csv")
	if err := os.WriteFile(export, []byte(table), 0o600); err != nil {
		t.Fatal(err)
	}
	want, _, _ := piped(t, "", "summarize", folder)
	for i, command := range []string{"summarize", "summarize --group-by none", "sentences", "sentences --polarity neutral", "compare --a Lamp --b Kettle"} {
		for _, ending := range []string{"txt", "md", "html", "json", "jsonl", "csv"} {
			if ending == "html" && strings.HasPrefix(command, "sentences") {
				continue
			}
			result := filepath.Join(folder, fmt.Sprint(i, ".", ending))
			for range 2 { // The second run replaces the first one's result.
				if _, said, status := piped(t, "", append(strings.Fields(command), folder, "--out", result)...); status != 0 {
					t.Fatalf("%s to .%s: status %d, %s", command, ending, status, said)
				}
			}
			if written, _ := os.ReadFile(result); len(written) == 0 {
				continue
			}
			if _, said, status := piped(t, "", "summarize", result); status == 0 || !strings.Contains(said, "chorus wrote this file") {
				t.Errorf("%s to .%s, read again: status %d, %s", command, ending, status, said)
			}
		}
	}
	if err := os.WriteFile(filepath.Join(folder, "book.yaml"), []byte("# Ours\nversion: 1\npoints:\n  - name: Dim\n    polarity: negative\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	if got, said, _ := piped(t, "", "summarize", folder); got != want || !strings.Contains(said, "since chorus wrote it") {
		t.Errorf("beside its results, the export gave\n%s%s\nwant\n%s", said, got, want)
	}
	if _, said, status := piped(t, "", "summarize", folder, "--out", export); status != exitUsage {
		t.Errorf("writing over the export: status %d, %s", status, said)
	}
}
