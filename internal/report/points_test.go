package report

import (
	"bytes"
	"strings"
	"testing"

	"github.com/mattn/go-runewidth"

	"github.com/chorus/chorus"
)

// withPoints gives the sample's reader three points. One is named in the words of a customer, with her name.
func withPoints() *chorus.Report {
	result := sample()
	quotes := func(side chorus.Polarity, texts ...string) (quotes []chorus.Sentence) {
		for i, text := range texts {
			quotes = append(quotes, sentence(text, 40+i, "", side, 0))
		}
		return quotes
	}
	reader := &result.Groups[1]
	reader.Points = []chorus.Point{
		{ID: "dies-in-months", Name: "Stops working after a few months", Polarity: chorus.Negative, Documents: 41, RatingImpact: new(-0.11),
			Quotes: quotes(chorus.Negative, "It died in March.", "Dead after two months.")},
		{ID: "zofia-got-no-lid", Name: "Zofia got no lid", Polarity: chorus.Negative, Documents: 9, Private: []string{"Zofia Nowak"}},
		{ID: "battery-lasts", Name: "The battery lasts", Polarity: chorus.Positive, Documents: 180, RatingImpact: new(0.08),
			Quotes: quotes(chorus.Positive, reader.Sentences[0].Text, "One charge is enough for a trip.")},
	}
	reader.AllPoints, reader.Unexplained, reader.Overview = reader.Points, new(21), "Main complaint: Zofia got no lid (9)."
	reader.Trend = &chorus.Trend{Unit: "month", PointChanges: []chorus.Change{{
		Point: "zofia-got-no-lid", Name: "Zofia got no lid", Polarity: chorus.Negative, Since: "2024-09-01",
		Before: chorus.Share{Of: 745}, After: chorus.Share{Documents: 9, Of: 100},
	}}}
	reader.Evidence = []chorus.Evidence{{Text: "No lid came.", Row: 7, Sentences: []chorus.Reading{{
		Text: "No lid came.", Clauses: []chorus.Clause{{Point: "zofia-got-no-lid", Name: "Zofia got no lid", Polarity: chorus.Negative, End: 6, Private: []string{"Zofia Nowak"}}},
	}}}}
	result.Overall.Points, result.Overall.AllPoints = reader.Points[:2], reader.Points[:2]
	return result
}

func TestDigestsLeadWithPointsAndQuoteNoSentenceTwice(t *testing.T) {
	for format, theme := range map[Format]string{Text: "battery 31/200", Markdown: "| battery | 240 | 31 "} {
		got := render(t, withPoints(), format, Options{Unmasked: true})
		wantInOrder(t, got, "All 3 products", "Complaints", "Dead after two months.", "Theme",
			"Reader", "Complaints", "Stops working after a few months", "41", "-0.11", "It died in March.", "row 40",
			"These explain 75% of the 83 negative reviews.", "Praise", "180",
			"The battery lasts for weeks", theme, "The complaint “Zofia got no lid” rose to 9.0% of reviews since Sep 2024")
		for _, quote := range []string{"It died in March.", "The battery lasts for weeks"} {
			if strings.Count(got, quote) != 1 {
				t.Errorf("%q is not once in:\n%s", quote, got)
			}
		}
		praise := render(t, withPoints(), format, Options{Polarity: chorus.Positive})
		wantNone(t, praise, "Stops working", "These explain")
		wantInOrder(t, praise, "The battery lasts", "One charge is enough for a trip.")
	}
}

func TestANarrowTerminalCutsNoStatementShort(t *testing.T) {
	got := render(t, withPoints(), Text, Options{Width: 48})
	wantInOrder(t, got, "Reader", "Stops working after a few months\n", " 41 ")
	_, points, _ := strings.Cut(got, "Reader\n")
	for line := range strings.Lines(points) {
		if runewidth.StringWidth(strings.TrimSuffix(line, "\n")) > 48 {
			t.Errorf("too wide: %q", line)
		}
	}
}

func TestCSVHasARowForEachPoint(t *testing.T) {
	wantInOrder(t, render(t, withPoints(), CSV, Options{}), ",point,unexplained,", "Reader,counts,", ",21,",
		"Reader,point,Stops working after a few months,,,,,,,negative,,41,,,,,-0.11,", "dies-in-months,",
		"Reader,point_quote,It died in March.,r.csv,40,", "dies-in-months,", "Reader,point_change,", "zofia-got-no-lid,", ",overall_point,")
}

func TestShareableFormatsMaskThePointsNames(t *testing.T) {
	result := withPoints()
	comparison := &chorus.Comparison{Points: []chorus.PointContrast{{Point: result.Groups[1].Points[1], P: new(0.01)}}}
	var out bytes.Buffer
	for _, format := range []Format{Markdown, HTML} {
		out.WriteString(render(t, result, format, Options{}))
		if err := WriteComparison(&out, comparison, format, Options{}); err != nil {
			t.Fatal(err)
		}
	}
	if got := strings.ToLower(out.String()); strings.Contains(got, "zofia") || strings.Count(got, "] got no lid") < 11 {
		t.Errorf("Zofia stands %d times, and her mask %d", strings.Count(got, "zofia"), strings.Count(got, "] got no lid"))
	}
	wantInOrder(t, render(t, result, JSON, Options{}), `"id":"zofia-got-no-lid","name":"Zofia got no lid"`, `"unexplained":21`, `"point":"zofia-got-no-lid"`)
}
