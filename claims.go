package chorus

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/chorus/chorus/internal/grounding"
	"github.com/chorus/chorus/internal/text"
	"github.com/chorus/chorus/internal/theme"
)

// A claim is a generated sentence, checked against what the model read.
type claim struct {
	Sentence
	// points are the themes that it names, with the sides that its support takes on them.
	points []Mention
}

// claimsOf splits a draft into distinct sentences, and names the documents that bear each one out.
func (a *analysis) claimsOf(ctx context.Context, d draft) ([]claim, error) {
	written, err := a.analyzer.Analyze(ctx, d.texts, 1)
	if err != nil {
		return nil, err
	}
	checker, named := grounding.NewChecker(a.corpus, d.read), theme.Find(written, a.matchers...)
	var private []string
	for _, sentence := range d.read {
		private = append(private, a.records[a.corpus.Sentences[sentence].Document].Private...)
	}
	private = slices.Compact(slices.Sorted(slices.Values(private)))
	var claims []claim
	for index := range written.Sentences {
		c := claim{Text: written.Quote(index), Generated: true, Private: private}
		if slices.ContainsFunc(claims, func(earlier claim) bool { return earlier.Text == c.Text }) {
			continue
		}
		for _, sentence := range checker.Support(written, index) {
			if source := a.records[a.corpus.Sentences[sentence].Document].source(); !slices.Contains(c.SupportedBy, source) {
				c.SupportedBy = append(c.SupportedBy, source)
			}
			c.Source = c.SupportedBy[0]
			for _, said := range a.mentionsIn(sentence) {
				if slices.ContainsFunc(named, func(m theme.Mention) bool { return int(m.Sentence) == index && m.Theme == said.Theme }) {
					c.points = append(c.points, Mention{a.themes[said.Theme].Name, polarities[said.Side]})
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

func (a *analysis) newWriteUp(most int) *writeUp {
	if a.opts.Words == 0 {
		return &writeUp{most: most, spare: math.MaxInt}
	}
	return &writeUp{most: most, spare: a.opts.Words}
}

// keepPoints makes each point that the quotes make: in a claim's words where
// one makes it and fits, or else in the quote's. A model knows nothing of the
// counts, and left alone would drop the largest complaint as readily as any.
func (w *writeUp) keepPoints(quotes []Sentence, claims []claim) {
	quotes = slices.DeleteFunc(slices.Clone(quotes), func(q Sentence) bool { return q.Polarity != Positive && q.Polarity != Negative })
	for _, quote := range quotes {
		w.spare -= text.CountWords(quote.Text)
	}
	var made []Mention
	for _, sentence := range quotes {
		point := Mention{sentence.Theme, sentence.Polarity}
		if w.spare += text.CountWords(sentence.Text); slices.Contains(made, point) {
			continue
		}
		if at := slices.IndexFunc(claims, func(c claim) bool { return slices.Contains(c.points, point) && text.CountWords(c.Text) <= w.spare }); at >= 0 {
			support := sentence.Support
			sentence, made = claims[at].Sentence, append(made, claims[at].points...)
			sentence.Theme, sentence.Polarity, sentence.Support = point.Theme, point.Polarity, support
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
func noteCount[T any](summary *Summary, format string, items []T, matches func(T) bool) {
	count := 0
	for _, item := range items {
		if matches(item) {
			count++
		}
	}
	if count > 0 {
		summary.Notes = append(summary.Notes, fmt.Sprintf(format, count))
	}
}
