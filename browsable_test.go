package chorus_test

import (
	"encoding/json"
	"os"
	"slices"
	"testing"

	"github.com/chorus/chorus"
	"github.com/chorus/chorus/input"
)

func TestTheLargestComplaintsAreAmongTheThemesShown(t *testing.T) {
	export, err := input.Read(t.Context(), input.Options{}, "examples/reviews.csv")
	if err != nil {
		t.Fatal(err)
	}
	joined := slices.Clone(export.Documents)
	for i := range joined {
		joined[i].Group = ""
	}
	for name, documents := range map[string][]chorus.Document{"overall": export.Documents, "one group": joined} {
		worst := func(themes int) (names []string) {
			report := summarize(t, documents, chorus.Options{Themes: &themes})
			all := report.Groups[0].Themes
			if report.Overall != nil {
				all = report.Overall.Themes
			}
			slices.SortStableFunc(all, func(a, b chorus.Theme) int { return b.Negative - a.Negative })
			return []string{all[0].Name, all[1].Name, all[2].Name}
		}
		if got, want := worst(8), worst(30); !slices.Equal(got, want) {
			t.Errorf("%s: of eight themes the worst are %q, and of thirty %q", name, got, want)
		}
	}
}

func TestBrowsableEvidenceChangesNoResult(t *testing.T) {
	for _, path := range []string{"examples/reviews.csv", "../shared/data/reviews/datafiniti.csv"} {
		if _, err := os.Stat(path); err != nil {
			t.Skip("there is no ../shared/data")
		}
		export, err := input.Read(t.Context(), input.Options{}, path)
		if err != nil {
			t.Fatal(err)
		}
		documents := export.Documents[:min(len(export.Documents), 4000)]
		plain, _ := json.Marshal(summarize(t, documents, chorus.Options{}))
		browsable, _ := json.Marshal(summarize(t, documents, chorus.Options{Browsable: true}))
		if !slices.Equal(plain, browsable) {
			t.Errorf("%s has another result with Browsable", path)
		}
	}
}
