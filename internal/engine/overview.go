package engine

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/chorus/chorus/internal/opinion"
	"github.com/chorus/chorus/internal/theme"
)

// fewestForOverview is the number of documents below which shares mislead.
const fewestForOverview = 10

// overviewOf puts counts into at most two sentences.
func overviewOf(counts *Counts, entries []Entry) string {
	judged := counts.Judged()
	if judged == 0 || counts.Documents < fewestForOverview {
		return ""
	}
	of := "reviews"
	if judged < counts.Documents {
		of = fmt.Sprintf("the %d reviews that could be judged", judged)
	}
	overview := fmt.Sprintf("%s of %s are positive and %s negative.", opinion.Percent(counts.Positive, judged), of, opinion.Percent(counts.Negative, judged))

	list := func(polarity opinion.Polarity) string {
		var names []string
		for _, entry := range leading(counts, entries, polarity) {
			names = append(names, fmt.Sprintf("%s (%d)", entry.Name, counts.Of(entry.ID).On(polarity)))
		}
		return strings.Join(names, " and ")
	}
	switch praised, faulted := list(opinion.Positive), list(opinion.Negative); {
	case praised != "" && faulted != "":
		return overview + " Most praised: " + praised + "; most complained of: " + faulted + "."
	case praised != "":
		return overview + " Most praised: " + praised + "."
	case faulted != "":
		return overview + " Most complained of: " + faulted + "."
	}
	return overview
}

// leading returns the two entries with most documents on one side, unless those are too few to speak of.
func leading(counts *Counts, entries []Entry, polarity opinion.Polarity) []Entry {
	const shown, rarest = 2, 100
	on := func(entry Entry) int { return counts.Of(entry.ID).On(polarity) }
	entries = slices.DeleteFunc(counts.ByDocuments(entries), func(entry Entry) bool {
		return on(entry) < theme.FewestDocuments || rarest*on(entry) < counts.Documents
	})
	slices.SortStableFunc(entries, func(a, b Entry) int { return cmp.Compare(on(b), on(a)) })
	return entries[:min(shown, len(entries))]
}

// ByDocuments returns entries with the most talked of first.
func (c *Counts) ByDocuments(entries []Entry) []Entry {
	entries = slices.Clone(entries)
	slices.SortFunc(entries, func(a, b Entry) int {
		return cmp.Or(cmp.Compare(c.Of(b.ID).Documents, c.Of(a.ID).Documents), cmp.Compare(a.Name, b.Name))
	})
	return entries
}
