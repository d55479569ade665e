package report

import (
	"bufio"
	"bytes"
	"cmp"
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"html"
	"io/fs"
	"strings"
	"sync"

	"github.com/chorus/chorus"
)

// Viewer holds the style sheets and JavaScript modules that draw a report, under
// "viewer/". A file has them inline, and the server's page imports them.
//
//go:embed viewer
var Viewer embed.FS

// htmlReport writes the viewer and its data as one file.
type htmlReport struct {
	out  *bufio.Writer
	data *viewerData
	// fallback shows where scripts do not run, as in a mail program's preview.
	fallback *digest
	plain    bytes.Buffer
}

func newHTMLReport(out *bufio.Writer, opts Options) *htmlReport {
	h := &htmlReport{out: out, data: newViewerData(opts)}
	opts.Width, opts.Color, opts.Limit = maxWidth, false, terminalGroups
	h.fallback = newDigest(bufio.NewWriter(&h.plain), &textPage{opts}, opts)
	h.fallback.forTheRest = "Open this file in a browser to see them all."
	return h
}

func (h *htmlReport) Group(group chorus.Summary) error {
	if err := h.data.add(&group); err != nil {
		return err
	}
	return h.fallback.Group(*h.data.opts.masked(&group))
}

func (h *htmlReport) Close(overall *chorus.Summary) error {
	if overall != nil {
		overall = h.data.opts.masked(overall)
	}
	if err := h.fallback.Close(overall); err != nil {
		return err
	}
	if err := writeHTML(h.out, h.data.title(), h.plain.String(), func() error { return h.data.write(h.out, overall) }); err != nil {
		return err
	}
	return h.out.Flush()
}

func writeHTMLComparison(out *bufio.Writer, c *chorus.Comparison, opts Options) error {
	var plain bytes.Buffer
	(&textPage{Options{Width: maxWidth}}).comparison(&plain, c)
	title := opts.maskName(cmp.Or(opts.Title, "Comparison"))
	return writeHTML(out, title, plain.String(), func() error {
		return json.NewEncoder(out).Encode(map[string]any{"title": title, "comparison": c})
	})
}

// writeHTML writes the page around its data. encoding/json escapes < and >, so
// no data can end its script element, and the policy lets nothing load or run
// but the viewer.
func writeHTML(out *bufio.Writer, title, fallback string, writeData func() error) error {
	style, script := inlineViewer()
	fmt.Fprintf(out, `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src '%s'; script-src '%s'; img-src data:; base-uri 'none'; form-action 'none'">
<title>%s · chorus</title>
<link rel="icon" href="data:,">
<style>%s</style>
<div id="report"></div>
<noscript><pre>%s</pre></noscript>
<script id="data" type="application/json">`,
		hashSource(style), hashSource(script), html.EscapeString(oneLine(title)), style, html.EscapeString(fallback))
	if err := writeData(); err != nil {
		return err
	}
	_, err := fmt.Fprintf(out, "</script>\n<script type=\"module\">%s</script>\n</html>\n", script)
	return err
}

func hashSource(source string) string {
	sum := sha256.Sum256([]byte(source))
	return "sha256-" + base64.StdEncoding.EncodeToString(sum[:])
}

// inlineViewer joins the viewer's files. Its modules keep each import on one
// line, declare no name twice and run nothing as they load, so without their
// imports they are one module.
var inlineViewer = sync.OnceValues(func() (style, script string) {
	join := func(pattern string) string {
		var joined strings.Builder
		names, _ := fs.Glob(Viewer, pattern) // Embedded files cannot fail to be read.
		for _, name := range names {
			source, _ := Viewer.ReadFile(name)
			// A browser hashes line feeds, whatever the checkout has.
			for line := range strings.Lines(strings.ReplaceAll(string(source), "\r", "")) {
				if !strings.HasPrefix(line, "import ") {
					joined.WriteString(line)
				}
			}
		}
		return joined.String()
	}
	return join("viewer/*.css"),
		join("viewer/*.js") + `showReport(document.getElementById("report"), JSON.parse(document.getElementById("data").textContent));`
})
