package main

import (
	"context"
	"errors"
	"log/slog"
	"runtime"
	"time"

	"github.com/chorus/chorus"
	"github.com/chorus/chorus/internal/server"
)

type serveCommand struct {
	Addr  string `default:"127.0.0.1:8080" placeholder:"HOST:PORT" help:"Where to listen (default ${default}). Any address but loopback needs a token."`
	Token string `env:"CHORUS_TOKEN" placeholder:"SECRET" help:"The secret that clients must send. Other users can see a flag, so prefer the variable."`

	MaxBody      int64         `group:"Limits" default:"64" placeholder:"MIB" help:"The largest request, in MiB (default ${default})."`
	MaxUnpacked  int64         `group:"Limits" default:"128" placeholder:"MIB" help:"The most that a request's files may unpack to, in MiB (default ${default})."`
	MaxDocuments int           `group:"Limits" default:"500000" placeholder:"N" help:"The most records in a request (default ${default})."`
	MaxJobs      int           `group:"Limits" placeholder:"N" help:"Uploads and large requests that run at once (default: one per core)."`
	Timeout      time.Duration `group:"Limits" default:"2m" placeholder:"TIME" help:"The time limit for a request (default ${default})."`
	Grace        time.Duration `group:"Limits" default:"30s" placeholder:"TIME" help:"How long requests may go on after an interrupt (default ${default})."`

	Model          string `group:"Models" placeholder:"NAME" help:"A model that writes, for unilm, seq2seq and hybrid, such as facebook/bart-large-cnn."`
	EmbeddingModel string `group:"Models" placeholder:"NAME" help:"A model for the embedding similarity, such as sentence-transformers/all-MiniLM-L6-v2."`
	SentimentModel string `group:"Models" placeholder:"NAME" help:"Replace the built-in model with a folder from 'chorus train sentiment', or a transformer."`
	Device         string `group:"Models" enum:"cpu,cuda" default:"cpu" help:"Where models run: cpu or cuda."`
	llmFlags
}

func (serveCommand) Help() string {
	return `Open the address in a browser and drop a file on the page, or call the API,
which /openapi.json describes. The log goes to standard error, in JSON Lines.

Examples:

  chorus serve
  curl localhost:8080/v1/summarize -F file=@reviews.csv`
}

func (c *serveCommand) Run(ctx context.Context, std streams) error {
	const mostMiB = 1 << 20
	if min(c.MaxBody, c.MaxUnpacked, int64(c.MaxDocuments), int64(c.Timeout)) <= 0 || c.MaxJobs < 0 || max(c.MaxBody, c.MaxUnpacked) > mostMiB {
		return usageError{errors.New("each limit must be above 0, and sizes are in MiB")}
	}
	models, err := c.loadModels(ctx, std)
	if err != nil {
		return err
	}
	log := slog.New(slog.NewJSONHandler(std.err, nil))
	if models.Reader != nil {
		models.Reader.Notify = func(message string) { log.Info("language model", "said", message) }
	}
	s := server.New(server.Config{
		Token: c.Token, BodyBytes: c.MaxBody << 20, UnpackedBytes: c.MaxUnpacked << 20, Documents: c.MaxDocuments,
		Jobs: c.MaxJobs, Timeout: c.Timeout, Models: models, SentimentModel: c.SentimentModel, Log: log, Version: version(),
	})
	listener, err := s.Listen(c.Addr)
	if errors.Is(err, server.ErrNeedsToken) {
		return usageError{err}
	} else if err != nil {
		return err
	}
	log.Info("listening", "url", "http://"+listener.Addr().String())
	// The server keeps so little that the collector would run every few requests.
	// Untouched memory spaces its runs out, and is never resident.
	defer runtime.KeepAlive(make([]byte, 32<<20))
	return s.Serve(ctx, listener, c.Grace)
}

// loadModels loads what the flags name. A request can never name a model.
func (c *serveCommand) loadModels(ctx context.Context, std streams) (chorus.Models, error) {
	loader, opts := newModelLoader(std, false), chorus.Options{SentimentModel: c.SentimentModel}
	opts.Device = c.Device
	var err error
	if opts.Models.Reader, err = c.reader(ctx, std, false, nil); err == nil {
		err = loader.load(ctx, &opts)
	}
	if err == nil && c.EmbeddingModel != "" {
		opts.Models.Embedder, err = loader.embedder(ctx, c.EmbeddingModel, loader.options(c.Device, 0))
	}
	if opts.Model = c.Model; err == nil && c.Model != "" {
		opts.Models.Generator, err = loader.generator(ctx, &opts)
	}
	if err == nil {
		_, err = chorus.New(opts) // so that a damaged sentiment model stops the start, not each request
	}
	return opts.Models, err
}
