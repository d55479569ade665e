package server

import (
	"cmp"
	"errors"

	"github.com/chorus/chorus/internal/convert"
	"github.com/chorus/chorus/internal/report"
)

func (s *Server) changes(x *exchange) error {
	parameters := x.request.URL.Query()
	format := cmp.Or(report.FormatNamed(parameters.Get("format")), report.JSON)
	query, err := convert.ParseSince(parameters.Get("since"), "")
	if err = errors.Join(err, format.CheckForChanges()); err != nil {
		return err
	}
	query.Point = parameters.Get("point")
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
