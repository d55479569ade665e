package main

import (
	"fmt"

	"github.com/chorus/chorus"
	"github.com/chorus/chorus/internal/eval"
	"github.com/chorus/chorus/metric"
)

// The rows of the ablation.
const (
	plain       = "textrank"
	full        = "full"
	noSentiment = "without sentiment"
	noTopics    = "without topics"
	tunedRecall = "tuned for recall"
	tunedF1     = "tuned for F1"
)

// The sentiment paper's weights, and the step of its grid.
const paperA, paperB, paperStep = 0.1, 0.35, 0.05

// An ablation is ecpe-textrank with and without its parts, on one test set.
type ablation struct {
	results
	// SameLength has plain TextRank and the full method under a ceiling of words.
	SameLength results
	Paper      map[string]triple
	// ForRecall and ForF1 are the best weights on the set for tuning.
	ForRecall, ForF1 chorus.Weights
	systems          []eval.System
}

// Ablation tunes the weights on one set, and runs every variant on another.
func (l *lab) Ablation(tuning, test string, sentences, words int) (*ablation, error) {
	set, err := l.read(tuning)
	if err != nil {
		return nil, err
	}
	steps, err := eval.Steps(paperStep, 1)
	if err != nil {
		return nil, err
	}
	opts := chorus.Options{Method: "ecpe-textrank", Sentences: sentences, Themes: new(0)}
	grid, err := eval.Sweep(l.ctx, set, opts, eval.Protocol{Scoring: metric.Options{Measures: summaryLevelMeasures[:1]}}, steps, steps)
	if err != nil {
		return nil, err
	}
	a := &ablation{
		Paper:     sentimentPaper[test],
		ForRecall: grid.Best(metric.Rouge1, eval.Recall).Weights, ForF1: grid.Best(metric.Rouge1, eval.F1).Weights,
	}
	variant := func(name string, a, b float64) eval.System {
		opts.SentimentWeight, opts.TopicWeight = &a, &b
		return eval.System{Name: name, Options: opts}
	}
	length := chorus.Options{Sentences: sentences}
	a.systems = append(methods(length, plain),
		variant(full, paperA, paperB), variant(noSentiment, 0, paperB), variant(noTopics, paperA, 0),
		variant(tunedRecall, a.ForRecall.A, a.ForRecall.B), variant(tunedF1, a.ForF1.A, a.ForF1.B))
	if a.ForF1.A > 0 && a.ForF1.B > 0 {
		a.systems = append(a.systems, variant(tunedF1+", "+noSentiment, 0, a.ForF1.B), variant(tunedF1+", "+noTopics, a.ForF1.A, 0))
	}
	a.systems = append(a.systems, methods(length, "consensus", "lead", "random")...)
	if a.results, err = l.compare(test, eval.Protocol{}, a.systems...); err != nil {
		return nil, err
	}
	opts.Sentences, opts.Words = 0, words
	a.SameLength, err = l.compare(test, eval.Protocol{}, append(methods(chorus.Options{Words: words}, plain), variant(full, paperA, paperB))...)
	return a, err
}

// PaperGain returns the ROUGE-1 recall that the paper gains over TextRank.
func (a *ablation) PaperGain() float64 { return a.Paper[full].First() - a.Paper[plain].First() }

// Table is the paper's Table 2, with what it leaves out.
func (a *ablation) Table() string {
	table := newTable(2, "Variant", "a, b", "Words", "Recall", "The paper", "F1", "ROUGE-1 recall less textrank's", "ROUGE-1 F1 less textrank's")
	for i, outcome := range a.Systems {
		var weights, recallGain, f1Gain string
		if opts := a.systems[i].Options; opts.SentimentWeight != nil {
			weights = fmt.Sprintf("%g, %g", *opts.SentimentWeight, *opts.TopicWeight)
		}
		if gain, compared := outcome.Difference[metric.Rouge1]; compared {
			recallGain, f1Gain = figureOf(gain, eval.Recall).Signed(), figureOf(gain, eval.F1).Signed()
		}
		table.Add(outcome.Method, weights, words(outcome), tripleOf(outcome, summaryLevelMeasures, eval.Recall).String(),
			a.Paper[outcome.Method].String(), tripleOf(outcome, summaryLevelMeasures, eval.F1).String(), recallGain, f1Gain)
	}
	return draw(table)
}
