package chorus_test

import (
	"slices"
	"testing"

	"github.com/chorus/chorus"
)

func TestAnnotationsAddUpUnderAnyMemory(t *testing.T) {
	documents := datedReviews(2000, 2)
	documents = slices.Concat(documents[:50], documents, documents[:50], documentsOf("", "The strap broke."))
	for _, ranked := range []int{1 << 30, 100 << 10} { // The second samples each group.
		summarizer, err := chorus.New(chorus.Options{})
		if err != nil {
			t.Fatal(err)
		}
		summarizer.SetBudget(20<<10, 40<<10, ranked)
		found, err := summarizer.Annotate(t.Context(), each(documents))
		if err != nil {
			t.Fatal(err)
		}
		defer found.Close()
		counts, next := map[[2]string]int{}, 0
		for one, err := range found.All(t.Context()) {
			if err != nil {
				t.Fatal(err)
			}
			group := documents[next].Group
			if next++; one.Duplicate {
				counts[[2]string{group, "duplicate"}]++
			}
			for _, key := range append(one.Points, string(one.Polarity)) {
				counts[[2]string{group, key}]++
			}
		}
		if next != len(documents) || len(found.Points) == 0 {
			t.Fatalf("%d annotations of %d documents, and %d points", next, len(documents), len(found.Points))
		}
		for _, s := range mustStream(t, documents, chorus.Options{}, ranked).Groups {
			want := map[string]int{"duplicate": s.Duplicates, "negative": s.Sentiment.Negative}
			for _, p := range s.AllPoints {
				want[p.ID] = p.Documents
			}
			for key, count := range want {
				if got := counts[[2]string{s.Group, key}]; got != count {
					t.Errorf("%q, %s: %d annotations, and a count of %d", s.Group, key, got, count)
				}
			}
		}
	}
}
