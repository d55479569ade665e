package writeup

import (
	"context"
	"fmt"
	"slices"

	"github.com/chorus/chorus/internal/finding"
	"github.com/chorus/chorus/internal/grounding"
	"github.com/chorus/chorus/internal/opinion"
	"github.com/chorus/chorus/internal/text"
)

// A claim is a generated sentence, checked against what the model read.
type claim struct {
	finding.Sentence
	// stances are those that both it and its support take.
	stances []opinion.Stance
}

// claimsOf splits a draft into distinct sentences, and names the documents that bear each one out.
func (w *Writer) claimsOf(ctx context.Context, g Group, d draft) ([]claim, error) {
	written, err := w.Analyzer.Analyze(ctx, d.texts, 1)
	if err != nil {
		return nil, err
	}
	own, err := g.Read(ctx, written)
	if err != nil {
		return nil, err
	}
	checker := grounding.NewChecker(g.Corpus, d.read)
	var private []string
	for _, sentence := range d.read {
		private = append(private, g.RecordOf(sentence).Private...)
	}
	private = slices.Compact(slices.Sorted(slices.Values(private)))
	var claims []claim
	for index := range written.Sentences {
		c := claim{Text: written.Quote(index), Generated: true, Private: private, Polarity: opinion.Unknown}
		if slices.ContainsFunc(claims, func(earlier claim) bool { return earlier.Text == c.Text }) {
			continue
		}
		support := checker.Support(written, index, func(sentence int) bool { return !own.contradicts(index, g.Text, sentence) })
		var said []opinion.Stance
		for _, sentence := range support {
			if source := g.RecordOf(sentence).Source; !slices.Contains(c.SupportedBy, source) {
				c.SupportedBy = append(c.SupportedBy, source)
			}
			c.Source, said = c.SupportedBy[0], append(said, g.stancesIn(sentence)...)
		}
		for _, stance := range own.stancesIn(index) {
			if !own.Readable(int(written.Sentences[index].Document)) {
				stance.Polarity = sharedSide(said, stance.Entry)
			}
			if slices.Contains(said, stance) {
				c.stances = append(c.stances, stance)
			}
		}
		claims = append(claims, c)
	}
	return claims, nil
}

// contradicts reports whether one of t's sentences takes the other side from a sentence of source: on an
// entry that both speak of or, if it speaks of none, as a whole. Their words may be much the same.
func (t Text) contradicts(index int, source Text, sentence int) bool {
	ours, theirs := t.stancesIn(index), source.stancesIn(sentence)
	if len(ours) == 0 && t.Judged {
		ours, theirs = []opinion.Stance{{Polarity: t.PolarityOf(index)}}, []opinion.Stance{{Polarity: source.PolarityOf(sentence)}}
	}
	return slices.ContainsFunc(ours, func(stance opinion.Stance) bool {
		opposite := opinion.Stance{Entry: stance.Entry, Polarity: -stance.Polarity}
		return stance.Polarity.TakesSide() && slices.Contains(theirs, opposite) && !slices.Contains(theirs, stance) && !slices.Contains(ours, opposite)
	})
}

func (t Text) stancesIn(sentence int) (stances []opinion.Stance) {
	for _, annotation := range t.AnnotationsIn(sentence) {
		stances = append(stances, annotation.Stance())
	}
	return stances
}

// sharedSide returns the side that stances take on an entry, if they take only one.
func sharedSide(stances []opinion.Stance, entry opinion.ID) opinion.Polarity {
	praised := slices.Contains(stances, opinion.Stance{Entry: entry, Polarity: opinion.Positive})
	switch blamed := slices.Contains(stances, opinion.Stance{Entry: entry, Polarity: opinion.Negative}); {
	case praised == blamed:
		return opinion.Unknown
	case praised:
		return opinion.Positive
	}
	return opinion.Negative
}

func (c claim) unsupported() bool { return len(c.SupportedBy) == 0 }

// A writeUp is a summary that is being put together from claims.
type writeUp struct {
	sentences []finding.Sentence
	// most is the number of sentences that it may have, and spare the words that it may still take.
	most, spare int
}

// keepStances takes each stance that the quotes take: in a claim's words where
// one takes it and fits, or else in the quote's. A model knows nothing of the
// counts, and left alone would drop the largest complaint as readily as any.
func (w *writeUp) keepStances(quotes []finding.Sentence, claims []claim) {
	quotes = slices.DeleteFunc(slices.Clone(quotes), func(q finding.Sentence) bool { return !q.Polarity.TakesSide() })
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
		if fits && !slices.ContainsFunc(w.sentences, func(s finding.Sentence) bool { return s.Text == c.Text }) {
			w.add(c.Sentence)
		}
	}
}

func (w *writeUp) add(sentence finding.Sentence) {
	w.sentences, w.spare = append(w.sentences, sentence), w.spare-text.CountWords(sentence.Text)
}

// noteCount adds a note with the number of items that match, if any do.
func noteCount[T any](result *Summary, format string, items []T, matches func(T) bool) {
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
