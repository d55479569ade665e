package chorus_test

import (
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"testing"

	"github.com/chorus/chorus"
)

func TestASplitSurveyHasTheSameCostsAndQuestions(t *testing.T) {
	const opening = "I bought it in spring.\n\n"
	documents := gadgetReviews(600, 0.4, func(i int) string { return fmt.Sprint(i / 100) })
	for i := range documents {
		d := &documents[i]
		d.Text, d.Rating = opening+d.Text, new(2**d.Rating-float64(i%3))
		d.Answers = []chorus.SurveyAnswer{{Question: "When?"}, {Question: "How is it?", Start: len(opening)}}
	}
	opts := chorus.Options{RatingScale: chorus.Scale{Max: 10}}
	summarizer, _ := chorus.New(opts)
	sample, _ := summarizer.Sample(t.Context(), each(documents))
	codebook, quotes, _ := summarizer.Plan(t.Context(), each([]json.RawMessage{sample}))
	parts := []json.RawMessage{quotes}
	for share := range slices.Chunk(documents, 200) {
		part, err := summarizer.Part(t.Context(), codebook, each(share), func(chorus.Summary) error { return nil })
		if err != nil {
			t.Fatal(err)
		}
		parts = slices.Insert(parts, 0, part)
	}
	got, err := summarizer.Overall(codebook, each(parts))
	want := summarize(t, documents, opts).Overall
	if err != nil || want.Points[0].Cost == nil || want.Questions[0].Question != "When?" || len(want.Questions[1].Points) == 0 {
		t.Fatalf("%v: %+v", err, want)
	}
	for i, p := range want.Points {
		if !reflect.DeepEqual(got.Points[i].Cost, p.Cost) {
			t.Errorf("%s costs %+v, want %+v", p.Name, got.Points[i].Cost, p.Cost)
		}
	}
	if !reflect.DeepEqual(got.Questions, want.Questions) || !reflect.DeepEqual(got.Rating, want.Rating) {
		t.Errorf("%+v, want %+v", got, want)
	}
}
