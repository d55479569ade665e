// Package method chooses the sentences of a summary.
//
// Each method is one file that reads as its paper's steps. What they share is
// here: the Input, its similarity graph (similarity.go), and choosing within a
// Budget (selection.go).
package method

import (
	"cmp"
	"context"
	"slices"

	"github.com/chorus/chorus/internal/clean"
	"github.com/chorus/chorus/internal/quotability"
	"github.com/chorus/chorus/internal/sentiment"
	"github.com/chorus/chorus/internal/text"
	"github.com/chorus/chorus/internal/wordbag"
)

// A Method is one way to summarize.
type Method struct {
	Name string
	// Similarity is its default, or empty if it builds no graph of sentences.
	Similarity string
	// SourceOrder says that it is defined by the order of the documents, and
	// must get them as they came, not in the order fixed by their content.
	SourceOrder bool
	// PrintInOrder says that the caller, who knows the documents' first order,
	// is to put the chosen sentences into it.
	PrintInOrder bool
	// Sentiment says that it needs the sentiment model even with themes off.
	Sentiment bool

	run func(context.Context, *Input) (Result, error)
}

// methods lists every method.
var methods = []Method{
	{Name: "consensus", run: consensus},
	{Name: "textrank", Similarity: Overlap, run: central((*Input).pageRank)},
	{Name: "lexrank", Similarity: Cosine, run: central((*Input).pageRank)},
	{Name: "hits", Similarity: Cosine, run: central((*Input).hits)},
	{Name: "degree", Similarity: Cosine, run: central((*Input).degree)},
	{Name: "gets", Similarity: Jaccard, run: central((*Input).gets)},
	{Name: "gets-cluster", Similarity: Jaccard, PrintInOrder: true, run: getsCluster},
	{Name: "shortest-path", Similarity: Overlap, SourceOrder: true, run: shortestPath},
	{Name: "word-graph", run: wordGraph},
	{Name: "ecpe-textrank", Similarity: Overlap, Sentiment: true, run: ecpeTextRank},
	{Name: "lsa", run: lsa},
	{Name: "luhn", run: luhn},
	{Name: "sumbasic", run: sumBasic},
	{Name: "kl", run: klSum},
	{Name: "lead", SourceOrder: true, run: lead},
	{Name: "random", run: random},
}

// Find returns the method of a name.
func Find(name string) (Method, bool) {
	i := slices.IndexFunc(methods, func(m Method) bool { return m.Name == name })
	if i < 0 {
		return Method{}, false
	}
	return methods[i], true
}

// Names returns the name of every method, the default first.
func Names() []string {
	names := make([]string, len(methods))
	for i, m := range methods {
		names[i] = m.Name
	}
	return names
}

// An Input is one group, and what is asked of it. It serves one method.
// Running it again with other ECPE parameters reuses the work that they do not change.
type Input struct {
	Corpus *text.Corpus
	Budget Budget
	// Similarity is one of Similarities, or empty for the method's default.
	Similarity string
	Params     Params
	Workers    int
	// Allowed says which sentences may be chosen; nil allows all.
	Allowed []bool
	// Embed returns a vector for each text. The Embedding similarity needs it.
	Embed func(ctx context.Context, texts []string) ([][]float32, error)
	// Sentiment is the model for the methods that need one.
	Sentiment sentiment.Model
	// Opinions guide consensus; they are nil with themes off.
	Opinions *Opinions
	// Quotability is the Corpus's, if the caller has it already.
	Quotability *quotability.Judge

	// usual is the method's default similarity.
	usual string
	// These are worked out on first use.
	cleaning *clean.Cleaner
	bag      *wordbag.Bag
	vectors  [][]float32
	ecpe     *ecpeParts
	// prior is the linear ranking that a large group's shortlist is taken from,
	// and note tells the user of that shortlist.
	prior []float64
	note  string
}

// Params tune the methods. The zero value gives each paper's own.
type Params struct {
	// Damping is the chance that a random walk follows an edge.
	Damping float64
	// Tolerance ends an iteration.
	Tolerance float64
	// Threshold keeps only the edges above it, and weighs those alike.
	Threshold float64
	// Alpha is the random walk's share of a GETS rank.
	Alpha *float64
	// Beta is the similarity at or below which gets-cluster cuts an edge.
	Beta *float64
	// Terms is what words are reduced to, and Spelling mends them first.
	Terms    clean.Form
	Spelling bool
	// BlockNgrams passes over a sentence that shares a run of this many words
	// with one already chosen.
	BlockNgrams int
	ECPE        ECPEParams
}

func valueOr[T any](given *T, usual T) T {
	if given == nil {
		return usual
	}
	return *given
}

// A Result is a method's answer.
type Result struct {
	// Chosen holds the summary's sentences, in the order to print them. It is
	// empty only if no sentence is allowed.
	Chosen []int
	// Scores holds every sentence's score, from 0 to 1.
	Scores []float64
	// Note says where the result is not the plain one.
	Note string
}

// Run summarizes one group.
func (m Method) Run(ctx context.Context, in *Input) (Result, error) {
	if len(in.Corpus.Sentences) == 0 {
		return Result{}, ctx.Err()
	}
	in.usual = m.Similarity
	result, err := m.run(ctx, in)
	result.Note = cmp.Or(result.Note, in.note)
	return result, err
}

// Bag returns the terms that sentences are compared by. It is built once.
func (in *Input) Bag() *wordbag.Bag {
	if in.bag == nil {
		in.bag = wordbag.New(in.Corpus, in.cleaner().Term)
	}
	return in.bag
}

func (in *Input) cleaner() *clean.Cleaner {
	if in.cleaning == nil {
		form := in.Params.Terms
		if in.usesSynsets() {
			form = clean.Synsets
		}
		in.cleaning = clean.New(in.Corpus, form, in.Params.Spelling)
	}
	return in.cleaning
}

func (in *Input) allows(sentence int) bool { return in.Allowed == nil || in.Allowed[sentence] }

// top returns the result of choosing the sentences with the highest scores,
// which it scales so that the best is 1.
func (in *Input) top(scores []float64) Result {
	scaleToBest(scores)
	if in.prior != nil {
		// The sentences left off a shortlist tie; let them follow in the prior's order.
		scaleToBest(in.prior)
		for i, prior := range in.prior {
			scores[i] += 1e-9 * prior
		}
		scaleToBest(scores)
	}
	summary := in.newSelection()
	summary.fill(in.ranking(scores))
	return Result{Chosen: summary.chosen, Scores: scores}
}

// scaleToBest makes the highest score 1. If none is above 0, all are equally good.
func scaleToBest(scores []float64) {
	best := slices.Max(scores)
	for i, score := range scores {
		if scores[i] = 1; best > 0 {
			scores[i] = max(score, 0) / best
		}
	}
}
