package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"hash/crc32"
	"runtime"
	"slices"
	"strings"

	"github.com/chorus/chorus/internal/opinion"
	"github.com/chorus/chorus/internal/printable"
	"github.com/chorus/chorus/internal/sentiment"
)

const (
	// One text in heldOutEvery is kept from training, to measure the model on.
	heldOutEvery = 10
	// fewestOnSide is too few to learn from, and nearly too few to measure on.
	fewestOnSide = 10
	mostEpochs   = 100
)

type trainSentimentCommand struct {
	examplesInput
	Out     string `short:"o" required:"" placeholder:"DIR" help:"The folder for the model, to pass to --sentiment-model."`
	From    string `group:"Training" xor:"base" placeholder:"DIR" help:"A model to adapt, instead of the built-in one."`
	Scratch bool   `group:"Training" xor:"base" help:"Train from scratch, which is automatic for a language that the model does not know."`
	Epochs  int    `group:"Training" default:"5" placeholder:"N" help:"Passes over the input (default 5)."`
	Workers int    `group:"Resources" placeholder:"N" help:"Threads to use (default: one per core)."`
	Quiet   bool   `short:"q" group:"Output" help:"Print only errors on standard error."`
}

func (trainSentimentCommand) Help() string {
	return `It learns from reviews with ratings, or from texts labelled positive, negative
or neutral. A tenth is held out, and the accuracy on it is shown.

Examples:

  chorus train sentiment reviews.csv --out my-model
  chorus train sentiment sentences.jsonl --label polarity --out my-model
  chorus summarize reviews.csv --sentiment-model my-model`
}

func (c *trainSentimentCommand) Run(ctx context.Context, std streams) error {
	if c.Epochs < 1 || c.Epochs > mostEpochs {
		return usageError{fmt.Errorf("--epochs must be between 1 and %d", mostEpochs)}
	}
	if c.Workers < 0 {
		return usageError{errors.New("--workers must be 1 or more")}
	}
	limitThreads(c.Workers)
	base, err := c.base()
	if err != nil {
		return err
	}
	source, notes, err := c.read(ctx, std.in)
	if err != nil {
		return err
	}
	for _, note := range notes {
		if !c.Quiet {
			_, _ = fmt.Fprintln(std.err, printable.Text(note))
		}
	}
	training, heldOut, err := holdOut(source)
	if err != nil {
		return err
	}

	bar := newProgress(std.err, c.Quiet)
	defer bar.clear()
	workers := cmp.Or(c.Workers, runtime.GOMAXPROCS(0))
	network, adapted, err := sentiment.Train(ctx, training,
		sentiment.Training{Base: base, Epochs: c.Epochs, Workers: workers, Progress: bar.stage("Training")})
	if err != nil {
		return err
	}
	if !adapted {
		base = nil // Train found nothing in it to build on
	}
	outcome, err := describeTraining(ctx, network, base, len(training.Examples), heldOut, workers)
	if err != nil {
		return err
	}
	if err := sentiment.Save(network, c.Out); err != nil {
		return err
	}
	bar.clear()
	_, err = fmt.Fprintf(std.out, "%sUse it with --sentiment-model %s\n", outcome, printable.Text(c.Out))
	return err
}

func (c *trainSentimentCommand) base() (sentiment.Trained, error) {
	switch {
	case c.Scratch:
		return nil, nil
	case c.From != "":
		return sentiment.Load(c.From)
	}
	return sentiment.Builtin(), nil
}

// holdOut splits examples by their text alone, so that neither a repeat nor
// the order of the rows can leak into the measure or change the model.
func holdOut(source sentiment.Source) (training, heldOut sentiment.Source, err error) {
	slices.SortFunc(source.Examples, func(a, b sentiment.Example) int {
		return cmp.Or(strings.Compare(a.Text, b.Text), cmp.Compare(a.Value, b.Value))
	})
	training.Kind, heldOut.Kind = source.Kind, source.Kind
	sides := map[opinion.Polarity]int{}
	for _, example := range slices.CompactFunc(source.Examples, func(a, b sentiment.Example) bool { return a.Text == b.Text && a.Value == b.Value }) {
		sides[example.Side()]++
		if crc32.ChecksumIEEE([]byte(strings.ToLower(strings.TrimSpace(example.Text))))%heldOutEvery == 0 {
			heldOut.Examples = append(heldOut.Examples, example)
		} else {
			training.Examples = append(training.Examples, example)
		}
	}
	if positive, negative := sides[opinion.Positive], sides[opinion.Negative]; min(positive, negative) < fewestOnSide {
		err = fmt.Errorf("training needs at least %d different texts on each side, and there are %d positive and %d negative", fewestOnSide, positive, negative)
	}
	return training, heldOut, err
}

// describeTraining measures network, and the base that it came from unless that is nil.
func describeTraining(ctx context.Context, network, base sentiment.Trained, trainedOn int, heldOut sentiment.Source, workers int) (string, error) {
	var languages []string
	for _, language := range network.Languages() {
		languages = append(languages, cmp.Or(string(language), "unnamed"))
	}
	how := "Adapted the model"
	if base == nil {
		how = "Trained from scratch"
	}
	text := fmt.Sprintf("%s on %d texts. Languages: %s.\n", how, trainedOn, strings.Join(languages, ", "))
	after, err := sentiment.Evaluate(ctx, network, heldOut, workers)
	if err != nil || after.Positive.Examples+after.Negative.Examples == 0 {
		return text + "No positive or negative text was held out, so the accuracy is not known.\n", err
	}
	if text += "Held-out accuracy: " + describeAccuracy(after); base == nil {
		return text, nil
	}
	before, err := sentiment.Evaluate(ctx, base, heldOut, workers)
	if text += "Before adapting: " + describeAccuracy(before); after.Accuracy() < before.Accuracy() {
		text += "Adapting did not help on these texts; more of them may.\n"
	}
	return text, err
}

func describeAccuracy(m sentiment.Measure) string {
	return fmt.Sprintf("%.1f%% (%d of %d positive, %d of %d negative).\n",
		100*m.Accuracy(), m.Positive.Signed, m.Positive.Examples, m.Negative.Signed, m.Negative.Examples)
}
