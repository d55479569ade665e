package server

import (
	"encoding/json/jsontext"
	"encoding/json/v2"
	"errors"
	"fmt"
	"io"
	"math"
	"mime"
	"net/http"
	"strings"
	"time"

	"github.com/chorus/chorus"
	"github.com/chorus/chorus/internal/report"
)

const jsonType = "application/json"

func mediaType(r *http.Request) string {
	name, _, _ := mime.ParseMediaType(r.Header.Get("Content-Type"))
	return name
}

// A job is what a request asks to have summarized. Its options come only from
// JSON, where chorus.Options has no field for a path or a model.
type job struct {
	documents []chorus.Document
	options   chorus.Options
	// style is what a report says of the input.
	style report.Options
}

// A summarizeRequest is the JSON form of a job.
type summarizeRequest struct {
	Documents []document     `json:"documents"`
	Options   chorus.Options `json:"options,omitzero"`
}

// A document is a chorus.Document as clients write it.
type document struct {
	Text      string   `json:"text"`
	Group     label    `json:"group,omitempty"`
	Rating    *float64 `json:"rating,omitempty"`
	Date      date     `json:"date,omitzero"`
	ID        label    `json:"id,omitempty"`
	Author    label    `json:"author,omitempty"`
	GroupIsID bool     `json:"group_is_id,omitempty"`
	Private   []string `json:"private,omitempty"`

	Fields map[string]label `json:"fields,omitempty"`
	// Answers are joined after Text.
	Answers []surveyAnswer `json:"answers,omitempty"`
}

type surveyAnswer struct {
	Question string `json:"question"`
	Text     string `json:"text"`
}

// A label is a string or a number, kept as written.
type label string

func (l *label) UnmarshalJSONFrom(decoder *jsontext.Decoder) error {
	if decoder.PeekKind() != '0' {
		return json.UnmarshalDecode(decoder, (*string)(l))
	}
	number, err := decoder.ReadValue()
	*l = label(number)
	return err
}

// A date is a day, or a time as in RFC 3339. A time with no zone is in UTC.
type date time.Time

func (d *date) UnmarshalText(text []byte) error {
	if len(text) == 0 {
		return nil
	}
	for _, layout := range []string{time.DateOnly, time.RFC3339, "2006-01-02T15:04:05", time.DateTime} {
		if parsed, err := time.Parse(layout, string(text)); err == nil {
			*d = date(parsed)
			return nil
		}
	}
	return errors.New("write a date as 2024-03-01 or 2024-03-01T12:00:00Z")
}

func (s *Server) readJSONJob(x *exchange) (*job, error) {
	var request summarizeRequest
	if err := decodeBody(x.request.Body, &request, counting[document](s)); err != nil {
		return nil, err
	}
	if len(request.Documents) == 0 {
		return nil, errors.New(`there are no documents; send {"documents": [{"text": "..."}]}`)
	}
	j := &job{documents: make([]chorus.Document, len(request.Documents)), options: request.Options}
	for i, d := range request.Documents {
		j.documents[i] = chorus.Document{
			Text: d.Text, Group: string(d.Group), Rating: d.Rating, Date: time.Time(d.Date),
			GroupIsID: d.GroupIsID, Private: d.Private, Author: string(d.Author), ID: string(d.ID), Row: i + 1,
		}
		if err := addAnswers(&j.documents[i], d.Answers); err != nil {
			return nil, err
		}
		if len(d.Fields) > 0 {
			j.documents[i].Fields = make(map[string]string, len(d.Fields))
		}
		for name, value := range d.Fields {
			j.documents[i].Fields[name] = string(value)
		}
	}
	return j, nil
}

func addAnswers(d *chorus.Document, answers []surveyAnswer) error {
	const mostAnswers = 200
	if len(answers) > mostAnswers {
		return fmt.Errorf("document %d has more than %d answers", d.Row, mostAnswers)
	}
	var text strings.Builder
	for _, a := range answers {
		if len(d.Text)+text.Len() > 0 {
			text.WriteString("\n\n")
		}
		d.Answers = append(d.Answers, chorus.SurveyAnswer{Question: a.Question, Start: len(d.Text) + text.Len()})
		text.WriteString(a.Text)
	}
	d.Text += text.String()
	return nil
}

// counting stops a decoder at the limit of documents, each a T. Counting them
// afterwards would be too late, since "{}," makes a hundred bytes of three.
func counting[T any](s *Server) *json.Unmarshalers {
	count := 0
	return json.UnmarshalFromFunc(func(*jsontext.Decoder, *T) error {
		if count++; count > s.config.Documents {
			return s.tooManyDocuments()
		}
		return errors.ErrUnsupported // Decode it as usual.
	})
}

// wholeNumbers takes 3.0 for an integer, as JSON Schema does.
var wholeNumbers = json.UnmarshalFromFunc(func(decoder *jsontext.Decoder, n *int) error {
	const largestExact = 1 << 53
	if decoder.PeekKind() != '0' {
		return errors.ErrUnsupported
	}
	var number float64
	if err := json.UnmarshalDecode(decoder, &number); err != nil {
		return err
	}
	if *n = int(number); float64(*n) != number || math.Abs(number) > largestExact {
		return errors.New("this must be a whole number of at most 15 digits")
	}
	return nil
})

func (s *Server) tooManyDocuments() error {
	return refuse(http.StatusRequestEntityTooLarge,
		"There are more records than the limit of %d. Split them, or start the server with a larger --max-documents.", s.config.Documents)
}

// decodeBody refuses a name that is not known, and does not pass it over.
func decodeBody(body io.Reader, value any, more ...*json.Unmarshalers) error {
	err := json.UnmarshalRead(body, value, json.WithUnmarshalers(json.JoinUnmarshalers(append(more, wholeNumbers)...)), json.RejectUnknownMembers(true))
	if p, ok := errors.AsType[*problem](err); ok {
		return p
	}
	wrong, ok := errors.AsType[*json.SemanticError](err)
	switch {
	case err == nil:
		return nil
	case !ok:
		return fmt.Errorf("the JSON cannot be read: %w", err)
	case errors.Is(err, json.ErrUnknownName):
		return fmt.Errorf("%s is not a field; /openapi.json lists them", wrong.JSONPointer)
	case wrong.JSONPointer == "":
		return errors.New("the JSON must be an object")
	case wrong.Err != nil:
		return fmt.Errorf("%s: %w", wrong.JSONPointer, wrong.Err)
	}
	return fmt.Errorf("%s holds the wrong kind of value", wrong.JSONPointer)
}
