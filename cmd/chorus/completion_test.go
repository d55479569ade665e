package main

import (
	"strings"
	"testing"
)

func TestCompletions(t *testing.T) {
	for line, want := range map[string]string{
		"chorus s":                           "summarize sentences serve score sweep spark",
		"chorus train u":                     "unilm",
		"chorus summarize a.csv --group":     "--group-by",
		"chorus summarize a.csv --method ge": "gets gets-cluster",
		"chorus summarize --format=js":       "--format=json --format=jsonl",
		"chorus eval --method lead,le":       "lead,lexrank lead,lead",
		"chorus eval --format ":              "text json markdown",
		"chorus eval --reference-length ":    "sentences words",
		"chorus compare --input-format p":    "parquet paragraphs",
		"chorus summarize --quiet --unm":     "--unmasked",
		"chorus summarize --out=rev":         "",
		"chorus completion ":                 "bash zsh fish",
		"chorus summarize rev":               "",
	} {
		out, _, _ := piped(t, "", "completion", "bash", "--line="+line)
		if got := strings.Join(strings.Fields(out), " "); got != want {
			t.Errorf("%q: got %q, want %q", line, got, want)
		}
	}
}
