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
	opts    Options
}

func newJSONLines(out *bufio.Writer, opts Options) *jsonStream {
	s := &jsonStream{out: out, opts: opts}
	s.encoder = json.NewEncoder(&s.value)
	s.encoder.SetEscapeHTML(false)
	return s
}

func newJSONList(out *bufio.Writer, key string, opts Options) *jsonStream {
	s := newJSONLines(out, opts)
	s.wrapped = true
	out.WriteString(`{"` + key + `":[`)
	return s
}

func (s *jsonStream) add(value any) error {
	if selection := s.opts.selection(); !s.wrapped && selection != nil {
		// A line must stand alone, so each is an object with one more member.
		line, err := s.encode(value)
		if err != nil {
			return err
		}
		s.out.Write(line[:len(line)-1])
		return s.write(`,"filter":`, selection, "}\n")
	} else if !s.wrapped {
		return s.write("", value, "\n")
	}
	if s.started {
		return s.write(",\n", value, "")
	}
	s.started = true
	return s.write("\n", value, "")
}

// encode returns bytes that are valid until the next call.
func (s *jsonStream) encode(value any) ([]byte, error) {
	s.value.Reset()
	err := s.encoder.Encode(value)
	return bytes.TrimSuffix(s.value.Bytes(), []byte("\n")), err
}

func (s *jsonStream) write(before string, value any, after string) error {
	encoded, err := s.encode(value)
	if err != nil {
		return err
	}
	s.out.WriteString(before)
	s.out.Write(encoded)
	_, err = s.out.WriteString(after) // A bufio.Writer keeps its first error.
	return err
}

// close ends the list. Bare lines are all of one kind, so they leave overall out.
func (s *jsonStream) close(overall *chorus.Summary) error {
	if !s.wrapped {
		return s.out.Flush()
	}
	s.out.WriteString("\n]")
	if selection := s.opts.selection(); selection != nil {
		if err := s.write(",\n\"filter\":", selection, ""); err != nil {
			return err
		}
	}
	if overall != nil {
		if err := s.write(",\n\"overall\":", overall, ""); err != nil {
			return err
		}
	}
	s.out.WriteString("}\n")
	return s.out.Flush()
}

type jsonSummaries struct{ stream *jsonStream }

func (j jsonSummaries) Group(group chorus.Summary) error    { return j.stream.add(&group) }
func (j jsonSummaries) Close(overall *chorus.Summary) error { return j.stream.close(overall) }
