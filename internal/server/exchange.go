package server

import (
	"cmp"
	"encoding/json/jsontext"
	"encoding/json/v2"
	"fmt"
	"log/slog"
	"net/http"
	"runtime/debug"
	"strings"
	"time"

	"github.com/VictoriaMetrics/metrics"
)

// An exchange is a request and its response, with what the log says of them.
type exchange struct {
	http.ResponseWriter
	request   *http.Request
	route     string
	status    int
	documents int
	// small marks a request in the lane for quick work.
	small bool
	// fault is an error of the server's own.
	fault string
}

func (x *exchange) WriteHeader(status int) {
	x.status = status
	x.ResponseWriter.WriteHeader(status)
}

func (x *exchange) Write(p []byte) (int, error) {
	x.status = cmp.Or(x.status, http.StatusOK)
	return x.ResponseWriter.Write(p)
}

// Unwrap lets an http.ResponseController flush.
func (x *exchange) Unwrap() http.ResponseWriter { return x.ResponseWriter }

func (x *exchange) writeJSON(value any) error {
	x.Header().Set("Content-Type", "application/json")
	return x.writeLine(value)
}

func (x *exchange) writeLine(value any) error {
	line, err := json.Marshal(value, json.Deterministic(true), jsontext.AllowInvalidUTF8(true))
	if err == nil {
		_, err = x.Write(append(line, '\n'))
	}
	return err
}

// A handler answers a request, or returns why not.
type handler func(*exchange) error

func (h handler) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	x := w.(*exchange) // Server.ServeHTTP is the only way in.
	x.request, x.route = r, strings.TrimSuffix(r.Pattern, "{$}")
	if r.Pattern == "/" {
		x.route = unknownRoute
	}
	x.fail(h(x))
}

const unknownRoute = "other"

// ServeHTTP guards, routes and records one request.
func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	x := &exchange{ResponseWriter: w, request: r, route: unknownRoute}
	defer s.record(x, time.Now())
	defer func() {
		if cause := recover(); cause != nil {
			// The panic's value could quote a review; its type and place cannot.
			x.fault = fmt.Sprintf("panic of type %T\n%s", cause, debug.Stack())
			x.fail(refuse(http.StatusInternalServerError, "The server failed on this request; its log says where."))
		}
	}()
	if err := s.guard(x); err != nil {
		x.fail(err)
		return
	}
	s.routes.ServeHTTP(x, r)
}

// record logs and counts a request by its route. Paths, queries, file names
// and error details can all hold a user's text, so they are left out.
func (s *Server) record(x *exchange, start time.Time) {
	took, status := time.Since(start), cmp.Or(x.status, http.StatusOK)
	s.metrics.GetOrCreateCounter(fmt.Sprintf(`chorus_requests_total{route=%q,status="%d"}`, x.route, status)).Inc()
	s.metrics.GetOrCreatePrometheusHistogramExt(fmt.Sprintf(`chorus_request_duration_seconds{route=%q}`, x.route), durationBuckets).Update(took.Seconds())
	s.metrics.GetOrCreateCounter("chorus_documents_total").Add(x.documents)

	level, attributes := slog.LevelInfo, []slog.Attr{
		slog.String("route", x.route), slog.Int("status", status), slog.Float64("ms", float64(took.Microseconds())/1e3),
		slog.Int64("bytes", x.request.ContentLength), slog.Int("documents", x.documents), slog.String("client", x.request.RemoteAddr),
	}
	if x.fault != "" {
		level, attributes = slog.LevelError, append(attributes, slog.String("fault", x.fault))
	}
	s.config.Log.LogAttrs(x.request.Context(), level, "request", attributes...)
}

var durationBuckets = []float64{0.001, 0.005, 0.025, 0.1, 0.5, 2.5, 10, 60}

func (s *Server) writeMetrics(x *exchange) error {
	x.Header().Set("Content-Type", "text/plain; version=0.0.4; charset=utf-8")
	metrics.ExposeMetadata(true)
	s.metrics.WritePrometheus(x)
	metrics.WriteProcessMetrics(x)
	return nil
}
