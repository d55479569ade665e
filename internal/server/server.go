// Package server puts the library behind an HTTP API and a web page.
//
// It keeps nothing between requests: an upload lives in memory for as long as
// its request, and the page sends the file again to change an option. Each
// request passes the guards (guard.go), waits its turn (lane.go), is read into
// a job (request.go, upload.go), and is answered or refused (problem.go).
package server

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"runtime"
	"time"

	"github.com/VictoriaMetrics/metrics"

	"github.com/chorus/chorus"
)

// Config sets up a Server. Every limit but Jobs must be above zero.
type Config struct {
	// Token, if set, must come with every request for work or metrics.
	Token string
	// BodyBytes bounds a request's body, and UnpackedBytes what its files unpack to.
	BodyBytes, UnpackedBytes int64
	// Documents bounds the records of one request.
	Documents int
	// Timeout bounds a request, from its headers to the end of its work.
	Timeout time.Duration
	// Jobs is how many large requests run at once; 0 means one a core.
	Jobs int
	// Models serve the requests that need them. Models.Sentiment, or else the
	// folder SentimentModel, takes the built-in model's place in every request.
	Models         chorus.Models
	SentimentModel string
	// Log gets a line for each request, which never holds what the request sent.
	Log *slog.Logger
	// Version is shown in the OpenAPI description.
	Version string
}

// A Server is an http.Handler for the API and the page.
type Server struct {
	config       Config
	routes       *http.ServeMux
	origins      http.CrossOriginProtection
	small, large *lane
	summarizers  summarizerCache
	metrics      *metrics.Set
}

// New returns a Server.
func New(config Config) *Server {
	cores := runtime.GOMAXPROCS(0)
	config.Jobs = cmp.Or(config.Jobs, cores)
	s := &Server{config: config, routes: http.NewServeMux(), metrics: metrics.NewSet()}
	s.small = newLane("small", 2*cores, smallQueue, smallBytes, s.metrics)
	s.large = newLane("large", config.Jobs, largeQueuePerJob*config.Jobs, config.BodyBytes, s.metrics)

	s.route("POST", "/v1/summarize", s.authorized(s.limited(s.summarize)))
	s.route("POST", "/v1/changes", s.authorized(s.limited(s.changes)))
	s.route("POST", "/v1/codebook", s.authorized(s.limited(s.codebook)))
	s.route("POST", "/v1/compare", s.authorized(s.limited(s.compare)))
	s.route("POST", "/v1/annotate", s.authorized(s.limited(s.annotate)))
	s.route("POST", "/v1/score", s.authorized(s.limited(s.score)))
	s.route("POST", "/page/report", s.authorized(s.limited(s.pageReport)))
	s.route("POST", "/page/compare", s.authorized(s.limited(s.pageCompare)))
	s.route("POST", "/page/codebook", s.authorized(s.limited(s.pageCodebook)))
	s.route("GET", "/metrics", s.authorized(s.writeMetrics))
	s.route("GET", "/healthz", health)
	s.route("GET", "/openapi.json", s.openAPI)
	s.route("GET", "/page/settings", s.pageSettings)
	s.routeAssets()
	s.routes.Handle("/", handler(func(*exchange) error {
		return refuse(http.StatusNotFound, "There is nothing at this path; /openapi.json lists what there is.")
	}))
	return s
}

// route serves a path by one method, and refuses the others as a problem.
func (s *Server) route(method, path string, serve handler) {
	s.routes.Handle(path, handler(func(x *exchange) error {
		if x.request.Method != method && (method != http.MethodGet || x.request.Method != http.MethodHead) {
			x.Header().Set("Allow", method)
			return refuse(http.StatusMethodNotAllowed, "Use %s here.", method)
		}
		return serve(x)
	}))
}

func health(x *exchange) error { return x.writeJSON(map[string]string{"status": "ok"}) }

// ErrNeedsToken is Listen's refusal of an address that other machines can reach.
var ErrNeedsToken = errors.New("other machines can reach this address, so it needs a token: set CHORUS_TOKEN to a long random secret")

// Listen opens an address, which must be on loopback unless there is a token.
func (s *Server) Listen(address string) (net.Listener, error) {
	resolved, err := net.ResolveTCPAddr("tcp", address)
	if err != nil {
		return nil, fmt.Errorf("%w; give an address such as 127.0.0.1:8080", err)
	}
	if !resolved.IP.IsLoopback() && s.config.Token == "" {
		return nil, fmt.Errorf("%s: %w", address, ErrNeedsToken)
	}
	return net.ListenTCP("tcp", resolved)
}

// Serve answers requests until ctx ends. It then takes no more, and gives
// those under way up to grace to finish.
func (s *Server) Serve(ctx context.Context, listener net.Listener, grace time.Duration) error {
	server := &http.Server{
		Handler:           s,
		ReadHeaderTimeout: 10 * time.Second,
		ReadTimeout:       s.config.Timeout,
		WriteTimeout:      s.config.Timeout + time.Minute,
		IdleTimeout:       2 * time.Minute,
		MaxHeaderBytes:    64 << 10,
		ErrorLog:          slog.NewLogLogger(s.config.Log.Handler(), slog.LevelError),
	}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	s.config.Log.Info("shutting down", "grace", grace.String())
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), grace)
	defer cancel()
	if server.Shutdown(ctx) != nil {
		return errors.Join(fmt.Errorf("some requests were cut off after %s", grace), server.Close())
	}
	return nil
}
