// Package chorus tells you what thousands of reviews say, in a few of their
// own sentences, with the counts to prove it.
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
	"runtime"

	"github.com/chorus/chorus/internal/method"
	"github.com/chorus/chorus/internal/sentiment"
	"github.com/chorus/chorus/internal/text"
	"github.com/chorus/chorus/internal/theme"
)

const (
	defaultMethod = "consensus"
	defaultThemes = 8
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
	opts     Options
	budget   budget
	method   method.Method
	analyzer *text.Analyzer
	// model is nil when nothing asks for sentiment.
	model sentiment.Model
	// themes is how many to discover in a group.
	themes int
	// named holds Options.Keywords, asked Options.Theme, and about Options.About.
	named, asked []theme.Theme
	about        *theme.Matcher
}

// New returns a Summarizer, or an [*OptionError] that says which option to mend.
func New(opts Options) (*Summarizer, error) {
	opts.Method = cmp.Or(opts.Method, defaultMethod)
	if err := opts.validate(); err != nil {
		return nil, err
	}
	opts.Workers = cmp.Or(opts.Workers, runtime.GOMAXPROCS(0))
	opts.Memory = cmp.Or(opts.Memory, DefaultMemory())
	s := &Summarizer{opts: opts, budget: budgetOf(opts.Memory), analyzer: text.NewAnalyzer(opts.StopWords...), themes: defaultThemes}
	s.analyzer.RememberAtMost(s.budget.words)
	s.method = findMethod(opts.Method)
	if opts.Themes != nil {
		s.themes = *opts.Themes
	}
	if err := s.readKeywords(); err != nil {
		return nil, err
	}
	if err := opts.checkModels(); err != nil {
		return nil, err
	}
	if s.countsOpinions() || s.method.Sentiment || opts.Polarity != "" {
		var err error
		if s.model, err = opts.sentimentModel(); err != nil {
			return nil, err
		}
	}
	return s, nil
}

// countsOpinions reports whether summaries carry sentiment and themes.
func (s *Summarizer) countsOpinions() bool { return s.themes > 0 || len(s.named)+len(s.asked) > 0 }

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
	records := recordsOf(documents, s.opts.Workers)
	return s.eachInMemory(ctx, records, groupsOf(records), emit)
}

// Methods returns the names that Options.Method takes.
func Methods() []string { return append(method.Names(), methodUniLM, methodSeq2Seq, methodHybrid) }

// Similarities returns the names that Options.Similarity takes.
func Similarities() []string { return append([]string(nil), method.Similarities...) }
