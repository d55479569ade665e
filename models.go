package chorus

import (
	"context"
	"errors"
	"os"
	"path/filepath"

	"github.com/chorus/chorus/internal/method"
	"github.com/chorus/chorus/internal/sentiment"
	"github.com/chorus/chorus/internal/writeup"
)

// ModelOptions tell the command line which Models to load, and how. They name
// folders and start downloads, so they are never taken from JSON.
type ModelOptions struct {
	Model   string `json:"-" group:"Neural models" placeholder:"NAME" help:"A Hugging Face name or a folder, for unilm, seq2seq and hybrid (default facebook/bart-large-cnn) or the embedding similarity (default sentence-transformers/all-MiniLM-L6-v2)."`
	Device  string `json:"-" group:"Neural models" placeholder:"NAME" help:"Where models run: cpu (default) or cuda."`
	Beams   int    `json:"-" group:"Neural models" placeholder:"N" help:"The beam width; 1 is greedy (default: the model's own)."`
	Float32 bool   `json:"-" name:"float32" group:"Neural models" help:"Generate with full-precision weights instead of 8-bit ones. Slower."`
}

// MaxBeams is the widest search for a summary.
const MaxBeams = 16

// Needs says which Models a run must be given.
type Needs struct{ Sentiment, Embedder, Generator bool }

// NeededModels returns the Models that the options call for. Sentiment is
// needed when SentimentModel names anything but a model from 'chorus train sentiment'.
func (o *Options) NeededModels() Needs {
	needs := Needs{Generator: writeup.Generates(o.Method)}
	if o.Method == "hybrid" && o.Models.Reader != nil && o.Model == "" {
		needs.Generator = false
	}
	needs.Embedder = o.Similarity == method.Embedding && writeup.FindMethod(o.Method).Similarity != ""
	if o.SentimentModel != "" {
		_, err := os.Stat(filepath.Join(o.SentimentModel, sentiment.FileName))
		needs.Sentiment = err != nil
	}
	return needs
}

// ErrNoModel is matched by the error of [New] when the options are sound but lack one of their [Options.NeededModels].
var ErrNoModel = errors.New("package neural loads one for Options.Models")

func (o *Options) checkModels() error {
	var missing *OptionError
	switch needs := o.NeededModels(); {
	case needs.Generator && o.Models.Generator == nil:
		missing = &OptionError{"method", o.Method + " needs a neural model, and none is loaded"}
	case needs.Embedder && o.Models.Embedder == nil:
		missing = &OptionError{"similarity", "embedding needs a neural model, and none is loaded"}
	case needs.Sentiment && o.Models.Sentiment == nil:
		missing = &OptionError{"sentiment_model", "is not a folder from 'chorus train sentiment', and no neural model is loaded"}
	default:
		return nil
	}
	return errors.Join(missing, ErrNoModel)
}

// sentimentModel returns the model that the options name.
func (o *Options) sentimentModel() (sentiment.Model, error) {
	switch {
	case o.Models.Sentiment != nil:
		return sentiment.TextModel[Attribution]{Model: o.Models.Sentiment}, nil
	case o.SentimentModel != "":
		return sentiment.Load(o.SentimentModel)
	}
	return sentiment.Builtin(), nil
}

// Models are the neural models that a run may use. Package neural loads each
// kind; a program that does not import it does not link it. Every model must
// be safe for concurrent use.
type Models struct {
	// Sentiment takes the place of the built-in model, for English text.
	Sentiment SentimentModel
	// Embedder is needed by the embedding similarity.
	Embedder Embedder
	// Generator is needed by the methods unilm, seq2seq and hybrid.
	Generator Generator
	// Reader has a language model read the points, and write for hybrid if there is no Generator.
	Reader *Reader
}

func (m *Models) embed(ctx context.Context, texts []string) ([][]float32, error) {
	if m.Embedder == nil {
		return nil, ErrNoModel
	}
	return m.Embedder.Embed(ctx, texts)
}

// A SentimentModel judges texts, and says which words decided it.
type SentimentModel interface {
	// Sentiment returns P(positive) - P(negative) for each text.
	Sentiment(ctx context.Context, texts []string) ([]float64, error)
	// Attribute returns, for each text, what its words add to the probability
	// of the likelier of those two sides, in the order of the text.
	Attribute(ctx context.Context, texts []string) ([][]Attribution, error)
	// WordVectors returns a vector for each word on its own.
	WordVectors(words []string) ([][]float32, error)
}

// An Attribution is one word's part in a judgement.
type Attribution struct {
	// Start and End are the word's bytes in its text.
	Start, End int
	Value      float64
}

// An Embedder gives texts vectors, whose cosine is high where they mean the same.
type Embedder interface {
	// Embed returns a vector for each text.
	Embed(ctx context.Context, texts []string) ([][]float32, error)
}

// A Generator writes summaries in its own words.
type Generator interface {
	// Fits reports whether the model can read all of a source at once.
	Fits(source string) bool
	// Generate summarizes a source that fits, in about words words or fewer;
	// 0 leaves the length to the model.
	Generate(ctx context.Context, source string, words int) (string, error)
}
