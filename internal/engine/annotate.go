package engine

import (
	"context"

	"github.com/chorus/chorus/internal/coder"
	"github.com/chorus/chorus/internal/opinion"
	"github.com/chorus/chorus/internal/record"
	"github.com/chorus/chorus/internal/sentiment"
	"github.com/chorus/chorus/internal/text"
	"github.com/chorus/chorus/internal/theme"
)

// A Judge reads sentiment. It is safe for concurrent use.
type Judge interface {
	// Reads reports whether the judge knows a language.
	Reads(text.Language) bool
	// Skim returns a rough score of each sentence, or nil if there is no quicker way than Judge.
	Skim(corpus *text.Corpus, workers int) []float32
	// Judge returns a reading of each sentence, and in the same pass sets the Score
	// and Polarity of each annotation that is Unknown, in the languages that it reads.
	// If sentences is not nil it is that result from an earlier call, to be returned
	// as it is. The annotations are in the order of their tokens.
	Judge(ctx context.Context, corpus *text.Corpus, sentences []sentiment.Reading, annotations []opinion.Annotation, workers int) ([]sentiment.Reading, error)
}

// An Annotator discovers what documents talk of, and assigns it to their sentences.
type Annotator struct {
	Analyzer *text.Analyzer
	// Judge is nil when nothing asks for sentiment.
	Judge Judge
	// Themes is how many to discover in a group.
	Themes int
	// Points is the most complaints that a Result shows. With 0, no point is looked for.
	Points int
	// Coder matches the user's codebook, if there is one. Its points are counted whatever Points is.
	Coder *coder.Coder
	// Reader, if set, reads for a codebook's points, in the runs that give the Annotator a reading.
	Reader  *Reader
	reading *reading
	// Named are the user's themes, which every group shows. Asked are only counted.
	Named, Asked []theme.Theme
	// focus is the one of Named that the user asked about, and question finds it unless keywords do.
	focus    opinion.ID
	question Matcher
	// Hidden is how many more of the whole run's themes every group counts, for a reader to compare groups on.
	Hidden  int
	Workers int
}

// CountsOpinions reports whether results carry sentiment and themes.
func (a *Annotator) CountsOpinions() bool {
	return a.Themes > 0 || len(a.Named)+len(a.Asked) > 0 || a.Coder != nil
}

// split cuts records into sentences and words.
func (a *Annotator) split(ctx context.Context, records []record.Record, scale opinion.Scale) (*batch, error) {
	texts, ratingScores := make([]string, len(records)), make([]float32, len(records))
	for index, r := range records {
		texts[index], ratingScores[index] = r.Text, scale.Score(r.Rating)
	}
	corpus, err := a.Analyzer.Analyze(ctx, texts, a.Workers)
	return &batch{records: records, corpus: corpus, scale: scale, ratingScores: ratingScores, judge: a.Judge, countsOpinions: a.CountsOpinions()}, err
}

// fewestRanked is how many themes an overview is drawn from, however few are shown.
const fewestRanked = 8

// discover returns the themes that a batch talks of, less the names of products, with so many more hidden ones.
// The user's own themes change none of them.
func (a *Annotator) discover(ctx context.Context, b *batch, more int, products ...string) (found Themes, err error) {
	if a.Themes == 0 || len(b.records) < theme.FewestDocuments {
		return found, nil
	}
	complains, err := b.complaints(ctx, a.Workers)
	if err != nil {
		return found, err
	}
	search := theme.Search{Count: a.Themes, Spare: theme.ComplaintPlaces(a.Themes), OwnNames: products, Complains: complains}
	all := theme.Discover(b.corpus, search)
	if len(all) >= a.Themes && more > 0 {
		search.Count, search.Spare, search.Known = more, 0, all
		found.Hidden = theme.Discover(b.corpus, search)
	}
	if len(all) >= a.Themes && a.Themes < fewestRanked {
		search.Count, search.Spare, search.Known = fewestRanked, 0, all
		all = append(all, theme.Discover(b.corpus, search)...)
	}
	shown := min(len(all), a.Themes)
	found.Shown, found.RunnersUp = all[:shown:shown], all[shown:]
	return found, nil
}

// assignThemes finds where a batch speaks of a codebook's themes, and judges those places and every sentence.
func (a *Annotator) assignThemes(ctx context.Context, b *batch, book *Codebook) (err error) {
	if b.annotations, err = book.match(ctx, b.corpus, a.Workers); err != nil {
		return err
	}
	return b.read(ctx, b.annotations, a.Workers)
}

// assignPoints follows assignThemes, since a sentence's sentiment bears on the points that it makes.
func (a *Annotator) assignPoints(ctx context.Context, b *batch, book *Codebook) error {
	if book.pointMatcher != nil {
		clauses, err := a.matchPoints(ctx, b, book.pointMatcher)
		if err != nil {
			return err
		}
		b.reviews.Release()
		b.annotations, b.reviews = mergedByToken(b.annotations, clauses), nil
	}
	b.indexAnnotations()
	return nil
}

// annotate splits records and assigns a codebook that is already known.
func (a *Annotator) annotate(ctx context.Context, records []record.Record, scale opinion.Scale, book *Codebook) (*batch, error) {
	b, err := a.split(ctx, records, scale)
	if err != nil {
		return nil, err
	}
	if err := a.assignThemes(ctx, b, book); err != nil {
		return nil, err
	}
	return b, a.assignPoints(ctx, b, book)
}
