package chorus_test

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"testing"
	"time"

	"github.com/chorus/chorus"
)

// aYearOfReviews makes up a review a day from 10 January for each of two
// products. From September, every other review of the first faults its battery.
func aYearOfReviews() (documents []chorus.Document) {
	first := time.Date(2024, time.January, 10, 12, 0, 0, 0, time.UTC)
	for date := first; date.Year() == 2024; date = date.AddDate(0, 0, 1) {
		for _, product := range []string{"Lark", "Wren"} {
			text, rating := "The screen is excellent.", 5.0
			if product == "Lark" && date.Month() >= time.September && date.Day()%2 == 0 {
				text, rating = "The screen is excellent. The battery is terrible.", 2
			}
			documents = append(documents, chorus.Document{Text: text, Group: product, Rating: &rating, Date: date})
		}
	}
	return documents
}

func watching(t *testing.T) *chorus.Summarizer {
	t.Helper()
	summarizer, err := chorus.New(chorus.Options{Themes: new(0), Keywords: map[string]string{"battery": "battery", "screen": "screen"}})
	if err != nil {
		t.Fatal(err)
	}
	return summarizer
}

func TestTrendFindsWhatChangedAndWhen(t *testing.T) {
	documents := append(aYearOfReviews(), chorus.Document{Text: "No date on this one.", Group: "Lark"})
	report, err := watching(t).Summarize(t.Context(), documents)
	if err != nil {
		t.Fatal(err)
	}
	lark, wren, overall := report.Groups[0].Trend, report.Groups[1].Trend, report.Overall.Trend
	january := chorus.Period{Start: "2024-01-01", Partial: true, Documents: 22, Positive: 22, Rating: new(5.0)}
	if lark.Unit != "month" || len(lark.Periods) != 12 || lark.Undated != 1 || !reflect.DeepEqual(lark.Periods[0], january) || lark.Periods[11].Partial {
		t.Errorf("got %+v", lark)
	}
	for trend, want := range map[*chorus.Trend]string{
		lark:    "[battery negative 2024-09-01 {0 235} {60 122}]",
		overall: "[battery negative 2024-09-01 {0 470} {60 244}]",
		wren:    "[]",
	} {
		var got []any
		for _, change := range trend.Changes {
			got = append(got, change.Theme, change.Polarity, change.Since, change.Before, change.After)
		}
		if fmt.Sprint(got) != want {
			t.Errorf("got %v, want %s", got, want)
		}
	}

	rand.New(rand.NewPCG(1, 1)).Shuffle(len(documents), reflect.Swapper(documents))
	shuffled, err := watching(t).Summarize(t.Context(), documents)
	if err != nil || !reflect.DeepEqual(shuffled.Overall.Trend, overall) {
		t.Errorf("row order changed the trend: %v", err)
	}
	if few, err := watching(t).Summarize(t.Context(), documents[:20]); err != nil || few.Overall.Trend != nil {
		t.Errorf("twenty reviews made a trend: %v", err)
	}
}

func TestCompareCountsBothSidesOnTheSameThemes(t *testing.T) {
	documents := aYearOfReviews()
	earlier, later := chorus.Side{Name: "earlier", Documents: documents[:470]}, chorus.Side{Name: "later", Documents: documents[470:]}
	got, err := watching(t).Compare(t.Context(), earlier, later)
	if err != nil {
		t.Fatal(err)
	}
	if themes := fmt.Sprint(got.Themes); themes != "[{screen {470 470 0} {244 244 0}} {battery {0 0 0} {60 0 60}}]" {
		t.Errorf("themes: %s", themes)
	}
	if len(got.Differences) != 2 || !got.Differences[0].Main || got.Differences[1].Main || got.Differences[0].Theme != "battery" || got.Differences[0].B != (chorus.Share{Documents: 60, Of: 244}) {
		t.Errorf("differences: %v", got.Differences)
	}
	if mean := *got.B.Rating; mean < 4.262 || mean > 4.263 { // (60×2 + 184×5) / 244
		t.Errorf("mean rating %g", mean)
	}
	if documents[0].Group != "Lark" {
		t.Error("the caller's documents were changed")
	}
	if _, err := watching(t).Compare(t.Context(), earlier, chorus.Side{Name: "none"}); err == nil {
		t.Error("an empty side was compared")
	}
}

func TestCompareKeepsTheProductOutOfItsThemes(t *testing.T) {
	side := chorus.Side{Documents: documentsOf("The kettle is great.", "The kettle is slow.", "The kettle is loud.", "The lid is bad.", "The lid is fine.", "The lid is stiff.")}
	for i := range side.Documents {
		side.Documents[i].Group = "Fern Kettle"
	}
	summarizer, err := chorus.New(chorus.Options{SkipOverall: true})
	if err != nil {
		t.Fatal(err)
	}
	got, err := summarizer.Compare(t.Context(), side, side)
	if err != nil || fmt.Sprint(got.Themes) != "[{lid {3 1 2} {3 1 2}}]" {
		t.Errorf("got %v, %v", got, err)
	}
}
