// Package writeup has a model write a summary, and checks each of its sentences against the documents.
package writeup

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"sort"
	"strings"

	"github.com/chorus/chorus/internal/finding"
	"github.com/chorus/chorus/internal/method"
	"github.com/chorus/chorus/internal/opinion"
	"github.com/chorus/chorus/internal/reader"
	"github.com/chorus/chorus/internal/record"
	"github.com/chorus/chorus/internal/text"
)

// A Generator writes summaries in its own words.
type Generator interface {
	Fits(source string) bool
	Generate(ctx context.Context, source string, words int) (string, error)
}

// A Writer has a Generator write a group's summary, and checks it against the documents.
type Writer struct {
	Generator Generator
	Analyzer  *text.Analyzer
	// Session serves where there is no Generator.
	Session *reader.Session
}

// A Text is a corpus, and what was read in its sentences.
type Text struct {
	Corpus *text.Corpus
	// Judged is false where no sentiment was read.
	Judged        bool
	Readable      func(document int) bool
	PolarityOf    func(sentence int) opinion.Polarity
	AnnotationsIn func(sentence int) []opinion.Annotation
}

// A Group is the documents to write of.
type Group struct {
	Text
	RecordOf func(sentence int) record.Record
	// ReviewOf returns a run of one document's sentences, for a language model.
	ReviewOf func(from, to int) reader.Review
	// Read reads what a model wrote, for the group's own themes.
	Read func(context.Context, *text.Corpus) (Text, error)
}

// A Summary is sentences, and notes on how they came about.
type Summary struct {
	Sentences []finding.Sentence
	Notes     []string
}

// The methods whose summaries a Generator writes.
const (
	methodUniLM   = "unilm"
	methodSeq2Seq = "seq2seq"
	methodHybrid  = "hybrid"
)

const (
	// sentenceWords turns a number of sentences into a length that a model can aim for.
	sentenceWords = 18
	// extractRatio is how many words hybrid gives the model for each that it is to write.
	extractRatio = 3
	// mostInWindow is more sentences than any model reads at once.
	mostInWindow = 2048
)

// Methods returns the name of every method, the default first.
func Methods() []string { return append(method.Names(), methodUniLM, methodSeq2Seq, methodHybrid) }

// Generates reports whether a method needs a Generator.
func Generates(name string) bool {
	return name == methodUniLM || name == methodSeq2Seq || name == methodHybrid
}

// FindMethod gives each method that generates the one that ranks its sentences.
func FindMethod(name string) method.Method {
	found, _ := method.Find(name)
	switch name {
	case methodUniLM, methodSeq2Seq:
		found, _ = method.Find("lead")
	case methodHybrid:
		found, _ = method.Find("consensus")
	}
	found.Name = name
	return found
}

// A draft is a summary as a Generator wrote it.
type draft struct {
	// read holds the sentences that it was given, and texts what it made of each window of them.
	read  []int
	texts []string
}

// Write replaces the chosen sentences of a summary by a Generator's.
func (w *Writer) Write(ctx context.Context, g Group, ranker method.Method, input *method.Input, result *Summary) (err error) {
	var allowed []int
	for sentence := range g.Corpus.Sentences {
		if input.Allowed == nil || input.Allowed[sentence] {
			allowed = append(allowed, sentence)
		}
	}
	most, hybrid := input.Budget.MaxSentences(len(allowed)), ranker.Name == methodHybrid
	var d draft
	if hybrid {
		d, err = w.writeFromExtract(ctx, g, ranker, *input, result, cmp.Or(input.Budget.Words, most*sentenceWords))
	} else {
		d, err = w.writeFromStart(ctx, input, allowed, result)
	}
	if err != nil {
		return err
	}
	claims, err := w.claimsOf(ctx, g, d)
	if err != nil {
		return err
	}
	written := &writeUp{most: most, spare: cmp.Or(input.Budget.Words, math.MaxInt)}
	if hybrid {
		noteCount(result, "Generated sentences that no row supports: %d (left out).", claims, claim.unsupported)
		claims = slices.DeleteFunc(claims, claim.unsupported)
		written.keepStances(result.Sentences, claims)
	}
	written.fill(claims)
	if !slices.ContainsFunc(written.sentences, func(s finding.Sentence) bool { return s.Generated }) {
		result.Notes = append(result.Notes, "The model wrote nothing that could be used, so these sentences are quoted.")
		return nil
	}
	result.Sentences = written.sentences
	noteCount(result, "Generated sentences that no row supports: %d (kept here; the method hybrid leaves them out).",
		result.Sentences, func(s finding.Sentence) bool { return s.Generated && len(s.SupportedBy) == 0 })
	return nil
}

// writeFromStart gives the model as much as it can read, from the top.
func (w *Writer) writeFromStart(ctx context.Context, input *method.Input, sentences []int, result *Summary) (draft, error) {
	read := sentences[:w.fitting(input.Corpus, sentences)]
	if len(read) < len(sentences) {
		result.Notes = append(result.Notes, fmt.Sprintf(
			"The model's window holds only the first %d of the %d sentences. The method hybrid draws on them all.", len(read), len(sentences)))
	}
	if len(read) == 0 {
		return draft{}, nil
	}
	written, err := w.Generator.Generate(ctx, passage(input.Corpus, read), input.Budget.Words)
	return draft{read, []string{written}}, err
}

// writeFromExtract has consensus choose what matters, and the model write it up in as many windows as it takes.
func (w *Writer) writeFromExtract(ctx context.Context, g Group, ranker method.Method, input method.Input, result *Summary, words int) (d draft, err error) {
	words = min(words, len(input.Corpus.Tokens))
	input.Budget = method.Budget{Words: extractRatio * words}
	extract, err := ranker.Run(ctx, &input)
	if err != nil {
		return d, err
	}
	all := wordsIn(input.Corpus, extract.Chosen)
	for rest := extract.Chosen; len(rest) > 0; {
		window := rest[:w.fitting(input.Corpus, rest)]
		if rest = rest[max(1, len(window)):]; len(window) == 0 {
			continue
		}
		written, err := w.generate(ctx, g, window, max(1, min(words, all)*wordsIn(input.Corpus, window)/max(1, all)))
		if err != nil {
			return d, err
		}
		d.read, d.texts = append(d.read, window...), append(d.texts, written)
	}
	if unread := len(extract.Chosen) - len(d.read); unread > 0 {
		result.Notes = append(result.Notes, fmt.Sprintf("Chosen sentences that are longer than the model's window, and were not read: %d.", unread))
	}
	return d, nil
}

func wordsIn(corpus *text.Corpus, sentences []int) (words int) {
	for _, sentence := range sentences {
		words += int(corpus.Sentences[sentence].Length)
	}
	return words
}

// fitting returns how many of the first sentences the model can read at once.
func (w *Writer) fitting(corpus *text.Corpus, sentences []int) int {
	return sort.Search(min(len(sentences), mostInWindow), func(last int) bool {
		return !w.fits(passage(corpus, sentences[:last+1]))
	})
}

// passage joins sentences into a text. One that has no closing mark gets a
// full stop, or the model would run it into the next.
func passage(corpus *text.Corpus, sentences []int) string {
	var passage strings.Builder
	for _, sentence := range sentences {
		quote := corpus.Quote(sentence)
		if strings.TrimRight(quote, `.!?…。！？:;"”')`) == quote {
			quote += "."
		}
		passage.WriteString(quote + " ")
	}
	return strings.TrimSpace(passage.String())
}

// fits and generate turn to the language model where there is no Generator.
func (w *Writer) fits(source string) bool {
	if w.Generator == nil {
		return reader.Fits(source)
	}
	return w.Generator.Fits(source)
}

func (w *Writer) generate(ctx context.Context, g Group, sentences []int, words int) (string, error) {
	if w.Generator != nil {
		return w.Generator.Generate(ctx, passage(g.Corpus, sentences), words)
	}
	reviews := make([]reader.Review, len(sentences))
	for index, sentence := range sentences {
		reviews[index] = g.ReviewOf(sentence, sentence+1)
	}
	return w.Session.Write(ctx, reviews, words)
}
