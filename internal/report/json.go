package report

import (
	"bufio"
	"bytes"
	"encoding/json"

	"github.com/chorus/chorus"
)

// A JSONStream writes values one a line, bare or as a list inside an object.
type JSONStream struct {
	out     *bufio.Writer
	value   bytes.Buffer
	encoder *json.Encoder
	wrapped bool
	started bool
	opts    Options
}

// NewJSONLines returns a stream of bare lines.
func NewJSONLines(out *bufio.Writer, opts Options) *JSONStream {
	s := &JSONStream{out: out, opts: opts}
	s.encoder = json.NewEncoder(&s.value)
	s.encoder.SetEscapeHTML(false)
	return s
}

// NewJSONList returns a stream of the list that is an object's key.
func NewJSONList(out *bufio.Writer, key string, opts Options) *JSONStream {
	s := NewJSONLines(out, opts)
	s.wrapped = true
	out.WriteString(`{"` + key + `":[`)
	return s
}

// Add writes the next value.
func (s *JSONStream) Add(value any) error {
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
func (s *JSONStream) encode(value any) ([]byte, error) {
	s.value.Reset()
	err := s.encoder.Encode(value)
	return bytes.TrimSuffix(s.value.Bytes(), []byte("\n")), err
}

func (s *JSONStream) write(before string, value any, after string) error {
	encoded, err := s.encode(value)
	if err != nil {
		return err
	}
	s.out.WriteString(before)
	s.out.Write(encoded)
	_, err = s.out.WriteString(after) // A bufio.Writer keeps its first error.
	return err
}

// Close ends the list. Bare lines are all of one kind, so they leave overall out.
func (s *JSONStream) Close(overall *chorus.Summary) error {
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

type jsonSummaries struct{ stream *JSONStream }

func (j jsonSummaries) Group(group chorus.Summary) error    { return j.stream.Add(&group) }
func (j jsonSummaries) Close(overall *chorus.Summary) error { return j.stream.Close(overall) }
