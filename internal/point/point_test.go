package point

import (
	"math"
	"slices"
	"testing"

	"github.com/chorus/chorus/internal/matrix"
	"github.com/chorus/chorus/internal/model"
	"github.com/chorus/chorus/internal/opinion"
)

func idsOf(points []Point) (ids []string) {
	for _, p := range points {
		ids = append(ids, p.ID)
	}
	return ids
}

func TestChoose(t *testing.T) {
	counts := map[string]Count{
		"common": {100, 0}, "costly": {40, 30}, "c": {50, 0}, "d": {45, 0}, "vague": {60, 0}, "fire": {3, 2}, "lone": {1, 1}, "liked": {9, -1}, "loved": {30, -2},
	}
	var points []Point
	for id := range counts {
		p := Point{ID: id, Polarity: opinion.Negative, Grave: id == "fire" || id == "lone", Sureness: 0.8}
		switch id {
		case "liked", "loved":
			p.Polarity = opinion.Positive
		case "vague":
			p.Sureness = 0.5
		}
		points = append(points, p)
	}
	counts["news"], points = Count{12, 1}, append(points, Point{ID: "news", Polarity: opinion.Negative, News: true, Sureness: 0.7})
	// More make this one, but they rate as the rest do.
	counts["subject"], points = Count{20, 0.1}, append(points, Point{ID: "subject", Polarity: opinion.Negative, News: true, Sureness: 0.7})
	for places, want := range map[int][]string{
		0:  nil,
		2:  {"costly", "common", "loved"},
		4:  {"costly", "common", "c", "fire", "loved", "liked"},
		5:  {"costly", "common", "c", "news", "fire", "loved", "liked"},
		12: {"costly", "common", "vague", "c", "d", "subject", "news", "fire", "loved", "liked"},
	} {
		if got := idsOf(Choose(points, func(p Point) Count { return counts[p.ID] }, places)); !slices.Equal(got, want) {
			t.Errorf("%d places: got %v, want %v", places, got, want)
		}
	}
	unrated := func(p Point) Count { return Count{Documents: counts[p.ID].Documents} }
	if got := idsOf(Choose(points, unrated, 5)); !slices.Contains(got, "subject") {
		t.Errorf("without ratings: got %v", got)
	}
}

func TestTheCatalogueIsWellFormed(t *testing.T) {
	c, names := BuiltinCatalogue(), map[string]bool{}
	for index, entry := range c.Entries {
		parent := c.Entries[entry.Parent]
		if c.Index[entry.ID] != index || names[entry.Name] || !entry.Polarity.TakesSide() || slug(entry.ID) != entry.ID {
			t.Errorf("%q is repeated or malformed", entry.ID)
		}
		if parent.Parent != entry.Parent || index > entry.Parent+parent.Children || entry.Polarity != parent.Polarity || entry.fields&^parent.fields != 0 {
			t.Errorf("%q does not fit under %q", entry.ID, parent.ID)
		}
		names[entry.Name] = true
	}
}

func TestWeightsSurviveEncoding(t *testing.T) {
	outputs := BuiltinCatalogue().Outputs()
	w := Weights{
		Convolution: matrix.New(matrix.Filters, Window*model.MeaningSize+1), Head: matrix.New(outputs, Features+1), Typical: matrix.New(outputs, model.MeaningSize+1),
		Unit: 0.25, Corrections: map[int32]*model.Meaning{70: {1: 2}, 5: {0: -1, model.MeaningSize - 1: 3}},
	}
	copy(w.Head.Row(9), []float32{1.27, -0.5})
	w.Head.Row(9)[Features] = -7
	encoded := w.Encode()
	stored, err := openWeights(encoded)
	if err != nil {
		t.Fatal(err)
	}
	var row [Features]float32
	if bias := stored.head.read(9, row[:]); bias != -7 || stored.unit != 0.25 || math.Abs(float64(row[0]-1.27))+math.Abs(float64(row[1]+0.5)) > 1e-5 {
		t.Errorf("got %v and a bias of %v", row[:2], bias)
	}
	for piece, want := range map[int32]model.Meaning{70: *w.Corrections[70], 5: *w.Corrections[5], 6: {}} {
		var got model.Meaning
		if stored.correct(piece, &got); got != want {
			t.Errorf("piece %d: got %v", piece, got)
		}
	}
	encoded[0]++
	if _, err := openWeights(encoded); err == nil {
		t.Error("another version was opened")
	}
}

func TestOddsAgreeWithTheStandardLibrary(t *testing.T) {
	for x := -20.0; x < 20; x += 0.37 {
		if got := float64(exp(float32(x))); math.Abs(got/math.Exp(x)-1) > 1e-3 {
			t.Errorf("exp(%g) = %g", x, got)
		}
		if got := float64(log(float32(math.Exp(x)))); math.Abs(got-x) > 1e-3 {
			t.Errorf("log(exp(%g)) = %g", x, got)
		}
	}
}
