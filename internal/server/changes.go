package server

import (
	"errors"

	"github.com/chorus/chorus/internal/convert"
	"github.com/chorus/chorus/internal/report"
)

func (s *Server) changes(x *exchange) error {
	parameters := x.request.URL.Query()
	format, unknown := formatOf(x.request)
	query, err := convert.ParseSince(parameters.Get("since"), "")
	if err = errors.Join(err, unknown); err != nil {
		return err
	}
	query.Point, query.Rows = parameters.Get("point"), format == report.HTML || parameters.Get("rows") == "true"
	j, err := s.readJob(x)
	if err != nil {
		return err
	}
	summarizer, err := s.summarizerFor(x, j)
	if err != nil {
		return err
	}
	found, err := summarizer.Changes(x.request.Context(), j.documents, query)
	if err != nil {
		return err
	}
	x.Header().Set("Content-Type", contentType(format))
	return report.WriteChanges(x, found, format, j.reportOptions(x.request))
}
