package engine

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/chorus/chorus/codebook"
	"github.com/chorus/chorus/internal/coder"
	"github.com/chorus/chorus/internal/opinion"
	"github.com/chorus/chorus/internal/point"
	"github.com/chorus/chorus/internal/reader"
	"github.com/chorus/chorus/internal/record"
	"github.com/chorus/chorus/internal/sentiment"
	"github.com/chorus/chorus/internal/text"
)

// A Reader is a language model that takes the built-in model's place for a codebook's points.
type Reader struct {
	reader.Config
	// Book is the user's. If it is nil the model writes one for each run.
	Book *codebook.Book
}

// errUnread is for jobs whose machines would each have a budget and a cache of their own.
var errUnread = errors.New("a language model cannot serve a split job: have it write a codebook, and count that")

// A reading is one run's use of a Reader for points.
type reading struct {
	judge *reader.Judge
	coder *coder.Coder
	// shown is the most complaints to show of a book that the model wrote, and 0 for the user's.
	shown int
}

// WithReader returns the Engine of one run, and what to call at its end. With no Reader that is e, and sample is not called.
func (e *Engine) WithReader(ctx context.Context, sample func() record.Sample, scale opinion.Scale) (_ *Engine, end func(), err error) {
	if e.Annotator.Reader == nil {
		return e, func() {}, nil
	}
	session, run := reader.Start(e.Annotator.Reader.Config), new(*e)
	run.Chooser.Writer.Session = session
	if a := &run.Annotator; a.Coder != nil || a.Points > 0 {
		err = a.startReading(ctx, session, sample(), scale)
	}
	return run, session.End, err
}

// startReading settles a run's codebook, and works out what reading for it will cost.
func (a *Annotator) startReading(ctx context.Context, session *reader.Session, sample record.Sample, scale opinion.Scale) error {
	b, err := a.readSample(ctx, sample, scale)
	if err != nil {
		return err
	}
	r, book := new(reading), a.Reader.Book
	if a.reading = r; book == nil {
		r.shown, a.Points = a.Points, 0
		if book, err = session.Codebook(ctx, b.sampleForReader(sample.OneIn), nil); err != nil || len(book.Points) == 0 {
			return err
		}
		a.Coder = coder.New(book, a.Analyzer)
	}
	r.coder = a.Coder
	if r.judge, err = session.NewJudge(book.Points); err != nil {
		return err
	}
	shortlist, err := r.shortlist(ctx, b, a.Workers)
	r.judge.Expect(b.reviewsOf(shortlist), sample.OneIn)
	return err
}

// draftByReader is Draft by the language model.
func (a *Annotator) draftByReader(ctx context.Context, in *record.Input, scale opinion.Scale, complaints int) (*codebook.Book, error) {
	if _, err := in.Finish(ctx); err != nil {
		return nil, err
	}
	b, err := a.readSample(ctx, in.Sample(true), scale)
	if err != nil {
		return nil, err
	}
	var known []codebook.Point
	if a.Reader.Book != nil {
		known = a.Reader.Book.Points
	}
	session := reader.Start(a.Reader.Config)
	defer session.End()
	book, err := session.Codebook(ctx, b.sampleForReader(0), known)
	if err != nil {
		return nil, err
	}
	room := map[codebook.Polarity]int{codebook.Negative: complaints, codebook.Positive: complaints / 2}
	book.Points = slices.DeleteFunc(book.Points, func(p codebook.Point) bool {
		room[p.Polarity]--
		return room[p.Polarity] < 0
	})
	if len(book.Points)+len(known) == 0 {
		return nil, ErrNoPoints
	}
	return book, nil
}

// readSample checks a sample's ratings before any token is spent, and reads its sentiment.
func (a *Annotator) readSample(ctx context.Context, sample record.Sample, scale opinion.Scale) (*batch, error) {
	if err := a.checkRatings(ctx, sample.Rated, scale); err != nil {
		return nil, err
	}
	b, err := a.split(ctx, sample.Texts, scale)
	if err != nil {
		return nil, err
	}
	return b, b.read(ctx, nil, a.Workers)
}

func (b *batch) sampleForReader(oneIn float64) reader.Sample {
	var unhappy, others []int
	for document := range b.records {
		rating, complains := b.records[document].Rating, func(r sentiment.Reading) bool { return r.Polarity == opinion.Negative }
		if b.hasText(document) && b.ratingScore(document) <= 0 && (rating != nil || slices.ContainsFunc(b.readingsOf(document), complains)) {
			unhappy = append(unhappy, document)
		} else if b.hasText(document) {
			others = append(others, document)
		}
	}
	return reader.Sample{Unhappy: b.reviewsOf(unhappy), Others: b.reviewsOf(others), OneIn: oneIn}
}

// mayTake reports a text whose rating is on a side or in the middle, or that has a sentence which leans that way.
func (b *batch) mayTake(side opinion.Polarity, document int) bool {
	rated := b.records[document].Rating != nil && float32(side)*b.ratingScore(document) >= 0
	return slices.ContainsFunc(b.readingsOf(document), func(r sentiment.Reading) bool { return rated || float32(side)*r.Score > 0 })
}

// shortlist returns the documents that may make one of the points. A miss here is never mended, so any sign of
// a side that the codebook has is enough, whatever the rating, and so is a language that the built-in model lacks.
func (r *reading) shortlist(ctx context.Context, b *batch, workers int) (documents []int, err error) {
	var sides []opinion.Polarity
	for _, p := range r.coder.Points {
		if !slices.Contains(sides, p.Polarity) {
			sides = append(sides, p.Polarity)
		}
	}
	takesSide := func(o point.Odds) bool {
		return slices.ContainsFunc(sides, func(side opinion.Polarity) bool { return int(o.Output) == point.BuiltinCatalogue().Any(side) })
	}
	unrated := point.NewReviews(b.corpus, b.readings, func(int) float32 { return 0 })
	findCoded := r.coder.Finder(unrated)
	signs, err := point.NewMatcher().With(func(found []opinion.Annotation, clauses iter.Seq[*point.Clause]) []opinion.Annotation {
		var sided []opinion.Annotation
		found = findCoded(found, func(yield func(*point.Clause) bool) {
			for clause := range clauses {
				if slices.ContainsFunc(clause.Odds, takesSide) {
					sided = append(sided, opinion.Annotation{Span: clause.Span, Sentence: clause.Sentence})
				} else if !yield(clause) {
					return
				}
			}
		})
		return append(found, sided...)
	}).Match(ctx, unrated, workers)
	signed := make([]bool, len(b.records))
	for _, sign := range signs {
		signed[b.corpus.Sentences[sign.Sentence].Document] = true
	}
	for document := range b.records {
		leans := slices.ContainsFunc(sides, func(side opinion.Polarity) bool { return b.mayTake(side, document) })
		if signed[document] || leans || b.hasText(document) && !b.readable(document) {
			documents = append(documents, document)
		}
	}
	return documents, err
}

// read gives each batch that lacks them the model's annotations. Small batches share their prompts.
func (r *reading) read(ctx context.Context, workers int, batches ...*batch) (err error) {
	if r == nil || r.judge == nil {
		return nil
	}
	var reviews []reader.Review
	shortlists := make([][]int, len(batches))
	for index, b := range batches {
		if b.judged != nil {
			continue
		}
		if shortlists[index], err = r.shortlist(ctx, b, workers); err != nil {
			return err
		}
		b.judged, reviews = []opinion.Annotation{}, append(reviews, b.reviewsOf(shortlists[index])...)
	}
	findings, err := r.judge.Read(ctx, reviews)
	if err != nil {
		return err
	}
	for index, b := range batches {
		for _, document := range shortlists[index] {
			for _, found := range findings[0] {
				p, sentence := r.coder.Points[found.Point], b.corpus.Documents[document].From+int32(found.Sentence)
				b.judged = append(b.judged, opinion.Annotation{
					Entry: p.Entry(), Span: b.corpus.Sentences[sentence].Span, Sentence: sentence, Score: float32(p.Polarity), Polarity: p.Polarity,
				})
			}
			findings = findings[1:]
		}
	}
	return nil
}

// matchPoints returns the clauses that make a matcher's points or the codebook's, in the order of their tokens.
func (a *Annotator) matchPoints(ctx context.Context, b *batch, matcher *point.Matcher) ([]opinion.Annotation, error) {
	if a.Coder != nil && a.reading == nil {
		matcher = matcher.With(a.Coder.Finder(b.forPoints()))
	}
	if err := a.reading.read(ctx, a.Workers, b); err != nil {
		return nil, err
	}
	clauses, err := matcher.Match(ctx, b.forPoints(), a.Workers)
	return mergedByToken(clauses, b.judged), err
}

func (b *batch) reviewsOf(documents []int) []reader.Review {
	reviews := make([]reader.Review, len(documents))
	for index, document := range documents {
		reviews[index] = b.reviewOf(int(b.corpus.Documents[document].From), int(b.corpus.Documents[document].To))
	}
	return reviews
}

// reviewOf returns a run of one document's sentences.
func (b *batch) reviewOf(from, to int) reader.Review {
	r := b.recordOf(from)
	review := reader.Review{Private: append(slices.Clip(r.Private), r.Author), Place: strings.TrimSpace(fmt.Sprintf("%s row %d", r.File, r.Row))}
	if r.Row == 0 {
		review.Place = strings.TrimSpace(r.File + " " + r.ID)
	}
	for sentence := from; sentence < to; sentence++ {
		quote := b.corpus.Quote(sentence)
		// A heading is in no sentence, and says which side "the battery" is on.
		if flags := b.corpus.Sentences[sentence].Flags; flags&text.UnderPros != 0 {
			quote = "Pros: " + quote
		} else if flags&text.UnderCons != 0 {
			quote = "Cons: " + quote
		}
		review.Sentences = append(review.Sentences, quote)
	}
	return review
}
