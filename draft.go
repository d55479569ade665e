package chorus

import (
	"cmp"
	"context"
	"iter"
	"slices"

	"github.com/chorus/chorus/codebook"
	"github.com/chorus/chorus/internal/engine"
	"github.com/chorus/chorus/internal/record"
)

const defaultDrafted = 12

// ErrNoPoints is the error of [Summarizer.Codebook] where too few documents make any one point.
var ErrNoPoints = engine.ErrNoPoints

// Codebook returns the points of all the documents together, in words that count nearly the same ones:
// Options.Points complaints, by default 12, and up to half as many praises. Given Options.Codebook, it
// returns that book with the large points that it lacks. Given a [Reader], its model writes them, by default all that it finds.
//
// It reads documents as [Summarizer.Stream] does. Its examples have no contact, and nothing of Document.Private.
func (s *Summarizer) Codebook(ctx context.Context, documents iter.Seq2[Document, error]) (*codebook.Book, error) {
	if s.engine.Annotator.Points == 0 {
		return nil, &OptionError{"points", "and themes must be above 0 to write a codebook"}
	}
	in := record.NewInput(s.engine.Budget, s.opts.Workers)
	defer in.Close()
	scale, err := s.gather(ctx, in.Add, documents)
	if err != nil {
		return nil, err
	}
	complaints := defaultDrafted
	if s.opts.Models.Reader != nil {
		complaints = codebook.MaxPoints // all that a summary counts, so that the two share their answers
	}
	book, err := s.engine.Draft(ctx, in, scale, *cmp.Or(s.opts.Points, &complaints))
	if err != nil {
		return nil, err
	}
	if s.opts.Codebook != nil {
		book.Points = slices.Concat(s.opts.Codebook.Points, book.Points)
	}
	book.Points = book.Points[:min(len(book.Points), codebook.MaxPoints)]
	return book, nil
}
