// Package neural runs and trains transformer models in Go, for the interfaces
// in chorus.Models.
//
// A model is named as on Hugging Face, or by a folder that holds config.json,
// safetensors weights and a tokenizer. [LoadClassifier] gives sentiment and its
// Integrated Gradients, [LoadEmbedder] sentence vectors, and [LoadGenerator]
// abstractive summaries. [Train] fine-tunes a generator.
//
// Build with GOEXPERIMENT=simd; see [Accelerated].
package neural

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"runtime"

	"github.com/chorus/chorus/neural/internal/hub"
	"github.com/chorus/chorus/neural/internal/setting"
	"github.com/chorus/chorus/neural/internal/tokenizer"
	"github.com/chorus/chorus/neural/internal/transformer"
)

// The models that the command line uses unless told.
const (
	DefaultEmbedder  = "sentence-transformers/all-MiniLM-L6-v2"
	DefaultGenerator = "facebook/bart-large-cnn"
)

// Options say where and how a model runs. The zero value gives the defaults.
type Options struct {
	// Device is "cpu" or "cuda"; the latter needs the build tag cuda.
	Device string
	// Workers is the most threads that the model keeps busy; 0 means one a core.
	Workers int
	// Download, if set, is told how many of a file's bytes have arrived.
	Download func(file string, done, total int64)
}

func (o Options) workers() int { return cmp.Or(max(o.Workers, 0), runtime.GOMAXPROCS(0)) }

// The files of a model.
const (
	configFile          = "config.json"
	weightsFile         = "model.safetensors"
	shardsFile          = "model.safetensors.index.json"
	generationFile      = "generation_config.json"
	tokenizerFile       = "tokenizer.json"
	tokenizerConfigFile = "tokenizer_config.json"
	vocabularyFile      = "vocab.txt"
	piecesFile          = "vocab.json"
	mergesFile          = "merges.txt"
)

// A model is what every job needs.
type model struct {
	*transformer.Model
	source    *hub.Source
	weights   *transformer.Weights
	tokenizer *tokenizer.Tokenizer
	device    transformer.Device
	// format is that of the training that made the model, or else today's.
	format string
	// longestText is the most tokens that its tokenizer's settings let it read at once.
	longestText int
	// turns has room for as many runs as may go on at once.
	turns chan struct{}
}

// A job is what a model is loaded for.
type job struct {
	// accepts is asked before the weights are downloaded.
	accepts func(*transformer.Architecture) error
	// shared spreads each run over the workers. Otherwise each worker has runs of its own.
	shared bool
	// copies is the memory needed, in float32 copies of the weights.
	copies float64
	// format is that of the training being resumed, if any.
	format string
}

// load opens a model and hands it to finish, which compiles it for its job.
func load[T any](ctx context.Context, name string, opts Options, j job, finish func(*model) (*T, error)) (loaded *T, err error) {
	m, threads, runs := &model{}, 1, opts.workers()
	if j.shared {
		threads, runs = runs, threads
	}
	m.turns = make(chan struct{}, runs)
	if m.device, err = transformer.OpenDevice(opts.Device, threads); err != nil {
		return nil, err
	}
	if err = m.open(ctx, name, opts, j); err == nil {
		loaded, err = finish(m)
	}
	if err != nil {
		return nil, errors.Join(fmt.Errorf("model %s: %w", name, err), m.close())
	}
	return loaded, nil
}

func (m *model) open(ctx context.Context, name string, opts Options, j job) (err error) {
	if m.source, err = hub.Open(name, opts.Download, weightsFile, shardsFile); err != nil {
		return err
	}
	config, err := m.source.Read(ctx, configFile)
	if err != nil {
		return err
	}
	architecture, err := transformer.ParseConfig(config)
	if err != nil {
		return fmt.Errorf("%s: %w", configFile, err)
	}
	if err := j.accepts(architecture); err != nil {
		return err
	}
	if m.tokenizer, err = m.readVocabulary(ctx); err != nil {
		return fmt.Errorf("reading its tokenizer: %w", err)
	}
	paths, err := m.weightsPaths(ctx)
	if err != nil {
		return err
	}
	if m.weights, err = transformer.OpenWeights(paths); err != nil {
		return err
	}
	if err := errors.Join(checkVersion(m.weights.Metadata), checkMemory(j.copies*4*float64(m.weights.Count()))); err != nil {
		return err
	}
	if m.Model, err = transformer.New(architecture, m.weights, m.device); err != nil {
		return err
	}
	m.format, m.longestText = cmp.Or(j.format, m.weights.Metadata[versionKey], version), m.Positions
	if m.format == vocabularyOnlyVersion {
		return nil
	}
	return m.applySettings(ctx)
}

// applySettings honours or refuses each setting that bears on every job.
func (m *model) applySettings(ctx context.Context) error {
	config := json.RawMessage("{}")
	var limit struct {
		Tokens float64 `json:"model_max_length"`
	}
	if err := cmp.Or(m.readOptional(ctx, tokenizerConfigFile, &config), json.Unmarshal(config, &limit)); err != nil {
		return err
	}
	if limit.Tokens > 2 {
		m.longestText = int(min(limit.Tokens, float64(m.Positions)))
	}
	if err := m.tokenizer.ApplySettings(config); err != nil {
		return fmt.Errorf("reading its tokenizer: %w", err)
	}
	return m.checkSettings(ctx, configFile, `{"auto_map": null, "is_decoder": false, "pruned_heads": null, "quantization_config": null}`)
}

// checkSettings refuses a file whose settings differ from those in supported, a JSON object.
func (m *model) checkSettings(ctx context.Context, file, supported string) error {
	content := json.RawMessage("{}")
	if err := m.readOptional(ctx, file, &content); err != nil {
		return err
	}
	if err := setting.Check(content, supported); err != nil {
		return fmt.Errorf("%s: %w", file, err)
	}
	return nil
}

// readOptional lays a JSON file's fields over value, if the model has that file.
func (m *model) readOptional(ctx context.Context, file string, value any) error {
	content, err := m.source.Read(ctx, file)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err == nil {
		err = json.Unmarshal(content, value)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", file, err)
	}
	return nil
}

func (m *model) close() error {
	m.device.Finalize()
	if m.weights == nil {
		return nil
	}
	return m.weights.Close()
}

const encoders = "a BERT, DistilBERT, RoBERTa or XLM-R"

func needsBERT(a *transformer.Architecture) error {
	if !a.IsBERT() {
		return fmt.Errorf("this job needs %s, and it is a %s", encoders, a.Family)
	}
	return nil
}
