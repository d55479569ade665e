package server

import (
	"bytes"
	"cmp"
	"net/http"

	"github.com/chorus/chorus/internal/annotate"
	"github.com/chorus/chorus/internal/format"
	"github.com/chorus/chorus/internal/tabular"
)

var tableTypes = map[format.Kind]string{
	format.CSV:     "text/csv; charset=utf-8",
	format.JSONL:   "application/jsonl",
	format.Parquet: "application/vnd.apache.parquet",
	format.XLSX:    "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}

func (s *Server) annotate(x *exchange) error {
	kind := cmp.Or(format.Kind(x.request.URL.Query().Get("format")), format.CSV)
	if err := tabular.Check(kind); err != nil {
		return err
	}
	if mediaType(x.request) != formType {
		return refuse(http.StatusUnsupportedMediaType, "Send a file as %s.", formType)
	}
	u, err := readUpload(x.request, nil)
	if err != nil {
		return err
	}
	export, j, err := s.openUpload(x, u)
	if err != nil {
		return err
	}
	defer export.Close()
	summarizer, err := s.summarizerFor(x, j)
	if err != nil {
		return err
	}
	// A row of JSON repeats every column's name, so a small file can make a very large answer.
	table := boundedBuffer{most: 4 * s.config.UnpackedBytes}
	if _, err := annotate.Write(x.request.Context(), &table, kind, export, summarizer); err != nil {
		return err
	}
	x.documents = export.Records
	x.Header().Set("Content-Type", tableTypes[kind])
	_, err = table.held.WriteTo(x)
	return err
}

type boundedBuffer struct {
	held bytes.Buffer
	most int64
}

func (b *boundedBuffer) Write(p []byte) (int, error) {
	if int64(b.held.Len()+len(p)) > b.most {
		return 0, refuse(http.StatusRequestEntityTooLarge,
			"The answer is over the limit of %d bytes. Ask for parquet, or start the server with a larger --max-unpacked.", b.most)
	}
	return b.held.Write(p)
}
