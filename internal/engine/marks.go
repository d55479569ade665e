package engine

import (
	"slices"

	"github.com/chorus/chorus/internal/finding"
	"github.com/chorus/chorus/internal/opinion"
	"github.com/chorus/chorus/internal/text"
)

// A Mark is what one record adds to its group's counts. A copy has none.
type Mark struct {
	Position int
	Empty    bool
	Polarity opinion.Polarity
	Language text.Language
	Points   []opinion.ID
}

// Marking returns an engine that counts as e does, and gives each Result its Marks
// but no sentences. Those of a large group's later batches go to Output.MoreEvidence.
func (e *Engine) Marking() *Engine {
	marking := *e
	marking.Chooser.Evidence, marking.Chooser.marks = true, true
	return &marking
}

// Sought returns every point that the records were searched for.
func (r *Result) Sought() []finding.Point { return r.Codebook.counted() }

func (g group) marked(r *Result) *Result {
	r.Group, r.Marks = g.records[0].Group, make([]Mark, len(g.records))
	for index, record := range g.records {
		document, mark := g.corpus.Documents[index], &r.Marks[index]
		*mark = Mark{Position: record.Position(), Empty: !g.hasText(index), Polarity: opinion.Unknown, Language: document.Language}
		if g.countsOpinions {
			mark.Polarity = g.polarityOfDocument(index)
		}
		for _, a := range g.annotationsBetween(document.From, document.To) {
			if a.Entry.Kind() == opinion.Point && !slices.Contains(mark.Points, a.Entry) {
				mark.Points = append(mark.Points, a.Entry)
			}
		}
	}
	return r
}
