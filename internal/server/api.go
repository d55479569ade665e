package server

import (
	"bytes"
	"cmp"
	"encoding/json/jsontext"
	"encoding/json/v2"
	"errors"
	"net/http"
	"sync"

	"github.com/chorus/chorus"
	"github.com/chorus/chorus/internal/eval"
	"github.com/chorus/chorus/internal/report"
	"github.com/chorus/chorus/metric"
)

func contentType(format report.Format) string {
	switch format {
	case report.JSON, report.JSONL:
		return "application/" + string(format)
	case report.Text:
		return "text/plain; charset=utf-8"
	}
	return "text/" + string(format) + "; charset=utf-8"
}

func formatOf(r *http.Request) (report.Format, error) {
	format := cmp.Or(report.FormatNamed(r.URL.Query().Get("format")), report.JSON)
	return format, format.Check()
}

func (s *Server) summarize(x *exchange) error {
	format, err := formatOf(x.request)
	if err != nil {
		return err
	}
	j, err := s.readJob(x)
	if err != nil {
		return err
	}
	j.options.Browsable = format == report.HTML
	j.options.SkipOverall = format == report.JSONL // which has no place for it
	summarizer, err := s.summarizerFor(x, j)
	if err != nil {
		return err
	}
	// The whole result is made before any is sent, so that a failure is never half an answer.
	result, err := summarizer.Summarize(x.request.Context(), j.documents)
	if err != nil {
		return err
	}
	style := j.reportOptions(x.request)
	style.Grouped, style.Polarity = len(result.Groups) > 1, j.options.Polarity
	writer, err := report.New(x, format, style)
	if err != nil {
		return err
	}
	x.Header().Set("Content-Type", contentType(format))
	return report.Write(writer, result)
}

func (s *Server) readJob(x *exchange) (*job, error) {
	switch mediaType(x.request) {
	case jsonType:
		return s.readJSONJob(x)
	case formType:
		u, err := readUpload(x.request, nil)
		if err != nil {
			return nil, err
		}
		j, _, err := s.readUploadJob(x, u)
		return j, err
	}
	return nil, refuse(http.StatusUnsupportedMediaType, "Send JSON with Content-Type: %s, or a file as %s.", jsonType, formType)
}

func (j *job) reportOptions(r *http.Request) report.Options {
	style, query := j.style, r.URL.Query()
	style.Masked = query.Get("masked") == "true"
	style.Unmasked = query.Get("unmasked") == "true" && !style.Masked
	return style
}

func (s *Server) summarizerFor(x *exchange, j *job) (*chorus.Summarizer, error) {
	x.documents = len(j.documents)
	j.options.Models, j.options.SentimentModel = s.config.Models, s.config.SentimentModel
	if x.small {
		return s.summarizers.get(j.options)
	}
	return chorus.New(j.options)
}

// A summarizerCache keeps the summarizers of small requests, for which looking
// words up afresh would be most of the work.
type summarizerCache struct {
	lock      sync.Mutex
	byOptions map[string]*chorus.Summarizer
}

const mostSummarizers = 16

func (c *summarizerCache) get(opts chorus.Options) (*chorus.Summarizer, error) {
	key, err := json.Marshal([]any{opts, opts.Browsable, opts.SkipOverall}, json.Deterministic(true))
	if err != nil {
		return nil, err
	}
	c.lock.Lock()
	summarizer := c.byOptions[string(key)]
	c.lock.Unlock()
	if summarizer != nil {
		return summarizer, nil
	}
	opts.Workers = 1 // The other cores have other requests.
	if summarizer, err = chorus.New(opts); err != nil {
		return nil, err
	}
	c.lock.Lock()
	defer c.lock.Unlock()
	if c.byOptions == nil || len(c.byOptions) == mostSummarizers {
		c.byOptions = map[string]*chorus.Summarizer{}
	}
	c.byOptions[string(key)] = summarizer
	return summarizer, nil
}

// A scoreRequest holds one case or a list of them, each as in a line of chorus score.
type scoreRequest struct {
	Summary    *string          `json:"summary,omitzero"`
	References []string         `json:"references,omitempty"`
	Cases      []jsontext.Value `json:"cases,omitempty"`
	Measures   []string         `json:"measures,omitempty"`
	NoStem     bool             `json:"no_stem,omitzero"`
}

func (s *Server) score(x *exchange) error {
	if mediaType(x.request) != jsonType {
		return refuse(http.StatusUnsupportedMediaType, "Send JSON with Content-Type: %s.", jsonType)
	}
	request := scoreRequest{Measures: []string{"rouge"}}
	if err := decodeBody(x.request.Body, &request, counting[jsontext.Value](s)); err != nil {
		return err
	}
	measures, err := metric.ParseMeasures(request.Measures...)
	if err != nil {
		return err
	}
	lines, err := request.lines()
	if err != nil {
		return err
	}
	given, err := eval.ReadGiven("cases", lines)
	if err != nil {
		return err
	}
	scores, err := given.Score(x.request.Context(), metric.Options{Measures: measures, Unstemmed: request.NoStem})
	if err != nil {
		return err
	}
	x.Header().Set("Content-Type", jsonType)
	return scores.Write(x, report.JSON)
}

// lines returns the cases as the file that chorus score would read.
func (r *scoreRequest) lines() ([]byte, error) {
	if (r.Summary == nil) == (len(r.Cases) == 0) {
		return nil, errors.New(`send either {"summary": "...", "references": ["..."]} or {"cases": [...]} with a list of those`)
	}
	if r.Summary != nil {
		return json.Marshal(scoreRequest{Summary: r.Summary, References: r.References})
	}
	var lines bytes.Buffer
	for _, each := range r.Cases {
		if err := each.Compact(); err != nil {
			return nil, err
		}
		lines.Write(each)
		lines.WriteByte('\n')
	}
	return lines.Bytes(), nil
}
