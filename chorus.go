// Package chorus tells you what thousands of reviews complain of and
// praise, with the counts and the rows to prove it.
//
// [Summarize] does the whole job in one call. A [Summarizer] does the same for
// many calls, and is faster once it has met their words. Both take [Document]
// values and return a [Report] with a [Summary] of each group.
// [Summarizer.Stream] takes more documents than fit in memory.
//
// Time and memory grow in proportion to the text. The same documents give the
// same result on every run, with any number of workers, and in any order, but
// for row numbers and the methods that are defined by order.
package chorus

import (
	"cmp"
	"context"
	"iter"
	"runtime"

	"github.com/chorus/chorus/internal/engine"
	"github.com/chorus/chorus/internal/method"
	"github.com/chorus/chorus/internal/opinion"
	"github.com/chorus/chorus/internal/record"
	"github.com/chorus/chorus/internal/writeup"
)

const (
	defaultMethod = "consensus"
	defaultThemes = 8
	defaultPoints = 5
)

// Summarize summarizes each group of documents.
func Summarize(ctx context.Context, documents []Document, opts Options) (*Report, error) {
	summarizer, err := New(opts)
	if err != nil {
		return nil, err
	}
	return summarizer.Summarize(ctx, documents)
}

// A Summarizer summarizes with one set of options. It is safe for concurrent use.
type Summarizer struct {
	opts   Options
	engine *engine.Engine
}

// New returns a Summarizer, or an [*OptionError] that says which option to mend.
func New(opts Options) (*Summarizer, error) {
	opts.Method = cmp.Or(opts.Method, defaultMethod)
	if err := opts.validate(); err != nil {
		return nil, err
	}
	opts.Workers = cmp.Or(opts.Workers, runtime.GOMAXPROCS(0))
	opts.Memory = cmp.Or(opts.Memory, DefaultMemory())
	e, err := newEngine(&opts)
	if err != nil {
		return nil, err
	}
	return &Summarizer{opts, e}, nil
}

// Summarize summarizes each group of documents. It does not change them, and
// stops early with ctx's error if ctx ends.
func (s *Summarizer) Summarize(ctx context.Context, documents []Document) (*Report, error) {
	report := &Report{Groups: []Summary{}}
	overall, err := s.Each(ctx, documents, func(summary Summary) error {
		report.Groups = append(report.Groups, summary)
		return nil
	})
	if err != nil {
		return nil, err
	}
	report.Overall = overall
	return report, nil
}

// Each is Summarize for results too many to keep. It passes each group's
// summary to emit as soon as it and those before it are ready, one call at a
// time, and returns what would be Report.Overall.
func (s *Summarizer) Each(ctx context.Context, documents []Document, emit func(Summary) error) (*Summary, error) {
	in, scale, err := s.hold(ctx, documents)
	if err != nil {
		return nil, err
	}
	return overallOf(s.engine.Run(ctx, in, scale, s.output(emit)))
}

// Stream is Each for documents too many to keep. It reads them once, in any
// order, and stops at their first error. It works in memory while they fit in
// Options.Memory, and otherwise groups them in temporary files, which take
// about as much disk as the documents and are gone when it returns.
//
// The result is that of Each, unless one group alone is too large for the
// memory. That group's sentences, points and themes then come from a sample fixed by
// its content, its counts are still of all its documents, and a Note says so.
//
// Memory bounds what Stream keeps alive. To hold a whole process under it, set
// GOMEMLIMIT too.
func (s *Summarizer) Stream(ctx context.Context, documents iter.Seq2[Document, error], emit func(Summary) error) (*Summary, error) {
	in := record.NewInput(s.engine.Budget, s.opts.Workers)
	defer in.Close()
	scale, err := s.gather(ctx, in.Add, documents)
	if err != nil {
		return nil, err
	}
	return overallOf(s.engine.Run(ctx, in, scale, s.output(emit)))
}

func overallOf(r *engine.Result, err error) (*Summary, error) {
	if r == nil {
		return nil, err
	}
	overall := summaryOf(r)
	for _, entry := range r.Codebook.Entries {
		overall.SharedThemes = append(overall.SharedThemes, entry.Name)
	}
	return &overall, nil
}

func (s *Summarizer) output(emit func(Summary) error) engine.Output {
	out := engine.Output{Progress: s.opts.Progress, Prepare: func(r *engine.Result) func() error {
		summary := summaryOf(r)
		summary.Method = s.opts.Method
		return func() error { return emit(summary) }
	}}
	if s.opts.MoreEvidence != nil {
		out.MoreEvidence = func(r *engine.Result) error { return s.opts.MoreEvidence(r.Group, evidenceOf(r)) }
	}
	return out
}

// hold is gather for documents that stay in memory.
func (s *Summarizer) hold(ctx context.Context, lists ...[]Document) (*record.Input, opinion.Scale, error) {
	in := record.NewInput(record.Unbounded, s.opts.Workers)
	scale, err := s.gather(ctx, in.Add, each(lists...))
	return in, scale, err
}

func each(lists ...[]Document) iter.Seq2[Document, error] {
	return func(yield func(Document, error) bool) {
		for _, list := range lists {
			for _, document := range list {
				if !yield(document, nil) {
					return
				}
			}
		}
	}
}

// gather gives documents to the engine, and settles the scale of their ratings.
func (s *Summarizer) gather(ctx context.Context, add func(context.Context, record.Document) error, documents iter.Seq2[Document, error]) (opinion.Scale, error) {
	ratings, position := record.ScaleSurvey{Given: opinion.Scale(s.opts.RatingScale)}, 0
	for d, err := range documents {
		if position++; d.Source == (Source{}) {
			d.Row = position
		}
		own := record.Document{Text: d.Text, Group: d.Group, Rating: d.Rating, Date: d.Date, Source: record.Source(d.Source),
			Extra: record.ExtraOf(record.Extra{Author: d.Author, Private: d.Private, GroupIsID: d.GroupIsID, Fields: d.Fields, Answers: d.Answers})}
		if err = cmp.Or(err, ratings.Admit(&own)); err == nil {
			err = add(ctx, own)
		}
		if err != nil {
			return opinion.Scale{}, err
		}
	}
	return ratings.Scale()
}

// Methods returns the names that Options.Method takes.
func Methods() []string { return writeup.Methods() }

// Similarities returns the names that Options.Similarity takes.
func Similarities() []string { return append([]string(nil), method.Similarities...) }
