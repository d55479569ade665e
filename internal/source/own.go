package source

import (
	"context"
	"errors"
	"regexp"
	"strings"
	"sync"
)

var errOwnOutput = errors.New("chorus wrote this file, and does not read its own results as reviews; give it the export that they came from")

// ownOutput matches the start of what summarize, sentences, compare and codebook write. A
// test in cmd/chorus holds it to every format. JSON may have been indented
// since, and CSV saved again by a spreadsheet.
var ownOutput = sync.OnceValue(func() *regexp.Regexp {
	const count = `[\d,]+ (?:review|sentence|rating)s?\b`
	fields := func(names string) string { return strings.ReplaceAll(names, " ", `"?[,;\t]"?`) }
	keys := func(names string) string {
		return `\{\s*"` + strings.ReplaceAll(names, " ", `":\s*(?:"(?:[^"\\]|\\.)*"|[\d.]+),\s*"`) + `":`
	}
	return regexp.MustCompile(`^\s*(?:` + strings.Join([]string{
		`(?:.+\n){1,3}(?:─)+\r?\n(?:About “|` + count + `)`,
		`A  .*\n +` + count,
		`##? .*\n\s*(?:\*\*About “|\*\*` + count + `|[\d,]+ sentences? in [\d,]+ row|- \*\*A:\*\* )`,
		`\*?In all, ` + count + ` in `,
		`"?` + fields("group kind text file row"),
		`"?` + fields("group file row id text cleaned"),
		`"?` + fields("theme polarity a a_documents"),
		`(?:\{\s*"(?:groups|sentences)":\s*\[\s*)?(?:` + keys("group documents duplicates") + `|\{\s*"group":(?s:.*)"cleaned":\s*"[^"]*",\s*"score":)`,
		`\{\s*"sentences":\s*\[\s*\]\s*\}`,
		`\{\s*"a":\s*` + keys("name documents"),
		`(?:#.*\s+)*version: \d+\s+points:|# A chorus codebook`,
		`<!doctype html>(?s:.*) · chorus</title>`,
	}, "|") + `)`)
})

func isOwnOutput(head []byte) bool { return ownOutput().Match(head) }

// IsOutput reports whether chorus wrote the file at path.
func IsOutput(path string) bool {
	head, err := (&File{Name: path, Size: headBytes, meter: &meter{}}).head(context.Background())
	return err == nil && isOwnOutput(head)
}
