package finding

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

// An Overview puts counts into a few sentences, which name the entries that lead on each side.
type Overview struct {
	Text string
	// Praised and ComplainedOf are the themes that it names, where it names no point.
	Praised, ComplainedOf []string
}

// OverviewOf words the counts of ranked points or, with none to name, of themes.
func OverviewOf(counts *Counts, points []Point, entries []Entry) (o Overview) {
	judged, of := counts.Judged(), "reviews"
	switch {
	case judged == 0 || counts.Documents < fewestForOverview:
		return o
	case !opinion.SpeakForAll(judged, counts.Documents):
		o.Text = fmt.Sprintf("Only %d of the %d reviews could be judged, too few to speak for the rest.", judged, counts.Documents)
		return o
	case judged < counts.Documents:
		of = fmt.Sprintf("the %d reviews that could be judged", judged)
	case 10*counts.Empty > counts.Documents:
		of = fmt.Sprintf("the %d reviews with text", judged)
	}
	o.Text = fmt.Sprintf("%s of %s are positive and %s negative.", opinion.Percent(counts.Positive, judged), of, opinion.Percent(counts.Negative, judged))

	if main := mainPoints(counts, points, opinion.Negative, "complaint") + mainPoints(counts, points, opinion.Positive, "praise"); main != "" {
		o.Text += main
		return o
	}
	list := func(polarity opinion.Polarity, names *[]string) string {
		var counted []string
		for _, entry := range leading(counts, entries, polarity) {
			*names, counted = append(*names, entry.Name), append(counted, fmt.Sprintf("%s (%d)", entry.Name, counts.Of(entry.ID).On(polarity)))
		}
		return strings.Join(counted, " and ")
	}
	switch praised, faulted := list(opinion.Positive, &o.Praised), list(opinion.Negative, &o.ComplainedOf); {
	case praised != "" && faulted != "":
		o.Text += " Most praised: " + praised + "; most complained of: " + faulted + "."
	case praised != "":
		o.Text += " Most praised: " + praised + "."
	case faulted != "":
		o.Text += " Most complained of: " + faulted + "."
	}
	return o
}

// mainPoints words the first two of the ranked points on one side.
func mainPoints(counts *Counts, ranked []Point, side opinion.Polarity, noun string) string {
	var named []string
	for _, p := range ranked {
		if documents := counts.Of(p.ID).Documents; p.Polarity == side && documents >= theme.FewestDocuments && len(named) < 2 {
			named = append(named, fmt.Sprintf("%s (%d)", p.Name, documents))
		}
	}
	switch {
	case len(named) == 0:
		return ""
	case len(named) > 1 && side == opinion.Negative:
		noun += "s"
	}
	return " Main " + noun + ": " + strings.Join(named, "; ") + "."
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
