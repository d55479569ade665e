package engine

import (
	"context"
	"fmt"
	"slices"

	"github.com/chorus/chorus/internal/grounding"
	"github.com/chorus/chorus/internal/opinion"
	"github.com/chorus/chorus/internal/text"
)

// A claim is a generated sentence, checked against what the model read.
type claim struct {
	Sentence
	// stances are the entries that it names, with the sides that its support takes on them.
	stances []opinion.Stance
}

// claimsOf splits a draft into distinct sentences, and names the documents that bear each one out.
func (w *Writer) claimsOf(ctx context.Context, g group, d draft) ([]claim, error) {
	written, err := w.Analyzer.Analyze(ctx, d.texts, 1)
	if err != nil {
		return nil, err
	}
	named, err := g.book.match(ctx, written, 1)
	if err != nil {
		return nil, err
	}
	checker := grounding.NewChecker(g.corpus, d.read)
	var private []string
	for _, sentence := range d.read {
		private = append(private, g.recordOf(sentence).Private...)
	}
	private = slices.Compact(slices.Sorted(slices.Values(private)))
	var claims []claim
	for index := range written.Sentences {
		c := claim{Text: written.Quote(index), Generated: true, Private: private, Polarity: opinion.Unknown}
		if slices.ContainsFunc(claims, func(earlier claim) bool { return earlier.Text == c.Text }) {
			continue
		}
		for _, sentence := range checker.Support(written, index) {
			if source := g.recordOf(sentence).Source; !slices.Contains(c.SupportedBy, source) {
				c.SupportedBy = append(c.SupportedBy, source)
			}
			c.Source = c.SupportedBy[0]
			for _, said := range g.annotationsIn(sentence) {
				if slices.ContainsFunc(named, func(m opinion.Annotation) bool { return int(m.Sentence) == index && m.Entry == said.Entry }) {
					c.stances = append(c.stances, said.Stance())
				}
			}
		}
		claims = append(claims, c)
	}
	return claims, nil
}

func (c claim) unsupported() bool { return len(c.SupportedBy) == 0 }

// A writeUp is a summary that is being put together from claims.
type writeUp struct {
	sentences []Sentence
	// most is the number of sentences that it may have, and spare the words that it may still take.
	most, spare int
}

// keepStances takes each stance that the quotes take: in a claim's words where
// one takes it and fits, or else in the quote's. A model knows nothing of the
// counts, and left alone would drop the largest complaint as readily as any.
func (w *writeUp) keepStances(quotes []Sentence, claims []claim) {
	quotes = slices.DeleteFunc(slices.Clone(quotes), func(q Sentence) bool { return !q.Polarity.TakesSide() })
	for _, quote := range quotes {
		w.spare -= text.CountWords(quote.Text)
	}
	var made []opinion.Stance
	for _, sentence := range quotes {
		stance := sentence.Stance
		if w.spare += text.CountWords(sentence.Text); slices.Contains(made, stance) {
			continue
		}
		if at := slices.IndexFunc(claims, func(c claim) bool { return slices.Contains(c.stances, stance) && text.CountWords(c.Text) <= w.spare }); at >= 0 {
			support := sentence.Support
			sentence, made = claims[at].Sentence, append(made, claims[at].stances...)
			sentence.Stance, sentence.Support = stance, support
		}
		w.add(sentence)
	}
}

// fill adds the claims that there is room for. The first sentence of a summary always fits.
func (w *writeUp) fill(claims []claim) {
	for _, c := range claims {
		fits := len(w.sentences) == 0 || len(w.sentences) < w.most && text.CountWords(c.Text) <= w.spare
		if fits && !slices.ContainsFunc(w.sentences, func(s Sentence) bool { return s.Text == c.Text }) {
			w.add(c.Sentence)
		}
	}
}

func (w *writeUp) add(sentence Sentence) {
	w.sentences, w.spare = append(w.sentences, sentence), w.spare-text.CountWords(sentence.Text)
}

// noteCount adds a note with the number of items that match, if any do.
func noteCount[T any](result *Result, format string, items []T, matches func(T) bool) {
	count := 0
	for _, item := range items {
		if matches(item) {
			count++
		}
	}
	if count > 0 {
		result.Notes = append(result.Notes, fmt.Sprintf(format, count))
	}
}
