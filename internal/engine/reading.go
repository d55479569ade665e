package engine

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/chorus/chorus/codebook"
	"github.com/chorus/chorus/internal/coder"
	"github.com/chorus/chorus/internal/opinion"
	"github.com/chorus/chorus/internal/point"
	"github.com/chorus/chorus/internal/reader"
	"github.com/chorus/chorus/internal/record"
	"github.com/chorus/chorus/internal/text"
)

// A Reader is a language model that takes the built-in model's place for a codebook's points.
type Reader struct {
	reader.Config
	// Book is the user's. If it is nil the model writes one for each run.
	Book *codebook.Book
}

var errUnread = errors.New("a language model cannot read for this job: have it write a codebook, and count that")

// A reading is one run's use of a Reader for points.
type reading struct {
	judge  *reader.Judge
	points []point.Point
	// loose matches the points as loosely as it can, for the shortlist.
	loose *coder.Coder
	// shown is the most complaints to show of a book that the model wrote, and 0 for the user's.
	shown int
}

// withReader returns the Engine of one run, and what to call at its end. With no Reader that is e, and sample is not called.
func (e *Engine) withReader(ctx context.Context, sample func() record.Sample, scale opinion.Scale) (_ *Engine, end func(), err error) {
	if e.Annotator.Reader == nil {
		return e, func() {}, nil
	}
	session, run := reader.Start(e.Annotator.Reader.Config), new(*e)
	run.Chooser.Writer.session = session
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
	}
	loose := codebook.Book{Version: book.Version, Points: slices.Clone(book.Points)}
	for index := range loose.Points {
		loose.Points[index].Match = codebook.Loosest
	}
	if r.loose, err = coder.New(&loose, a.Analyzer); err != nil {
		return err
	}
	if r.points = r.loose.Points; a.Coder == nil {
		a.Coder = r.loose
	}
	if r.judge, err = session.NewJudge(book.Points); err != nil {
		return err
	}
	shortlist, err := r.shortlist(ctx, b, a.Workers)
	r.judge.Expect(b.reviewsOf(shortlist), sample.OneIn)
	return err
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
		if b.mayBeUnhappy(document) && b.ratingScore(document) <= 0 {
			unhappy = append(unhappy, document)
		} else if b.hasText(document) {
			others = append(others, document)
		}
	}
	return reader.Sample{Unhappy: b.reviewsOf(unhappy), Others: b.reviewsOf(others), OneIn: oneIn}
}

// mayBeUnhappy reports a text that is rated in the lower half, or has a negative sentence.
func (b *batch) mayBeUnhappy(document int) bool {
	for _, reading := range b.readingsOf(document) {
		if reading.Polarity == opinion.Negative || b.records[document].Rating != nil && b.ratingScore(document) <= 0 {
			return true
		}
	}
	return false
}

// shortlist returns the documents that may make one of the points. A miss here is never mended, so any sign of a
// complaint is enough, and so is a language that the built-in model lacks. A praise must be somewhat like one in the book.
func (r *reading) shortlist(ctx context.Context, b *batch, workers int) (documents []int, err error) {
	complaints := slices.ContainsFunc(r.points, func(p point.Point) bool { return p.Polarity == opinion.Negative })
	anyComplaint, findLoosely := point.BuiltinCatalogue().Any(opinion.Negative), r.loose.Finder(b.corpus)
	reviews := point.NewReviews(b.corpus, b.readings, b.ratingScore)
	signs, err := point.NewMatcher().With(func(found []opinion.Annotation, clause *point.Clause) []opinion.Annotation {
		if complaints && slices.ContainsFunc(clause.Odds, func(o point.Odds) bool { return int(o.Output) == anyComplaint }) {
			return append(found, opinion.Annotation{Span: clause.Span, Sentence: clause.Sentence})
		}
		return findLoosely(found, clause)
	}).Match(ctx, reviews, workers)
	signed := make([]bool, len(b.records))
	for _, sign := range signs {
		signed[b.corpus.Sentences[sign.Sentence].Document] = true
	}
	for document := range b.records {
		if signed[document] || complaints && b.mayBeUnhappy(document) || b.hasText(document) && !b.readable(document) {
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
				p, sentence := r.points[found.Point], b.corpus.Documents[document].From+int32(found.Sentence)
				b.judged = append(b.judged, opinion.Annotation{
					Entry: p.Entry(), Span: b.corpus.Sentences[sentence].Span, Sentence: sentence, Score: float32(p.Polarity), Polarity: p.Polarity,
				})
			}
			findings = findings[1:]
		}
	}
	return nil
}

// assignRead adds the model's annotations to a batch's.
func (a *Annotator) assignRead(ctx context.Context, b *batch) error {
	if a.reading == nil {
		return errUnread
	}
	err := a.reading.read(ctx, a.Workers, b)
	b.annotations = mergedByToken(b.annotations, b.judged)
	return err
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

// fits and generate turn to the language model where there is no Generator.
func (w *Writer) fits(source string) bool {
	if w.Generator == nil {
		return reader.Fits(source)
	}
	return w.Generator.Fits(source)
}

func (w *Writer) generate(ctx context.Context, b *batch, sentences []int, words int) (string, error) {
	if w.Generator != nil {
		return w.Generator.Generate(ctx, passage(b.corpus, sentences), words)
	}
	if w.session == nil {
		return "", errUnread
	}
	reviews := make([]reader.Review, len(sentences))
	for index, sentence := range sentences {
		reviews[index] = b.reviewOf(sentence, sentence+1)
	}
	return w.session.Write(ctx, reviews, words)
}
