package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/chorus/chorus"
	"github.com/chorus/chorus/internal/printable"
	"github.com/chorus/chorus/neural"
)

// A modelLoader loads the neural models that options ask for, each one once.
// They last as long as the process.
type modelLoader struct {
	std    streams
	quiet  bool
	bar    *progress
	loaded map[any]any
	warned bool
}

func newModelLoader(std streams, quiet bool) *modelLoader {
	return &modelLoader{std: std, quiet: quiet, bar: newProgress(std.err, quiet), loaded: map[any]any{}}
}

// checkOptions finds what is wrong with options, but for the models that are still to be loaded.
func checkOptions(opts chorus.Options) error {
	if _, err := chorus.New(opts); !errors.Is(err, chorus.ErrNoModel) {
		return err
	}
	return nil
}

// load sets opts.Models. It touches no model and no network unless opts need one.
func (l *modelLoader) load(ctx context.Context, opts *chorus.Options) (err error) {
	needs := opts.NeededModels()
	if needs.Sentiment {
		if opts.Models.Sentiment, err = l.classifier(ctx, opts.SentimentModel, l.options(opts.Device, opts.Workers)); err != nil {
			return err
		}
	}
	if needs.Embedder {
		opts.Models.Embedder, err = l.embedder(ctx, cmp.Or(opts.Model, neural.DefaultEmbedder), l.options(opts.Device, opts.Workers))
	}
	if needs.Generator {
		opts.Models.Generator, err = l.generator(ctx, opts)
	}
	return err
}

func (l *modelLoader) classifier(ctx context.Context, name string, opts neural.Options) (*neural.Classifier, error) {
	return once(l, [3]string{"classifier", name, opts.Device}, func() (*neural.Classifier, error) { return neural.LoadClassifier(ctx, name, opts) })
}

func (l *modelLoader) embedder(ctx context.Context, name string, opts neural.Options) (*neural.Embedder, error) {
	return once(l, [3]string{"embedder", name, opts.Device}, func() (*neural.Embedder, error) { return neural.LoadEmbedder(ctx, name, opts) })
}

func (l *modelLoader) generator(ctx context.Context, opts *chorus.Options) (*neural.Generator, error) {
	if opts.Method == "unilm" && opts.Model == "" {
		return nil, usageError{errors.New("--method unilm needs --model, a folder from chorus train unilm")}
	}
	name := cmp.Or(opts.Model, neural.DefaultGenerator)
	generator, err := once(l, opts.ModelOptions, func() (*neural.Generator, error) {
		return neural.LoadGenerator(ctx, name, neural.GeneratorOptions{Options: l.options(opts.Device, opts.Workers), Beams: opts.Beams, Float32: opts.Float32})
	})
	switch {
	case err != nil:
		return nil, err
	case opts.Method == "unilm" && !generator.IsUniLM():
		return nil, fmt.Errorf("%s is not a UniLM; use it with --method seq2seq or hybrid", name)
	case opts.Method == "seq2seq" && generator.IsUniLM():
		return nil, fmt.Errorf("%s is a UniLM; use it with --method unilm or hybrid", name)
	}
	return generator, nil
}

func once[T any](l *modelLoader, key any, load func() (T, error)) (T, error) {
	if model, ok := l.loaded[key].(T); ok {
		return model, nil
	}
	defer l.bar.clear()
	model, err := load()
	if err == nil {
		l.loaded[key] = model
	}
	return model, err
}

// options also warns, once, of a build that will be slow.
func (l *modelLoader) options(device string, workers int) neural.Options {
	if !neural.Accelerated && device != "cuda" && !l.warned {
		l.say("This chorus was built without GOEXPERIMENT=simd, so neural models run about 20 times slower. Build it with make.")
		l.warned = true
	}
	announced := ""
	return neural.Options{Device: device, Workers: workers, Download: func(file string, done, total int64) {
		const worthTelling = 10e6
		if total > worthTelling && file != announced {
			l.say("Downloading %s (%d MB) to the Hugging Face cache.", file, total/1e6)
			announced = file
		}
		l.bar.stage("Downloading")(done, total)
	}}
}

func (l *modelLoader) say(format string, args ...any) {
	if !l.quiet {
		l.bar.clear()
		_, _ = fmt.Fprintln(l.std.err, printable.Text(fmt.Sprintf(format, args...)))
	}
}
