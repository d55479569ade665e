package point

import (
	"fmt"
	"slices"
	"testing"

	"github.com/chorus/chorus/internal/opinion"
)

func pointsMade(t *testing.T, points []Point, r review) (ids []string) {
	t.Helper()
	for _, a := range match(t, read(t, []review{r}), points, 1) {
		ids = append(ids, points[slices.IndexFunc(points, func(p Point) bool { return p.Entry() == a.Entry })].ID)
	}
	return ids
}

func TestAComplaintLearnsItsGroupsWords(t *testing.T) {
	reviews := madeUp(200)
	for index := range 20 {
		reviews = append(reviews, review{text: fmt.Sprintf("Kettle %d. The gasket leaks water everywhere.", index), rating: -1})
	}
	oblique := review{text: "The gasket is useless and wet.", rating: -1}
	if got := pointsMade(t, discover(t, read(t, reviews), 1), oblique); !slices.Contains(got, "leaks") {
		t.Errorf("where gaskets leak, got %v", got)
	}
	if got := pointsMade(t, discover(t, read(t, madeUp(200)), 1), review{text: "The gasket is useless.", rating: -1}); slices.Contains(got, "leaks") {
		t.Errorf("where no gasket is named, got %v", got)
	}
}

func TestAClauseIsNotBothAComplaintAndItsPraise(t *testing.T) {
	points := []Point{
		{ID: "battery", Polarity: opinion.Negative, Rules: []Rule{{Entry: "battery"}}},
		{ID: "good-battery", Polarity: opinion.Positive, Rules: []Rule{{Entry: "good-battery"}}},
	}
	for written, want := range map[string]string{"The battery runs out quickly.": "battery", "The battery charges quickly.": "good-battery"} {
		if got := pointsMade(t, points, review{text: written}); !slices.Equal(got, []string{want}) {
			t.Errorf("%s: got %v", written, got)
		}
	}
}

func TestANameDropsItsOpeningWord(t *testing.T) {
	want := []string{"the app never connects", "the mount is weak"}
	if got := appendPhrases(nil, "Also the app never connects, and then the mount is weak.", "en"); !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}
