package chorus

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sort"
	"strings"

	"github.com/chorus/chorus/internal/method"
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
	most, hybrid := input.Budget.MaxSentences(len(allowed)), a.method.Name == methodHybrid
	var d draft
	if hybrid {
		d, err = a.writeFromExtract(ctx, summary, *input, cmp.Or(a.opts.Words, most*sentenceWords))
	} else {
		d, err = a.writeFromStart(ctx, summary, allowed)
	}
	if err != nil {
		return err
	}
	claims, err := a.claimsOf(ctx, d)
	if err != nil {
		return err
	}
	written := a.newWriteUp(most)
	if hybrid {
		noteCount(summary, "Generated sentences that no row supports: %d (left out).", claims, claim.unsupported)
		claims = slices.DeleteFunc(claims, claim.unsupported)
		written.keepPoints(summary.Sentences, claims)
	}
	written.fill(claims)
	if !slices.ContainsFunc(written.sentences, func(s Sentence) bool { return s.Generated }) {
		summary.Notes = append(summary.Notes, "The model wrote nothing that could be used, so these sentences are quoted.")
		return nil
	}
	summary.Sentences = written.sentences
	noteCount(summary, "Generated sentences that no row supports: %d (kept here; the method hybrid leaves them out).",
		summary.Sentences, func(s Sentence) bool { return s.Generated && len(s.SupportedBy) == 0 })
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
