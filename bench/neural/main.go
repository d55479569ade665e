//go:build unix

// Command neural times package neural for bench/neural_speed.py. It reads a job
// as JSON on standard input, and writes the seconds that it took once the model
// was loaded and warm, with what it gave.
package main

import (
	"context"
	"encoding/json"
	"log"
	"os"
	"syscall"
	"time"

	"github.com/chorus/chorus/neural"
)

type job struct {
	Task, Model, Folder string
	Texts, Summaries    []string
	Float32, CPUTime    bool
	Batch               int
}

// now reads the clock that the job asks for.
func (j job) now() time.Duration {
	var usage syscall.Rusage
	if j.CPUTime && syscall.Getrusage(syscall.RUSAGE_SELF, &usage) == nil {
		return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
	}
	return time.Duration(time.Now().UnixNano())
}

type result struct {
	Seconds float64 `json:"seconds"`
	// Outputs are summaries, and Sums the sums of attributions.
	Outputs []string  `json:"outputs"`
	Sums    []float64 `json:"sums"`
}

func main() {
	var j job
	var r result
	err := json.NewDecoder(os.Stdin).Decode(&j)
	if err == nil {
		tasks := map[string]func(context.Context, job) error{"generate": r.generate, "attribute": r.attribute, "train": r.train}
		err = tasks[j.Task](context.Background(), j)
	}
	if err == nil {
		err = json.NewEncoder(os.Stdout).Encode(r)
	}
	if err != nil {
		log.Fatal(err)
	}
}

func (r *result) generate(ctx context.Context, j job) error {
	generator, err := neural.LoadGenerator(ctx, j.Model, neural.GeneratorOptions{Float32: j.Float32})
	if err != nil {
		return err
	}
	if _, err := generator.Generate(ctx, j.Texts[0], 0); err != nil {
		return err
	}
	start := j.now()
	for _, text := range j.Texts {
		summary, err := generator.Generate(ctx, text, 0)
		if err != nil {
			return err
		}
		r.Outputs = append(r.Outputs, summary)
	}
	r.Seconds = (j.now() - start).Seconds()
	return nil
}

func (r *result) attribute(ctx context.Context, j job) error {
	classifier, err := neural.LoadClassifier(ctx, j.Model, neural.Options{})
	if err != nil {
		return err
	}
	if _, err := classifier.Attribute(ctx, j.Texts[:1]); err != nil {
		return err
	}
	start := j.now()
	attributions, err := classifier.Attribute(ctx, j.Texts)
	r.Seconds, r.Sums = (j.now() - start).Seconds(), make([]float64, len(attributions))
	for i, words := range attributions {
		for _, word := range words {
			r.Sums[i] += word.Value
		}
	}
	return err
}

// train times the second of two epochs. One step more is planned, so that no checkpoint falls in it.
func (r *result) train(ctx context.Context, j job) error {
	epoch := len(j.Texts) / j.Batch
	training := neural.Training{Model: j.Model, UniLM: true, Folder: j.Folder, Batch: j.Batch, Steps: 2*epoch + 1}
	for i, text := range j.Texts {
		training.Examples = append(training.Examples, neural.Example{Text: text, Summaries: j.Summaries[i : i+1]})
	}
	var start time.Duration
	training.Stepped = func(p neural.Progress) {
		switch p.Step {
		case epoch:
			start = j.now()
		case 2 * epoch:
			r.Seconds = (j.now() - start).Seconds()
		}
	}
	return neural.Train(ctx, training)
}
