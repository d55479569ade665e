package neural

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"runtime"
	"time"

	"github.com/chorus/chorus"
	"github.com/chorus/chorus/internal/parallel"
	"github.com/chorus/chorus/metric"
	"github.com/chorus/chorus/neural/internal/transformer"
)

// An Example is a text and what people wrote of it.
type Example struct {
	Text      string
	Summaries []string
}

// A Training says what to train. Model, Folder and Examples are needed.
type Training struct {
	Options
	// Model is the checkpoint to start from: a BERT, DistilBERT, RoBERTa or XLM-R if UniLM
	// is set, or else a BART, a T5 or a Pegasus.
	Model string
	UniLM bool
	// Folder gets the model. It must be new, or hold an earlier part of the same training.
	Folder string
	// Examples are learned, and Dev is scored at each checkpoint.
	Examples, Dev []Example

	// Weighted gives each token of a summary the weight λ = σ(Φ + Beta·p) in the loss, where Φ is
	// its word's Integrated Gradient and p the probability of its sentence's sentiment.
	Weighted bool
	Beta     float64
	// Sentiment gives Φ and p; nil means the built-in model.
	Sentiment chorus.SentimentModel

	// Steps is the number of updates; 0 means as many as make Epochs passes (default 3).
	Steps  int
	Epochs float64
	// Batch is the number of summaries in a step (default 16).
	Batch int
	// Rate is the peak learning rate (default 40 / width², which is 7e-5 for BERT-base).
	Rate float64
	Seed uint64
	// CheckpointSteps is the number of steps between checkpoints (default 250).
	CheckpointSteps int

	// Started is called before the first step and Stepped after each, if they are set.
	Started func(Plan)
	Stepped func(Progress)
}

// A Plan is what a training is about to do.
type Plan struct {
	// Pairs counts the texts with their summaries. Of those, CutTexts were cut to
	// Window tokens, and CutSummaries to SummaryWindow.
	Pairs, CutTexts, CutSummaries int
	Window, SummaryWindow         int
	// Done is the number of Steps that an earlier run took.
	Steps, Done int
	// Weights has the 0th, 5th, 50th, 95th and 100th percentiles of λ.
	Weights [5]float64
}

// Progress is the state of a training after a step.
type Progress struct {
	Step, Steps int
	// Loss is the step's weighted mean of -log P(token).
	Loss float64
	Left time.Duration
	// Saved marks a checkpoint, and DevRouge1 is then the ROUGE-1 F1 of greedy summaries of Training.Dev, if any.
	Saved     bool
	DevRouge1 float64
}

const (
	defaultEpochs, defaultBatch, defaultCheckpointSteps = 3, 16, 250
	collectionSteps                                     = 8
	maxBatch                                            = 1024
)

// Train fine-tunes a model into a folder that [LoadGenerator] can load. If ctx
// ends, it saves a checkpoint and returns ctx's error. Run again, even after a
// kill, it carries on from its last checkpoint to the same bytes as an unbroken
// run on the same CPU, with any number of workers.
func Train(ctx context.Context, t Training) error {
	if err := t.Check(); err != nil {
		return err
	}
	t.Epochs, t.Batch = cmp.Or(t.Epochs, defaultEpochs), cmp.Or(t.Batch, defaultBatch)
	t.CheckpointSteps = cmp.Or(t.CheckpointSteps, defaultCheckpointSteps)
	m, err := load(ctx, t.Model, t.Options, job{accepts: t.accepts, copies: 1, format: formatIn(t.Folder)}, func(m *model) (*model, error) { return m, nil })
	if err != nil {
		return err
	}
	return errors.Join((&trainer{Training: t, model: m}).run(ctx), m.close())
}

// Check reports a setting that is out of range.
func (t *Training) Check() error {
	switch {
	case t.Folder == "":
		return errors.New("name a folder for the model")
	case t.Batch < 0 || t.Batch > maxBatch:
		return fmt.Errorf("the batch must be between 1 and %d", maxBatch)
	case t.Steps < 0 || t.CheckpointSteps < 0 || !(0 <= t.Epochs && t.Epochs <= 1e6):
		return errors.New("steps and epochs must be above 0")
	case !(0 <= t.Rate && t.Rate < 1):
		return errors.New("the learning rate must be between 0 and 1")
	case !(math.Abs(t.Beta) <= 10):
		return errors.New("beta must be between -10 and 10")
	}
	return nil
}

func (t *Training) accepts(a *transformer.Architecture) error {
	switch {
	case t.UniLM && !a.IsBERT():
		return fmt.Errorf("it is a %s, so train it as seq2seq; unilm needs %s", a.Family, encoders)
	case !t.UniLM && a.IsBERT():
		return fmt.Errorf("it is a %s, so train it as unilm; seq2seq needs a BART, a T5 or a Pegasus", a.Family)
	}
	return nil
}

// A trainer is a Training under way.
type trainer struct {
	Training
	model     *model
	style     style
	pairs     []pair
	plan      Plan
	learner   *transformer.Learner
	optimizer *adamW
}

func (t *trainer) run(ctx context.Context) (err error) {
	if err := t.prepare(ctx); err != nil {
		return err
	}
	if err := checkMemory(t.neededBytes()); err != nil {
		return fmt.Errorf("training %s: %w; fewer workers or shorter texts need less", t.Model, err)
	}
	folder, err := t.claimFolder(ctx)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, folder.Unlock()) }()
	if err := t.weigh(ctx); err != nil {
		return err
	}
	if t.learner, err = t.model.Learner(t.examples()); err != nil {
		return fmt.Errorf("model %s: %w", t.Model, err)
	}
	t.optimizer = newAdamW(t.learner, t.workers())
	if t.plan.Done, err = t.resume(); err != nil {
		return err
	}
	if t.Started != nil {
		t.Started(t.plan)
	}
	return t.loop(ctx)
}

// neededBytes counts the weights, their two moments and a sum of gradients, and for each worker a gradient and its working.
func (t *trainer) neededBytes() float64 {
	tokens, weights := 0, 4*float64(t.model.weights.Count())
	for _, p := range t.pairs {
		tokens = max(tokens, len(p.Source))
	}
	busy := min(t.workers(), parallel.Count(min(t.Batch, len(t.pairs)), shardSize))
	return 4*weights + float64(busy)*(weights+float64(min(t.Batch, shardSize))*t.model.LearningBytes(tokens))
}

func (t *trainer) loop(ctx context.Context) error {
	began, batches := time.Now(), t.newSchedule()
	for step := t.plan.Done + 1; step <= t.Steps; step++ {
		loss, err := t.optimizer.step(batches.at(step-1), step, t.rateAt(step))
		if err != nil {
			return fmt.Errorf("step %d: %w", step, err)
		}
		if step%collectionSteps == 0 {
			runtime.GC() // or the heap, which is gigabytes of pooled arrays, doubles first
		}
		p := Progress{Step: step, Steps: t.Steps, Loss: loss, Saved: step%t.CheckpointSteps == 0 || step == t.Steps}
		if p.Saved || ctx.Err() != nil {
			if err := errors.Join(t.save(step), ctx.Err()); err != nil {
				return err
			}
			if p.DevRouge1, err = t.scoreDev(ctx); err != nil {
				return err
			}
		}
		p.Left = time.Since(began) / time.Duration(step-t.plan.Done) * time.Duration(t.Steps-step)
		if t.Stepped != nil {
			t.Stepped(p)
		}
	}
	return nil
}

// rateAt rises in a line over the first twentieth of the steps, and falls in a line to nothing.
func (t *trainer) rateAt(step int) float64 {
	warmUp := max(1, t.Steps/20)
	return t.Rate * min(float64(step)/float64(warmUp), float64(t.Steps+1-step)/float64(t.Steps+1-warmUp))
}

// scoreDev scores the model as it was saved, which is what its users will run.
func (t *trainer) scoreDev(ctx context.Context) (score float64, err error) {
	if len(t.Dev) == 0 {
		return 0, nil
	}
	g, err := LoadGenerator(ctx, t.Folder, GeneratorOptions{Options: t.Options, Beams: 1})
	if err != nil {
		return 0, err
	}
	defer func() { err = errors.Join(err, g.Close()) }()
	cases := make([]metric.Case, len(t.Dev))
	for i, example := range t.Dev {
		source, _ := t.source(example.Text)
		summary, err := g.write(ctx, source, g.style)
		if err != nil {
			return 0, err
		}
		cases[i] = metric.Case{Summary: g.readable(summary, example.Text), References: example.Summaries}
	}
	results, err := metric.Evaluate(ctx, cases, metric.Options{Measures: []metric.Measure{metric.Rouge1}, Workers: t.workers()})
	if err != nil {
		return 0, fmt.Errorf("scoring the dev examples: %w", err)
	}
	return results[0].F1, nil
}
