package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chorus/chorus"
)

const sample = "../../examples/reviews.csv"

func TestSentencesListsTheRowsBehindEachCount(t *testing.T) {
	report := pipedJSON[chorus.Report](t, "", "summarize", sample)
	rows := func(theme, group string) int {
		out, _, _ := piped(t, "", "sentences", sample, "--theme", theme, "--polarity", "negative", "--format", "jsonl")
		distinct := map[string]bool{}
		for line := range strings.Lines(out) {
			if place, _, _ := strings.Cut(line, `"text"`); strings.Contains(place, group) {
				distinct[place] = true
			}
		}
		return len(distinct)
	}
	for _, summary := range []chorus.Summary{*report.Overall, report.Groups[1]} {
		for _, theme := range summary.Themes[:4] {
			if got := rows(theme.Name, summary.Group); got != theme.Negative {
				t.Errorf("%q, %s: %d rows behind a count of %d", summary.Group, theme.Name, got, theme.Negative)
			}
		}
	}
}

func TestExitStatus(t *testing.T) {
	for _, c := range []struct {
		input, flags string
		status       int
		says         string
	}{
		{"text\nFine kettle.\n", "", 0, `text "text"`},
		{"", "", exitFailure, "empty"},
		{"text,rating\nFine kettle.,5\n\"Broken quote,4\nMore.,3\n", "", exitFailure, "row 3"},
		{"text\nFine kettle.\n", "--text body", exitFailure, "body"},
		{"text\nFine kettle.\n", "--method best", exitUsage, "--method must be one of"},
		{"text\nFine kettle.\n", "--sentences 0", exitUsage, "--sentences"},
		{"text\nFine kettle.\n", "--format pdf", exitUsage, "pdf"},
		{"text\nFine kettle.\n", "--nonsense", exitUsage, "--help"},
	} {
		_, said, status := piped(t, c.input, append([]string{"summarize", "-"}, strings.Fields(c.flags)...)...)
		if status != c.status || !strings.Contains(said, c.says) {
			t.Errorf("%q %s: status %d, said %q", c.input, c.flags, status, said)
		}
	}
}

func TestOutLosesNothing(t *testing.T) {
	folder := t.TempDir()
	kept := filepath.Join(folder, "kept.csv")
	const content = "text\nFine kettle.\n"
	if err := os.WriteFile(kept, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	for _, input := range []string{kept, folder, "-"} {
		_, said, status := piped(t, "text,rating\n\"Broken quote,4\n", "summarize", input, "--out", kept)
		if now, _ := os.ReadFile(kept); status == 0 || string(now) != content {
			t.Errorf("%s: status %d, said %q, left %q", input, status, said, now)
		}
	}
}
