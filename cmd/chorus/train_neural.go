package main

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/chorus/chorus/neural"
)

// fineTuning is the flags and steps that train unilm and train seq2seq share.
type fineTuning struct {
	Files   []string `arg:"" name:"file" help:"A table of texts and summaries, in any format that summarize reads, or a set that eval reads."`
	Out     string   `short:"o" required:"" placeholder:"DIR" help:"The folder for the model. Run the same command again to resume."`
	Text    string   `group:"Input" placeholder:"COLUMN" help:"The column with the texts (default: text)."`
	Summary string   `group:"Input" placeholder:"COLUMN" help:"The column with their summaries (default: summary)."`
	Dev     string   `group:"Input" placeholder:"FILE" help:"Texts to score at each checkpoint (default: a twentieth of the input, held out)."`
	DevSize int      `group:"Input" default:"50" placeholder:"N" help:"How many of them to score, at most (default 50)."`

	Epochs          float64 `group:"Training" xor:"length" placeholder:"N" help:"Passes over the input (default 3)."`
	Steps           int     `group:"Training" xor:"length" placeholder:"N" help:"Updates to make, instead of --epochs."`
	Batch           int     `group:"Training" placeholder:"N" help:"Summaries in a step (default 16). Every four keep a core busy."`
	Rate            float64 `group:"Training" placeholder:"R" help:"The peak learning rate (default: 40 / the model's width squared)."`
	Seed            uint64  `group:"Training" placeholder:"N" help:"Seed of the order of the examples."`
	CheckpointSteps int     `group:"Training" placeholder:"N" help:"Steps between checkpoints (default 250)."`

	Beta           float64 `group:"Sentiment" default:"1" placeholder:"B" help:"The weight of a sentence's sentiment in its tokens' weights (default 1)."`
	SentimentModel string  `group:"Sentiment" placeholder:"NAME" help:"A transformer that gives the weights, instead of the built-in model."`

	Device  string `group:"Resources" enum:"cpu,cuda" default:"cpu" help:"Where to train: cpu or cuda."`
	Workers int    `group:"Resources" placeholder:"N" help:"Threads to use (default: one per core)."`
	Quiet   bool   `short:"q" group:"Output" help:"Print only errors on standard error."`
}

type trainUniLMCommand struct {
	Model      string `default:"sentence-transformers/all-MiniLM-L6-v2" placeholder:"NAME" help:"The BERT, DistilBERT, RoBERTa or XLM-R to start from: a Hugging Face name or a folder (default ${default})."`
	Unweighted bool   `group:"Sentiment" help:"Train plain UniLM, with no sentiment in the loss."`
	fineTuning
}

func (c *trainUniLMCommand) Run(ctx context.Context, std streams) error {
	return c.train(ctx, std, neural.Training{Model: c.Model, UniLM: true, Weighted: !c.Unweighted})
}

type trainSeq2SeqCommand struct {
	Model    string `default:"google-t5/t5-small" placeholder:"NAME" help:"The BART, T5 or Pegasus to start from: a Hugging Face name or a folder (default ${default})."`
	Weighted bool   `group:"Sentiment" help:"Weigh the loss by sentiment, as Senti-UniLM does."`
	fineTuning
}

func (c *trainSeq2SeqCommand) Run(ctx context.Context, std streams) error {
	return c.train(ctx, std, neural.Training{Model: c.Model, Weighted: c.Weighted})
}

func (f *fineTuning) train(ctx context.Context, std streams, t neural.Training) (err error) {
	t.Folder, t.Beta, t.Seed, t.CheckpointSteps = f.Out, f.Beta, f.Seed, f.CheckpointSteps
	t.Epochs, t.Steps, t.Batch, t.Rate = f.Epochs, f.Steps, f.Batch, f.Rate
	if err := t.Check(); err != nil {
		return usageError{err}
	}
	if f.DevSize < 0 || f.Workers < 0 {
		return usageError{errors.New("--dev-size and --workers cannot be negative")}
	}
	if f.SentimentModel != "" && !t.Weighted {
		return usageError{errors.New("--sentiment-model has no effect on a loss that is not weighted")}
	}
	limitThreads(f.Workers)
	if t.Examples, t.Dev, err = f.readExamples(ctx, std); err != nil {
		return err
	}
	loader := newModelLoader(std, f.Quiet)
	t.Options = loader.options(f.Device, f.Workers)
	if f.SentimentModel != "" {
		if t.Sentiment, err = loader.classifier(ctx, f.SentimentModel, t.Options); err != nil {
			return err
		}
	}
	log := trainingLog{say: loader.say, weighted: t.Weighted, scored: len(t.Dev) > 0}
	t.Started, t.Stepped = log.started, log.stepped
	if err = neural.Train(ctx, t); errors.Is(err, context.Canceled) {
		return errors.New("interrupted; run the same command again to resume")
	} else if err != nil {
		return err
	}
	loader.say("The model is in %s.", f.Out)
	return nil
}

// A trainingLog writes a line at each checkpoint, and every so often between them.
type trainingLog struct {
	say              func(format string, args ...any)
	weighted, scored bool
	// loss sums the losses of the steps since the last line.
	loss     float64
	steps    int
	nextLine time.Time
}

func (l *trainingLog) started(plan neural.Plan) {
	l.say("Learning %d summaries in %d steps.", plan.Pairs, plan.Steps)
	if plan.CutTexts+plan.CutSummaries > 0 {
		l.say("Cut to fit the model: %d texts to %d tokens, and %d summaries to %d.", plan.CutTexts, plan.Window, plan.CutSummaries, plan.SummaryWindow)
	}
	if w := plan.Weights; l.weighted {
		l.say("Token weights run from %.2f to %.2f; the median is %.2f, and nine in ten lie between %.2f and %.2f.", w[0], w[4], w[2], w[1], w[3])
	}
	if plan.Done > 0 {
		l.say("Resuming after step %d.", plan.Done)
	}
}

func (l *trainingLog) stepped(p neural.Progress) {
	l.loss, l.steps = l.loss+p.Loss, l.steps+1
	if !p.Saved && time.Now().Before(l.nextLine) {
		return
	}
	line := fmt.Sprintf("step %d/%d  loss %.3f  %s left", p.Step, p.Steps, l.loss/float64(l.steps), p.Left.Round(time.Second))
	if p.Saved && l.scored {
		line += fmt.Sprintf("  dev ROUGE-1 %.1f", 100*p.DevRouge1)
	}
	if p.Saved {
		line += "  saved"
	}
	l.say("%s", line)
	l.loss, l.steps, l.nextLine = 0, 0, time.Now().Add(15*time.Second)
}
