package report

import (
	"bufio"
	"bytes"
	"encoding/json"

	"github.com/chorus/chorus"
)

// A jsonStream writes values one a line, bare or as a list inside an object.
type jsonStream struct {
	out     *bufio.Writer
	value   bytes.Buffer
	encoder *json.Encoder
	wrapped bool
	started bool
}

func newJSONLines(out *bufio.Writer) *jsonStream {
	s := &jsonStream{out: out}
	s.encoder = json.NewEncoder(&s.value)
	s.encoder.SetEscapeHTML(false)
	return s
}

func newJSONList(out *bufio.Writer, key string) *jsonStream {
	s := newJSONLines(out)
	s.wrapped = true
	out.WriteString(`{"` + key + `":[`)
	return s
}

func (s *jsonStream) add(value any) error {
	if !s.wrapped {
		return s.write("", value, "\n")
	}
	if s.started {
		return s.write(",\n", value, "")
	}
	s.started = true
	return s.write("\n", value, "")
}

func (s *jsonStream) write(before string, value any, after string) error {
	s.value.Reset()
	if err := s.encoder.Encode(value); err != nil {
		return err
	}
	s.out.WriteString(before)
	s.out.Write(bytes.TrimSuffix(s.value.Bytes(), []byte("\n")))
	_, err := s.out.WriteString(after) // A bufio.Writer keeps its first error.
	return err
}

// close ends the list. Bare lines are all of one kind, so they leave overall out.
func (s *jsonStream) close(overall *chorus.Summary) error {
	switch {
	case !s.wrapped:
	case overall == nil:
		s.out.WriteString("\n]}\n")
	default:
		if err := s.write("\n],\n\"overall\":", overall, "}\n"); err != nil {
			return err
		}
	}
	return s.out.Flush()
}

type jsonSummaries struct{ stream *jsonStream }

func (j jsonSummaries) Group(group chorus.Summary) error    { return j.stream.add(&group) }
func (j jsonSummaries) Close(overall *chorus.Summary) error { return j.stream.close(overall) }
