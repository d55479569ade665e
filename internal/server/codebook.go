package server

import (
	"cmp"
	"errors"
	"io"
	"strings"

	"github.com/chorus/chorus"
	"github.com/chorus/chorus/codebook"
)

func (s *Server) codebook(x *exchange) error {
	format := cmp.Or(x.request.URL.Query().Get("format"), "json")
	if format != "json" && format != "yaml" {
		return errors.New("the format of a codebook must be json or yaml")
	}
	j, err := s.readJob(x)
	if err != nil {
		return err
	}
	summarizer, err := s.summarizerFor(x, j)
	if err != nil {
		return err
	}
	book, err := summarizer.Codebook(x.request.Context(), func(yield func(chorus.Document, error) bool) {
		for _, document := range j.documents {
			if !yield(document, nil) {
				return
			}
		}
	})
	if errors.Is(err, chorus.ErrNoPoints) {
		book = &codebook.Book{Version: codebook.Version} // for the caller to add to
	} else if err != nil {
		return err
	}
	if format == "json" {
		return x.writeJSON(book)
	}
	x.Header().Set("Content-Type", "application/yaml")
	return book.Write(x)
}

// pageCodebook checks a codebook that the page has edited or loaded, and answers with it as an option and as a file.
func (s *Server) pageCodebook(x *exchange) error {
	text, err := io.ReadAll(io.LimitReader(x.request.Body, codebook.MaxBytes+1))
	if err != nil {
		return err
	}
	book, err := codebook.Parse(text)
	if err != nil {
		return err
	}
	var file strings.Builder
	if err := book.Write(&file); err != nil {
		return err
	}
	return x.writeJSON(map[string]any{"book": book, "yaml": file.String()})
}
