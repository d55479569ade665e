package server

import (
	"cmp"
	"embed"
	"io"
	"io/fs"
	"net/http"
	"path"
	"slices"
	"time"

	"github.com/chorus/chorus"
	"github.com/chorus/chorus/input"
	"github.com/chorus/chorus/internal/report"
	"github.com/chorus/chorus/internal/viewer"
)

//go:embed page
var pageFiles embed.FS

// routeAssets serves each embedded file at a route of its own, so that no
// request's path ever reaches a file system. The routes mirror the source
// tree, which lets an editor follow the page's imports.
func (s *Server) routeAssets() {
	for prefix, files := range map[string]embed.FS{"/server/": pageFiles, "/viewer/": viewer.Assets} {
		names, _ := fs.Glob(files, "*/*") // Embedded files cannot fail to be read.
		for _, name := range names {
			route := prefix + name
			if path.Base(name) == "index.html" {
				route = "/{$}"
			}
			s.route(http.MethodGet, route, func(x *exchange) error {
				content, _ := files.ReadFile(name)
				// Windows can have .js registered as plain text, which a browser will not run.
				kind := map[string]string{".html": "html", ".css": "css", ".js": "javascript"}[path.Ext(name)]
				x.Header().Set("Content-Type", "text/"+kind+"; charset=utf-8")
				_, err := x.Write(content)
				return err
			})
		}
	}
}

func (s *Server) pageSettings(x *exchange) error {
	// No request may load a model, so a method is offered only if the server has what it needs.
	methods := slices.DeleteFunc(chorus.Methods(), func(method string) bool {
		_, err := chorus.New(chorus.Options{Method: method, Models: s.config.Models})
		return err != nil
	})
	return x.writeJSON(map[string]any{"methods": methods, "formats": input.Formats(), "max_body": s.config.BodyBytes, "needs_token": s.config.Token != ""})
}

// progressInterval is about as often as a progress bar is worth redrawing.
const progressInterval = 100 * time.Millisecond

// pageReport answers the page with a line of JSON for each event: "input",
// any number of "progress", and last "report" or "problem".
func (s *Server) pageReport(x *exchange) error {
	u, err := readUpload(x.request, nil)
	if err != nil {
		return err
	}
	x.Header().Set("Content-Type", contentType(report.JSONL))
	if err := s.sendReport(x, u); err != nil {
		p := problemOf(s.explainLimit(err))
		x.event("problem", p)
		x.status = p.Status // For the log: the page was sent 200 with the first event.
	}
	return nil
}

func (s *Server) sendReport(x *exchange, u *upload) error {
	j, described, err := s.readUploadJob(x, u)
	if described != nil {
		x.event("input", described)
	}
	if err != nil {
		return err
	}
	var last time.Time
	j.options.Browsable = true
	j.options.Progress = func(done, total int) {
		if time.Since(last) >= progressInterval {
			last = time.Now()
			x.event("progress", float64(done)/float64(total))
		}
	}
	summarizer, err := s.summarizerFor(x, j)
	if err != nil {
		return err
	}
	data := report.NewViewerData(x, j.reportOptions(x.request))
	overall, err := summarizer.Each(x.request.Context(), j.documents, data.Group)
	if err != nil {
		return err
	}
	_, opening := io.WriteString(x, `{"report":`)
	err = data.Close(overall)
	_, closing := io.WriteString(x, "}\n")
	return cmp.Or(opening, err, closing)
}

// event sends a line at once. If the page has left, the request's context says so.
func (x *exchange) event(name string, value any) {
	if x.writeLine(map[string]any{name: value}) == nil {
		_ = http.NewResponseController(x).Flush()
	}
}
