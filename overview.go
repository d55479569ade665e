package chorus

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/chorus/chorus/internal/theme"
)

// fewestForOverview is the number of documents below which shares mislead.
const fewestForOverview = 10

// overviewOf puts a summary's counts into at most two sentences.
func overviewOf(summary *Summary) string {
	feelings := summary.Sentiment
	if feelings == nil || summary.Documents < fewestForOverview {
		return ""
	}
	judged := feelings.Positive + feelings.Neutral + feelings.Negative
	of := "reviews"
	if judged < summary.Documents {
		of = fmt.Sprintf("the %d reviews that could be judged", judged)
	}
	overview := fmt.Sprintf("%s of %s are positive and %s negative.", percent(feelings.Positive, judged), of, percent(feelings.Negative, judged))

	praised := leadingThemes(summary, func(t Theme) int { return t.Positive })
	faulted := leadingThemes(summary, func(t Theme) int { return t.Negative })
	switch {
	case praised != "" && faulted != "":
		return overview + " Most praised: " + praised + "; most complained of: " + faulted + "."
	case praised != "":
		return overview + " Most praised: " + praised + "."
	case faulted != "":
		return overview + " Most complained of: " + faulted + "."
	}
	return overview
}

// percent never rounds some documents to none, or most to all.
func percent(part, whole int) string {
	share := (200*part + whole) / (2 * whole)
	switch {
	case share == 0 && part > 0:
		return "<1%"
	case share == 100 && part < whole:
		return ">99%"
	}
	return fmt.Sprintf("%d%%", share)
}

// leadingThemes lists the two themes with most documents on one side, with
// their counts, unless those are too few to speak of.
func leadingThemes(summary *Summary, count func(Theme) int) string {
	const shown, rarest = 2, 100
	themes := slices.DeleteFunc(slices.Clone(summary.Themes), func(t Theme) bool {
		return count(t) < theme.FewestDocuments || rarest*count(t) < summary.Documents
	})
	slices.SortStableFunc(themes, func(a, b Theme) int { return cmp.Compare(count(b), count(a)) })
	var names []string
	for _, t := range themes[:min(shown, len(themes))] {
		names = append(names, fmt.Sprintf("%s (%d)", t.Name, count(t)))
	}
	return strings.Join(names, " and ")
}
