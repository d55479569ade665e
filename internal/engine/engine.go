// Package engine is one run of chorus: it takes each group of records through four steps.
//
//	discover  yields a Codebook                  (annotate.go)
//	assign    yields opinion.Annotation values   (annotate.go)
//	count     adds those up by document          (count.go)
//	choose    picks the sentences to show        (choose.go, quotes.go)
//
// Counts add exactly, so batches add up to a group that is too large for
// memory, and groups to a run, on one machine or on many. Everything here knows
// a theme or a point by its opinion.ID. The root package gives a Result its public form.
package engine

import (
	"slices"

	"github.com/chorus/chorus/internal/finding"
	"github.com/chorus/chorus/internal/opinion"
	"github.com/chorus/chorus/internal/record"
	"github.com/chorus/chorus/internal/trend"
)

// An Engine holds the settings of any number of runs. It is safe for concurrent use.
type Engine struct {
	Annotator Annotator
	Chooser   Chooser
	Budget    record.Budget
	// SkipOverall leaves out the codebook and the counts of all groups together.
	SkipOverall bool
}

// A Result is what a run found of one group, or of them all.
type Result struct {
	Group  string
	Scale  opinion.Scale
	Counts *finding.Counts
	// Codebook holds all that was counted, and Shared the part that every group counts for the overall Result.
	Codebook *Codebook
	Shared   []finding.Entry
	// Focus is the theme of what the user asked about, if that is counted.
	Focus *finding.Entry
	// Points are those to show, of ranked. Unexplained counts the negative documents that make none of their complaints.
	Points, ranked []finding.Point
	Unexplained    *int
	// Coded says that Points are those of the user's codebook. Uncoded are then the large ones that it lacks.
	Coded   bool
	Uncoded []finding.Point
	// Quotes has a typical sentence for each side of each theme that is shown, and a few for each point.
	Quotes    map[opinion.ID][]finding.Sentence
	Trend     *trend.Trend
	Overview  finding.Overview
	Sentences []finding.Sentence
	Notes     []string
	// Evidence is nil unless the Chooser asks for it.
	Evidence *Evidence
	// Marks is nil unless the engine is Marking.
	Marks []Mark
}

func (e *Engine) newResult(scale opinion.Scale, book *Codebook, counts *finding.Counts, quotes map[opinion.ID][]finding.Sentence) *Result {
	r := &Result{Scale: scale, Codebook: book, Counts: counts, Quotes: quotes}
	if at := indexOf(book.Shown, e.Annotator.focus); at >= 0 {
		if r.Focus = &book.Shown[at]; counts.Of(r.Focus.ID).Documents == 0 && e.Annotator.question != nil {
			r.Notes = []string{noMatch}
		}
	}
	e.Annotator.choosePoints(r)
	r.Trend = counts.Timeline.Trend(append(finding.StancesOf(r.ranked), trend.EverySide(idsOf(book.Shown))...))
	r.Overview = finding.OverviewOf(counts, r.ranked, slices.Concat(book.Shown, book.runnersUp))
	return r
}

// Counted returns the points that any of the documents make, shown or not, and all of the user's.
func (r *Result) Counted() []finding.Point {
	return slices.DeleteFunc(r.Codebook.counted(), func(p finding.Point) bool {
		return r.Counts.Of(p.ID).Documents == 0 && finding.FindPoint(r.Points, p.ID).ID != p.ID
	})
}

// An Output takes the results of a run.
type Output struct {
	// Prepare is called for each group, on any goroutine, and should keep only what
	// it needs of a Result. What it returns is called in order, one at a time.
	Prepare func(*Result) (emit func() error)
	// MoreEvidence, if set, takes the evidence of a sampled group's other documents, a batch at a time.
	MoreEvidence func(*Result) error
	// Progress, if set, is told how many records are done.
	Progress func(done, total int)
}
