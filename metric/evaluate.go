package metric

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"sync"

	"github.com/chorus/chorus/internal/parallel"
)

// MaxWords is the longest text that Evaluate takes. The subsequence and
// skip-bigram measures cost the product of two texts' lengths.
const MaxWords = 50_000

// A Case is a summary and what to score it against. Put each sentence on a
// line of its own, for RougeLsum and LSA.
type Case struct {
	Summary    string
	References []string
	// Units are needed only for PyramidScore.
	Units []Unit
}

// Options shape a call of Evaluate. The zero value gives the defaults.
type Options struct {
	// Measures are ROUGE-1, 2, L and Lsum unless given.
	Measures []Measure
	// Unstemmed turns the Porter stemmer off.
	Unstemmed bool
	// Workers is the most threads to use; 0 means one a core.
	Workers int
}

// A Result is one measure's scores.
type Result struct {
	Measure Measure
	// Score is the mean of Cases; for BLEU, the score of all cases as one corpus.
	Score
	// Cases holds each case's mean over its references. BLEU takes them together.
	Cases []Score
}

// A CaseError is a case that cannot be scored.
type CaseError struct {
	// Index is the case's place, from 0.
	Index int
	Err   error
}

func (e *CaseError) Error() string { return fmt.Sprintf("case %d: %v", e.Index+1, e.Err) }

// Unwrap returns the fault without its place.
func (e *CaseError) Unwrap() error { return e.Err }

// Rouge returns the ROUGE-1, 2, L and Lsum of one summary, each the mean over
// the references.
func Rouge(summary string, references ...string) (map[Measure]Score, error) {
	results, err := Evaluate(context.Background(), []Case{{Summary: summary, References: references}}, Options{})
	scores := make(map[Measure]Score, len(results))
	for _, result := range results {
		scores[result.Measure] = result.Score
	}
	return scores, err
}

// Evaluate scores every case by every measure, and returns a Result for each
// measure, in order. The results do not depend on the number of workers.
func Evaluate(ctx context.Context, cases []Case, opts Options) ([]Result, error) {
	run, err := newEvaluation(cases, opts.Measures)
	if err != nil {
		return nil, err
	}
	const chunkSize = 32
	failures := make([]error, parallel.Count(len(cases), chunkSize))
	scorers := sync.Pool{New: func() any { return &Scorer{Unstemmed: opts.Unstemmed} }}
	workers := cmp.Or(max(opts.Workers, 0), runtime.GOMAXPROCS(0))
	parallel.Chunks(len(cases), chunkSize, workers, func(chunk, from, to int) {
		scorer := scorers.Get().(*Scorer)
		defer scorers.Put(scorer)
		for i := from; i < to && failures[chunk] == nil && ctx.Err() == nil; i++ {
			if err := run.score(scorer, i); err != nil {
				failures[chunk] = &CaseError{i, err}
			}
		}
	})
	if err := cmp.Or(ctx.Err(), cmp.Or(failures...)); err != nil {
		return nil, err
	}
	return run.totals(), nil
}

// An evaluation is one call of Evaluate. Workers fill it in, each its own cases.
type evaluation struct {
	cases       []Case
	definitions []definition
	results     []Result
	bleu        []bleuCounts
}

func newEvaluation(cases []Case, measures []Measure) (*evaluation, error) {
	if len(measures) == 0 {
		measures = usualMeasures()
	}
	run := &evaluation{cases: cases}
	for _, measure := range measures {
		definition, err := measure.define()
		if err != nil {
			return nil, err
		}
		run.definitions = append(run.definitions, definition)
		run.results = append(run.results, Result{Measure: measure, Cases: make([]Score, len(cases))})
		if measure == BLEU {
			run.bleu = make([]bleuCounts, len(cases))
		}
	}
	return run, nil
}

func (e *evaluation) score(s *Scorer, index int) (err error) {
	c := e.cases[index]
	var tokenized [tokenizers][]Text
	byReference := make([]Score, len(c.References))
	for m, definition := range e.definitions {
		result := e.results[m]
		if result.Measure == PyramidScore {
			if len(c.Units) == 0 {
				return errors.New("the pyramid score needs content units, and there are none")
			}
			result.Cases[index] = single(Pyramid(c.Units, len(c.References)))
			continue
		}
		texts := tokenized[definition.tokens]
		if texts == nil {
			if texts, err = tokenizeCase(s, c, definition.tokens); err != nil {
				return err
			}
			tokenized[definition.tokens] = texts
		}
		if result.Measure == BLEU {
			e.bleu[index] = s.countBLEU(texts)
			result.Cases[index] = single(e.bleu[index].score())
			continue
		}
		for i, reference := range texts[1:] {
			byReference[i] = definition.compare(s, texts[0], reference)
		}
		result.Cases[index] = Mean(byReference)
	}
	return nil
}

// tokenizeCase returns the summary and then the references.
func tokenizeCase(s *Scorer, c Case, tokens tokenizer) ([]Text, error) {
	if len(c.References) == 0 {
		return nil, errors.New("there is no reference to score the summary against")
	}
	texts := append(make([]Text, 0, 1+len(c.References)), tokens.split(s, c.Summary))
	for _, reference := range c.References {
		texts = append(texts, tokens.split(s, reference))
	}
	for _, text := range texts {
		if text.Len() > MaxWords {
			return nil, fmt.Errorf("a text has %d words, and the most that can be scored is %d", text.Len(), MaxWords)
		}
	}
	return texts, nil
}

func (e *evaluation) totals() []Result {
	var corpus bleuCounts
	for _, counts := range e.bleu {
		corpus.add(counts)
	}
	for m, result := range e.results {
		e.results[m].Score = Mean(result.Cases)
		if result.Measure == BLEU {
			e.results[m].Score = single(corpus.score())
		}
	}
	return e.results
}
