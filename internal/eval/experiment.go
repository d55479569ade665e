package eval

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/chorus/chorus"
	"github.com/chorus/chorus/internal/method"
	"github.com/chorus/chorus/internal/parallel"
	"github.com/chorus/chorus/internal/text"
	"github.com/chorus/chorus/metric"
)

// A System is a method with its parameters, under a name.
type System struct {
	Name    string
	Options chorus.Options
}

// A Unit is what the length of a summary is counted in.
type Unit string

// The units.
const (
	Sentences Unit = "sentences"
	Words     Unit = "words"
)

// A Protocol is how systems are run and scored.
type Protocol struct {
	// ReferenceLength, if set, asks for as many sentences or words as each
	// case's references have on average, of the systems with no length of their own.
	ReferenceLength Unit
	// Scoring.Workers also bounds the summarizing.
	Scoring metric.Options
	// Seed seeds the bootstrap.
	Seed uint64
	// Progress, if set, is told of each pass over the cases, and returns the
	// function to tell how many of them are done. Calls do not overlap.
	Progress func(stage string) func(done, total int64)
}

func (p Protocol) workers() int { return cmp.Or(max(p.Scoring.Workers, 0), runtime.GOMAXPROCS(0)) }

// A size is the length of a text as chorus counts it.
type size struct{ sentences, words float64 }

// An experiment is a set and a protocol, ready to try systems on.
type experiment struct {
	set      *Set
	protocol Protocol
	analyzer *text.Analyzer
	// order lists the cases by their content, so that no sum or draw depends
	// on their order in the file.
	order []int
	// Of each case: its documents together, and the mean of its references.
	documents, references []size
}

// newExperiment measures the cases of a set.
func newExperiment(ctx context.Context, set *Set, protocol Protocol) (*experiment, error) {
	e := &experiment{set: set, protocol: protocol, analyzer: text.NewAnalyzer()}
	documents, references := make([][]string, len(set.Cases)), make([][]string, len(set.Cases))
	for i, c := range set.Cases {
		e.order, documents[i] = append(e.order, i), c.texts()
		references[i] = strings.Split(strings.Join(c.References, "\n"), "\n")
	}
	slices.SortStableFunc(e.order, func(a, b int) int {
		return cmp.Or(slices.Compare(references[a], references[b]), slices.Compare(documents[a], documents[b]))
	})
	var err error
	if e.documents, err = e.measure(ctx, documents); err != nil {
		return nil, err
	}
	if e.references, err = e.measure(ctx, references); err != nil {
		return nil, err
	}
	for i, c := range set.Cases {
		e.references[i].sentences /= float64(len(c.References))
		e.references[i].words /= float64(len(c.References))
	}
	return e, nil
}

func (c Case) texts() []string {
	texts := make([]string, len(c.Documents))
	for i, document := range c.Documents {
		texts[i] = document.Text
	}
	return texts
}

// measure returns the size of each case's texts.
func (e *experiment) measure(ctx context.Context, texts [][]string) ([]size, error) {
	corpus, err := e.analyzer.Analyze(ctx, slices.Concat(texts...), e.protocol.workers())
	if err != nil {
		return nil, err
	}
	sizes, documents := make([]size, len(texts)), corpus.Documents
	for i, own := range texts {
		for _, document := range documents[:len(own)] {
			for _, sentence := range corpus.Sentences[document.From:document.To] {
				sizes[i].sentences++
				sizes[i].words += float64(sentence.Length)
			}
		}
		documents = documents[len(own):]
	}
	return sizes, nil
}

// A trial is one system's summaries of every case, and their scores.
type trial struct {
	system    string
	summaries [][]string // the sentences of each
	sizes     []size
	scores    []metric.Result
}

// try runs a system on every case, and scores it.
func (e *experiment) try(ctx context.Context, system System) (*trial, error) {
	summaries, err := e.summarize(ctx, system.Options)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", system.Name, err)
	}
	trial := &trial{system: system.Name, summaries: summaries}
	if trial.sizes, err = e.measure(ctx, summaries); err != nil {
		return nil, err
	}
	cases := make([]metric.Case, len(summaries))
	for i, summary := range summaries {
		cases[i] = metric.Case{Summary: strings.Join(summary, "\n"), References: e.set.Cases[i].References}
		trial.sizes[i].sentences = float64(len(summary))
	}
	trial.scores, err = metric.Evaluate(ctx, cases, e.protocol.Scoring)
	if bad, ok := errors.AsType[*metric.CaseError](err); ok {
		return nil, e.inCase(bad.Index, bad.Err)
	}
	return trial, err
}

func (e *experiment) summarize(ctx context.Context, opts chorus.Options) ([][]string, error) {
	summaries := make([][]string, len(e.set.Cases))
	if opts.Method == Oracle {
		return summaries, e.eachCase(ctx, opts.Method, func(i int, c Case) (err error) {
			summaries[i], err = e.oracle(ctx, c, e.budget(i, opts))
			return err
		})
	}
	summarizers, err := e.summarizers(opts)
	if err != nil {
		return nil, err
	}
	return summaries, e.eachCase(ctx, opts.Method, func(i int, c Case) error {
		result, err := summarizers[i].Summarize(ctx, c.Documents)
		if err == nil {
			summaries[i] = textsOf(result.Groups[0].Sentences)
		}
		return err
	})
}

func textsOf(sentences []chorus.Sentence) []string {
	texts := make([]string, len(sentences))
	for i, sentence := range sentences {
		texts[i] = sentence.Text
	}
	return texts
}

// eachCase shares the cases among the workers, and stops at the first failure.
func (e *experiment) eachCase(ctx context.Context, stage string, work func(int, Case) error) error {
	var (
		lock    sync.Mutex
		done    int64
		failure error
		failed  atomic.Bool
	)
	progress := func(_, _ int64) {}
	if e.protocol.Progress != nil {
		progress = e.protocol.Progress(stage)
	}
	parallel.Chunks(len(e.set.Cases), 1, e.protocol.workers(), func(i, _, _ int) {
		if failed.Load() || ctx.Err() != nil {
			return
		}
		err := work(i, e.set.Cases[i])
		lock.Lock()
		defer lock.Unlock()
		if err != nil && !failed.Swap(true) {
			failure = e.inCase(i, err)
		}
		done++
		progress(done, int64(len(e.set.Cases)))
	})
	return cmp.Or(ctx.Err(), failure)
}

func (e *experiment) inCase(i int, err error) error {
	return fmt.Errorf("%s, case %q: %w", e.set.Name, e.set.Cases[i].ID, err)
}

// budget returns the length to ask of a case's summary.
func (e *experiment) budget(i int, opts chorus.Options) method.Budget {
	own := method.Budget{Sentences: opts.Sentences, Words: opts.Words, Ratio: opts.Ratio}
	switch {
	case own != method.Budget{} || e.protocol.ReferenceLength == "":
		return own
	case e.protocol.ReferenceLength == Sentences:
		return method.Budget{Sentences: max(int(math.Round(e.references[i].sentences)), 1)}
	default:
		return method.Budget{Words: max(int(math.Round(e.references[i].words)), 1)}
	}
}

// summarizers returns each case's summarizer. Cases of one length share one,
// and each has one thread, since the cases share the cores.
func (e *experiment) summarizers(opts chorus.Options) ([]*chorus.Summarizer, error) {
	byBudget, byCase := map[method.Budget]*chorus.Summarizer{}, make([]*chorus.Summarizer, len(e.set.Cases))
	for i := range byCase {
		budget := e.budget(i, opts)
		if byBudget[budget] == nil {
			sized := opts
			sized.Sentences, sized.Words, sized.Ratio, sized.Workers = budget.Sentences, budget.Words, budget.Ratio, 1
			summarizer, err := chorus.New(sized)
			if err != nil {
				return nil, err
			}
			byBudget[budget] = summarizer
		}
		byCase[i] = byBudget[budget]
	}
	return byCase, nil
}
