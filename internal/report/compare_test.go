package report

import (
	"strings"
	"testing"

	"github.com/chorus/chorus"
)

func TestEveryFormatSaysWhatChanged(t *testing.T) {
	result := sample()
	result.Groups[1].Trend = &chorus.Trend{
		Unit: "month",
		Periods: []chorus.Period{
			{Start: "2024-02-01", Documents: 400, Positive: 360, Negative: 40},
			{Start: "2024-03-01", Documents: 100, Positive: 50, Negative: 50, Partial: true},
		},
		Changes: []chorus.Change{{
			Theme: "battery", Polarity: chorus.Negative, Since: "2024-03-01",
			Before: chorus.Share{Documents: 6, Of: 400}, After: chorus.Share{Documents: 25, Of: 100}, P: 0.001,
		}, {
			Theme: "delivery", Polarity: chorus.Negative, Since: "2023-06-01", Until: "2023-07-31", P: 0.002,
			Before: chorus.Share{Documents: 3, Of: 100}, After: chorus.Share{Documents: 40, Of: 100}, Later: chorus.Share{Documents: 4, Of: 100},
		}},
	}
	const change = "Complaints about battery rose to 25% of reviews since Mar 2024, from 1.5% before."
	const spike = "Complaints about delivery spiked to 40% of reviews between Jun 2023 and Jul 2023, from 3.0% before, and went back to 4.0%."
	for format, want := range map[Format][]string{
		Text:     {"By month", "Feb 2024", "400       90%       10%", "Mar 2024*", "Only part of the month", change, spike},
		Markdown: {"By month", "Mar 2024 (partial)", change, spike},
		HTML:     {change, "spiked to 40%", `"since":"2024-03-01"`, `"until":"2023-07-31"`},
		CSV:      {"Reader,month,", "2024-03-01,true", change, "0.0150,0.2500,0.001,,", spike, "0.002,2023-07-31,0.0400"},
		JSONL:    {`"partial":true`, `"after":{"documents":25,"of":100}`, `"until":"2023-07-31","later":{"documents":4,`},
	} {
		wantInOrder(t, render(t, result, format, Options{}), want...)
	}
}

func TestComparisonInEveryFormat(t *testing.T) {
	c := &chorus.Comparison{
		A: chorus.SideTotals{Name: "=old\x1b<b>", Documents: 200}, B: chorus.SideTotals{Name: "new", Documents: 100, Rating: new(3.5)},
		Themes:      []chorus.Contrast{{Name: "battery", A: chorus.ThemeCounts{Documents: 40, Positive: 30, Negative: 4}, B: chorus.ThemeCounts{Documents: 50, Positive: 14, Negative: 30}}},
		Differences: []chorus.Difference{{Theme: "battery", Polarity: chorus.Negative, A: chorus.Share{Documents: 4, Of: 200}, B: chorus.Share{Documents: 30, Of: 100}, P: 1e-9, Main: true}},
	}
	const difference = "Complaints about battery: 2.0% of reviews in A, 30% in B."
	for format, want := range map[Format][]string{
		Text:     {"200 reviews", "rated 3.50", difference, "15%    14%     2.0%    30%*"},
		Markdown: {"&lt;b&gt;", difference, `| 15% | 14% | 2.0% | 30%\* |`},
		HTML:     {"&lt;b&gt;", difference, `"comparison":`},
		CSV:      {"battery,negative,'=old", ",4,200,0.0200,new,30,100,0.3000,1e-09"},
		JSON:     {`"differences":[{"theme":"battery"`},
	} {
		var out strings.Builder
		if err := WriteComparison(&out, c, format, Options{}); err != nil {
			t.Fatal(err)
		}
		wantInOrder(t, out.String(), want...)
		wantNone(t, out.String(), "\x1b")
	}
}
