package point

import (
	"slices"
	"testing"

	"github.com/chorus/chorus/internal/opinion"
)

func TestAComplaintTakesItsGroupsWordingsButNoPraise(t *testing.T) {
	reviews := madeUp(200)
	first := len(reviews)
	for _, text := range []string{"I am sick of the puddle.", "The puddle ruined my cookbook.", "I hate mopping up the puddle."} {
		reviews = append(reviews, review{text, "leaks", -1})
	}
	reviews = append(reviews, review{"A lovely kettle that never leaves a puddle.", "good", 1})
	r := read(t, reviews)
	points := discover(t, r, 1)
	var leaks opinion.ID
	found := slices.DeleteFunc(match(t, r, points, 1), func(a opinion.Annotation) bool { return a.Polarity != opinion.Negative })
	for _, a := range found {
		if r.corpus.Sentences[a.Sentence].Document == 0 {
			leaks = a.Entry
		}
	}
	for document := first; document < len(reviews); document++ {
		counted := slices.ContainsFunc(found, func(a opinion.Annotation) bool {
			return a.Entry == leaks && int(r.corpus.Sentences[a.Sentence].Document) == document
		})
		if counted != (reviews[document].says == "leaks") {
			t.Errorf("%q is counted as a leak: %v", reviews[document].text, counted)
		}
	}
}
