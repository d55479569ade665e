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
		"chorus summarize rev":               "",
	} {
		out, _, _ := piped(t, "", "completion", "bash", "--line="+line)
		if got := strings.Join(strings.Fields(out), " "); got != want {
			t.Errorf("%q: got %q, want %q", line, got, want)
		}
	}
}
