// Package viewer is the HTML report: the scripts and style sheets that draw it, the
// data that they draw, and the one file that holds both.
package viewer

import (
	"bufio"
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"fmt"
	"html"
	"io/fs"
	"strings"
	"sync"
)

// Assets holds the style sheets and JavaScript modules that draw a report, under
// "assets/". A file has them inline, and the server's page imports them.
//
//go:embed assets
var Assets embed.FS

// WritePage writes the page around its data. encoding/json escapes < and >, so
// no data can end its script element, and the policy lets nothing load or run
// but the viewer.
func WritePage(out *bufio.Writer, title, fallback string, writeData func() error) error {
	style, script := inlineAssets()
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
		hashSource(style), hashSource(script), html.EscapeString(title), style, html.EscapeString(fallback))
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

// inlineAssets joins the viewer's files. Its modules keep each import on one
// line, declare no name twice and run nothing as they load, so without their
// imports they are one module.
var inlineAssets = sync.OnceValues(func() (style, script string) {
	join := func(pattern string) string {
		var joined strings.Builder
		names, _ := fs.Glob(Assets, pattern) // Embedded files cannot fail to be read.
		for _, name := range names {
			source, _ := Assets.ReadFile(name)
			// A browser hashes line feeds, whatever the checkout has.
			for line := range strings.Lines(strings.ReplaceAll(string(source), "\r", "")) {
				if !strings.HasPrefix(line, "import ") {
					joined.WriteString(line)
				}
			}
		}
		return joined.String()
	}
	return join("assets/*.css"),
		join("assets/*.js") + `onpopstate = showReport(document.getElementById("report"), JSON.parse(document.getElementById("data").textContent));`
})
