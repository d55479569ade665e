package main

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/chorus/chorus"
)

const liked, toImprove = "What do you like most?", "What should we improve?"

// survey returns 120 made-up responses. The 30 who find it expensive are detractors, and the rest promoters.
// Twenty of those 30 also tire of the ads, as do ten of the rest, so the ads only seem to cost anything.
func survey(padding int) string {
	rows := fmt.Sprintf("response_id,product,How likely are you to recommend us?,%s,%s\n", liked, toImprove)
	for i := range 120 {
		score, gripes := 10, ""
		if i < 30 {
			score, gripes = 3, "It is far too expensive. "
		}
		if 10 <= i && i < 40 {
			gripes += "There are way too many ads."
		}
		rows += fmt.Sprintf("response-%d,%s,%d,It is very easy to use.%s Really.,%s\n", i, []string{"Lark", "Wren"}[i%2], score, strings.Repeat(" ", padding), gripes)
	}
	return rows
}

func TestASurveyHasItsNPSCostsAndQuestions(t *testing.T) {
	all := pipedJSON[chorus.Report](t, survey(0), "summarize", "-").Overall
	if n := all.Rating.NPS; n.Score != 50 || n.Promoters != 90 || n.Passives != 0 || n.Detractors != 30 || !(30 < n.Low && n.Low < 50 && 50 < n.High && n.High < 70) {
		t.Errorf("%+v", n)
	}
	// Without the price, NPS would be 100.
	for index, want := range []float64{50, 0} {
		if p := all.Points[index]; p.Documents != 30 || *p.RatingImpact >= 0 || p.Cost.Estimate != want || p.Cost.Unit != "nps" {
			t.Errorf("%+v costs %+v, want %g", p, p.Cost, want)
		}
	}
	var got []string
	for _, q := range all.Questions {
		got = append(got, fmt.Sprint(q.Question, " ", q.Answers, q.Sentiment.Negative, q.Points[0].Documents, " ", q.Points[0].Polarity))
	}
	if want := []string{liked + " 120 0 120 positive", toImprove + " 40 40 30 negative"}; !slices.Equal(got, want) {
		t.Errorf("%q, want %q", got, want)
	}
	for format, parts := range map[string][]string{
		"text":     {"NPS 50 (", "90 promoters, 0 passives, 30 detractors", "NPS cost", "50.0 ±", "“" + toImprove + "” 40 answers, 100% negative"},
		"markdown": {"NPS 50 (", "| NPS cost |", "50.0 ±", "| " + toImprove + " | 40 answers"},
		"csv":      {",overall_nps,", ",120,90,0,30,", ",overall_cost,nps,", ",overall_question,", ",overall_question_point,"},
	} {
		out, _, _ := piped(t, survey(0), "summarize", "-", "--format", format)
		for _, part := range parts {
			if !strings.Contains(out, part) {
				t.Errorf("%s lacks %q:\n%s", format, part, out)
			}
		}
	}
	if out, _, _ := piped(t, survey(0), "sentences", "-", "--format", "jsonl", "--point", all.Points[0].ID); strings.Count(out, `"question":"`+toImprove) != 30 {
		t.Errorf("the sentences do not name their question:\n%s", out)
	}
}

func TestACostInRatingIsGivenOnRequest(t *testing.T) {
	// On five stars, the 30 who find it expensive take a quarter of three stars from the mean.
	stars := strings.NewReplacer("How likely are you to recommend us?", "stars", ",10,It", ",5,It", ",3,It", ",2,It").Replace(survey(0))
	for _, format := range []string{"text", "markdown"} {
		plain, _, _ := piped(t, stars, "summarize", "-", "--format", format)
		asked, _, _ := piped(t, stars, "summarize", "-", "--format", format, "--costs")
		if strings.Contains(plain, "±") || !strings.Contains(asked, "” 0.750 ±") || strings.Count(asked, "Rating impact") != strings.Count(plain, "Rating impact") {
			t.Errorf("%s without --costs:\n%s\nand with it:\n%s", format, plain, asked)
		}
	}
	if out, _, _ := piped(t, survey(0), "summarize", "-", "--costs"); strings.Contains(out, "Cost in mean rating") {
		t.Errorf("a cost in NPS is called one in rating:\n%s", out)
	}
}

func TestASurveyIsTheSameThroughTemporaryFiles(t *testing.T) {
	rows := survey(120_000)
	want, got := pipedJSON[chorus.Report](t, rows, "summarize", "-", "--input-format", "csv").Groups[0], pipedJSON[chorus.Report](t, rows, "summarize", "-", "--input-format", "csv", "--memory", "64MB").Groups[0]
	if want.Points[0].Cost == nil || len(got.Notes) == 0 || !reflect.DeepEqual([]any{got.Rating, got.Questions, got.Points[0].Cost}, []any{want.Rating, want.Questions, want.Points[0].Cost}) {
		t.Errorf("%+v, want %+v", got, want)
	}
}
