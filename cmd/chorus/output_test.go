package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestOutIsWhatItsEndingPromises(t *testing.T) {
	for flags, start := range map[string]string{
		"a.htm": "<!doctype", "a.NDJSON": `{"group"`, "a.markdown": "## Reviews", "a.log": "Reviews", "a --format md": "## Reviews",
		"a.pdf --format text": "Reviews", "a.pdf": "", "a.xlsx": "", "a.csv.gz": "",
	} {
		args := strings.Fields(flags)
		args[0] = filepath.Join(t.TempDir(), args[0])
		_, said, status := piped(t, "text\nFine kettle.\n", append([]string{"summarize", "-", "--out"}, args...)...)
		written, err := os.ReadFile(args[0])
		if refused := start == ""; refused != (status == exitUsage) || refused != (err != nil) || !strings.HasPrefix(string(written), start) {
			t.Errorf("%s: status %d, said %q, wrote %.20q", flags, status, said, written)
		}
	}
}

func TestRowsWithNoProductAndEscapes(t *testing.T) {
	const table = "product,text\nLamp\x1b[1m,\x1b[2J\x1b[31mIt is dim\x1b[0m.\n,\x1b]8;;x\x1b\\Fine\x1b]8;;\a kettle.\n"
	out, _, _ := piped(t, table, "summarize", "-")
	for _, want := range []string{"\n(no product)\n", "\nLamp\n", "• It is dim.\n", "• Fine kettle.\n"} {
		if !strings.Contains(out, want) {
			t.Errorf("%q is not in:\n%s", want, out)
		}
	}
}
