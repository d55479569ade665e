package chorus

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sort"
	"strings"

	"github.com/chorus/chorus/internal/grounding"
	"github.com/chorus/chorus/internal/method"
	"github.com/chorus/chorus/internal/text"
)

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

func writes(name string) bool {
	return name == methodUniLM || name == methodSeq2Seq || name == methodHybrid
}

// findMethod gives each method that writes the one that ranks its sentences.
func findMethod(name string) method.Method {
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

// write replaces the chosen sentences of a summary by a Generator's.
func (a *analysis) write(ctx context.Context, summary *Summary, input *method.Input) (err error) {
	var allowed []int
	for sentence := range a.corpus.Sentences {
		if input.Allowed == nil || input.Allowed[sentence] {
			allowed = append(allowed, sentence)
		}
	}
	most := input.Budget.MaxSentences(len(allowed))
	var d draft
	if a.method.Name == methodHybrid {
		d, err = a.writeFromExtract(ctx, summary, *input, cmp.Or(a.opts.Words, most*sentenceWords))
	} else {
		d, err = a.writeFromStart(ctx, summary, allowed)
	}
	if err != nil {
		return err
	}
	written, err := a.ground(ctx, summary, d, most)
	if len(written) == 0 {
		summary.Notes = append(summary.Notes, "The model wrote nothing that could be used, so these sentences are quoted.")
		return err
	}
	summary.Sentences = written
	return nil
}

// writeFromStart gives the model as much as it can read, from the top.
func (a *analysis) writeFromStart(ctx context.Context, summary *Summary, sentences []int) (draft, error) {
	read := sentences[:a.fitting(sentences)]
	if len(read) < len(sentences) {
		summary.Notes = append(summary.Notes, fmt.Sprintf(
			"The model's window holds only the first %d of the %d sentences. The method hybrid draws on them all.", len(read), len(sentences)))
	}
	if len(read) == 0 {
		return draft{}, nil
	}
	written, err := a.opts.Models.Generator.Generate(ctx, a.passage(read), a.opts.Words)
	return draft{read, []string{written}}, err
}

// writeFromExtract has consensus choose what matters, and the model write it up in as many windows as it takes.
func (a *analysis) writeFromExtract(ctx context.Context, summary *Summary, input method.Input, words int) (d draft, err error) {
	words = min(words, len(a.corpus.Tokens))
	input.Budget = method.Budget{Words: extractRatio * words}
	extract, err := a.method.Run(ctx, &input)
	if err != nil {
		return d, err
	}
	all := a.wordsIn(extract.Chosen)
	for rest := extract.Chosen; len(rest) > 0; {
		window := rest[:a.fitting(rest)]
		if rest = rest[max(1, len(window)):]; len(window) == 0 {
			continue
		}
		written, err := a.opts.Models.Generator.Generate(ctx, a.passage(window), max(1, min(words, all)*a.wordsIn(window)/max(1, all)))
		if err != nil {
			return d, err
		}
		d.read, d.texts = append(d.read, window...), append(d.texts, written)
	}
	if unread := len(extract.Chosen) - len(d.read); unread > 0 {
		summary.Notes = append(summary.Notes, fmt.Sprintf("Chosen sentences that are longer than the model's window, and were not read: %d.", unread))
	}
	return d, nil
}

func (a *analysis) wordsIn(sentences []int) (words int) {
	for _, sentence := range sentences {
		words += int(a.corpus.Sentences[sentence].Length)
	}
	return words
}

// fitting returns how many of the first sentences the model can read at once.
func (a *analysis) fitting(sentences []int) int {
	return sort.Search(min(len(sentences), mostInWindow), func(last int) bool {
		return !a.opts.Models.Generator.Fits(a.passage(sentences[:last+1]))
	})
}

// passage joins sentences into a text. One that has no closing mark gets a
// full stop, or the model would run it into the next.
func (a *analysis) passage(sentences []int) string {
	var passage strings.Builder
	for _, sentence := range sentences {
		quote := a.corpus.Quote(sentence)
		if strings.TrimRight(quote, `.!?…。！？:;"”')`) == quote {
			quote += "."
		}
		passage.WriteString(quote + " ")
	}
	return strings.TrimSpace(passage.String())
}

// ground splits a draft into at most so many sentences, within the ceiling on
// words, and names the documents that bear each one out. Hybrid keeps only those that some do.
func (a *analysis) ground(ctx context.Context, summary *Summary, d draft, most int) ([]Sentence, error) {
	claims, err := a.analyzer.Analyze(ctx, d.texts, 1)
	if err != nil {
		return nil, err
	}
	checker := grounding.NewChecker(a.corpus, d.read)
	var written []Sentence
	words, unsupported := 0, 0
	for index := 0; index < len(claims.Sentences) && len(written) < most; index++ {
		sentence := Sentence{Text: claims.Quote(index), Generated: true, SupportedBy: a.sourcesOf(checker.Support(claims, index))}
		length := text.CountWords(sentence.Text)
		tooLong := a.opts.Words > 0 && len(written) > 0 && words+length > a.opts.Words
		if tooLong || slices.ContainsFunc(written, func(s Sentence) bool { return s.Text == sentence.Text }) {
			continue
		}
		if len(sentence.SupportedBy) > 0 {
			sentence.Source = sentence.SupportedBy[0]
		} else if unsupported++; a.method.Name == methodHybrid {
			continue
		}
		written, words = append(written, sentence), words+length
	}
	if unsupported > 0 {
		fate := "kept here; the method hybrid leaves them out"
		if a.method.Name == methodHybrid {
			fate = "left out"
		}
		summary.Notes = append(summary.Notes, fmt.Sprintf("Generated sentences that no row supports: %d (%s).", unsupported, fate))
	}
	return written, nil
}

func (a *analysis) sourcesOf(sentences []int) (sources []Source) {
	for _, sentence := range sentences {
		if source := a.records[a.corpus.Sentences[sentence].Document].source(); !slices.Contains(sources, source) {
			sources = append(sources, source)
		}
	}
	return sources
}
