package chorus

import (
	"context"
	"iter"

	"github.com/chorus/chorus/internal/finding"
	"github.com/chorus/chorus/internal/ledger"
	"github.com/chorus/chorus/internal/record"
)

// Annotations are what each document adds to the counts of a Report with the same options.
type Annotations struct {
	// Points are all that the Report shows, with their Documents in all groups and no
	// quotes. The first Shared are the whole input's. The rest are the groups' own, the largest first.
	Points []Point
	Shared int

	ledger *ledger.Ledger
}

// An Annotation is what was found of one document. A Duplicate or an Empty one has nothing else.
type Annotation struct {
	Duplicate, Empty bool
	Polarity         Polarity
	// Language is an ISO 639-1 code, or empty where the text gives no clue.
	Language string
	// Points are the ids of those that it makes, shown or not.
	Points []string
	// Sought has the ids of the points that its group was searched for. It is shared, and must not be changed.
	Sought map[string]bool
}

// Annotate counts documents as Stream does, and keeps what it found of each. The caller must Close the result.
func (s *Summarizer) Annotate(ctx context.Context, documents iter.Seq2[Document, error]) (*Annotations, error) {
	in := record.NewInput(s.engine.Budget, s.opts.Workers)
	defer in.Close()
	scale, err := s.gather(ctx, in.Add, documents)
	if err != nil {
		return nil, err
	}
	l, err := ledger.Run(ctx, s.engine, in, scale, s.opts.Progress)
	if err != nil {
		return nil, err
	}
	found := &Annotations{Shared: l.Shared, ledger: l}
	for _, p := range l.Points {
		found.Points = append(found.Points, Point{ID: p.Key, Name: p.Name, Polarity: polarityOf(p.Polarity), Documents: l.Documents[p.ID], Private: p.Private})
	}
	return found, nil
}

// All yields an Annotation for each document, in the order that they were given. It may be called once.
func (a *Annotations) All(ctx context.Context) iter.Seq2[Annotation, error] {
	return func(yield func(Annotation, error) bool) {
		sought := make([]map[string]bool, len(a.ledger.Lists))
		for list, points := range a.ledger.Lists {
			sought[list] = make(map[string]bool, len(points))
			for _, p := range points {
				sought[list][p.Key] = true
			}
		}
		err := a.ledger.Drain(ctx, func(e ledger.Entry) bool {
			one := Annotation{Duplicate: e.Duplicate, Empty: e.Empty}
			if !e.Duplicate && !e.Empty {
				one.Polarity, one.Language, one.Sought = polarityOf(e.Polarity), string(e.Language), sought[e.List]
				for _, id := range e.Points {
					one.Points = append(one.Points, finding.FindPoint(a.ledger.Lists[e.List], id).Key)
				}
			}
			return yield(one, nil)
		})
		if err != nil {
			yield(Annotation{}, err)
		}
	}
}

// Close removes the temporary files.
func (a *Annotations) Close() { a.ledger.Close() }
