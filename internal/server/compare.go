package server

import (
	"errors"
	"net/http"

	"github.com/chorus/chorus"
	"github.com/chorus/chorus/internal/report"
	"github.com/chorus/chorus/internal/side"
)

func (s *Server) compare(x *exchange) error {
	format, err := formatOf(x.request)
	if err != nil {
		return err
	}
	comparison, style, err := s.compareUpload(x, format == report.HTML)
	if err != nil {
		return err
	}
	x.Header().Set("Content-Type", contentType(format))
	return report.WriteComparison(x, comparison, format, style)
}

// pageCompare answers the page with a comparison and the reviews behind it.
func (s *Server) pageCompare(x *exchange) error {
	comparison, style, err := s.compareUpload(x, true)
	if err != nil {
		return err
	}
	x.Header().Set("Content-Type", jsonType)
	return report.WriteViewerComparison(x, comparison, style)
}

// compareUpload reads a form whose parts "a" and "b" are as the flags of chorus compare.
func (s *Server) compareUpload(x *exchange, browsable bool) (_ *chorus.Comparison, style report.Options, err error) {
	if mediaType(x.request) != formType {
		return nil, style, refuse(http.StatusUnsupportedMediaType, "Send a file as %s.", formType)
	}
	var termsOfA, termsOfB []string
	u, err := readUpload(x.request, map[string]*[]string{"a": &termsOfA, "b": &termsOfB})
	if err != nil {
		return nil, style, err
	}
	if len(termsOfA) == 0 {
		return nil, style, errors.New(`say what to compare in a part named "a": a product, a file, FIELD=VALUE or FROM..UNTIL`)
	}
	j, _, err := s.readUploadJob(x, u)
	if err != nil {
		return nil, style, err
	}
	a, b, err := side.Export{All: j.documents, Filter: func(where []string, since, until string) ([]chorus.Document, error) {
		u.options.Where, u.options.Since, u.options.Until = where, since, until
		filtered, _, err := s.readUploadJob(x, u)
		if err != nil {
			return nil, err
		}
		return filtered.documents, nil
	}}.Named(termsOfA, termsOfB)
	if err != nil {
		return nil, style, err
	}
	j.options.Browsable = browsable
	summarizer, err := s.summarizerFor(x, j)
	if err != nil {
		return nil, style, err
	}
	comparison, err := summarizer.Compare(x.request.Context(), a, b)
	return comparison, j.reportOptions(x.request), err
}
