package report

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"errors"
	"io"
	"reflect"
	"strings"
	"testing"

	"github.com/mattn/go-runewidth"

	"github.com/chorus/chorus"
	"github.com/chorus/chorus/internal/printable"
)

func sentence(text string, row int, theme string, side chorus.Polarity, support int) chorus.Sentence {
	return chorus.Sentence{Text: text, File: "r.csv", Row: row, Theme: theme, Polarity: side, Support: support}
}

// sample is a made-up run: a small group, and two large ones that differ on battery.
func sample() *chorus.Report {
	rating := &chorus.Rating{Mean: 4.31, Count: 845, Scale: chorus.Scale{Min: 1, Max: 5}, Distribution: []int{5, 40, 100, 200, 500}}
	battery := chorus.Theme{Name: "battery", Documents: 240, Positive: 200, Negative: 31, RatingImpact: new(0.04), Quotes: []chorus.Sentence{
		sentence("One charge lasts me a month.", 9, "battery", chorus.Positive, 0),
		sentence("The battery was flat by noon.", 301, "battery", chorus.Negative, 0),
	}}
	weak := chorus.Theme{Name: "battery", Documents: 90, Positive: 20, Negative: 60}
	return &chorus.Report{
		Overall: &chorus.Summary{Documents: 2048, Rating: rating, Themes: []chorus.Theme{
			{Name: "battery", Documents: 330, Positive: 220, Negative: 91, RatingImpact: new(-0.02)},
			{Name: "customer service", Documents: 50, Positive: 4, Negative: 40, RatingImpact: new(-0.1)},
		}},
		Groups: []chorus.Summary{
			{Group: "Cable", Documents: 3, Overview: "All are positive.", Sentiment: &chorus.Sentiment{Positive: 3},
				Sentences: []chorus.Sentence{sentence("It works.", 2, "cable", chorus.Positive, 2)}},
			{Group: "Reader", Documents: 845, Duplicates: 3, Rating: rating, Overview: "Most praise the battery.",
				Sentiment: &chorus.Sentiment{Positive: 702, Neutral: 60, Negative: 83, FromRating: 17},
				Sentences: []chorus.Sentence{sentence("The battery lasts for weeks, even with the light turned all the way up.", 17, "battery", chorus.Positive, 200)},
				Themes:    []chorus.Theme{battery}, OverallThemes: []chorus.Theme{battery}},
			{Group: "Tablet", Documents: 1200, Themes: []chorus.Theme{weak}, OverallThemes: []chorus.Theme{weak}},
		},
	}
}

func render(t *testing.T, result *chorus.Report, format Format, opts Options) string {
	t.Helper()
	var out bytes.Buffer
	w, err := New(&out, format, opts)
	if err == nil {
		err = Write(w, result)
	}
	if err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func wantInOrder(t *testing.T, got string, parts ...string) {
	t.Helper()
	rest := got
	for _, part := range parts {
		var found bool
		if _, rest, found = strings.Cut(rest, part); !found {
			t.Fatalf("%q is missing or out of order in:\n%s", part, got)
		}
	}
}

func wantNone(t *testing.T, got string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if strings.Contains(got, part) {
			t.Errorf("%q is in:\n%s", part, got)
		}
	}
}

func TestDigestOpensWithAllProductsThenTheLargest(t *testing.T) {
	for _, format := range []Format{Text, Markdown} {
		got := render(t, sample(), format, Options{})
		wantInOrder(t, got, "All 3 products", "2,048 reviews", "battery", "Reader (87% praise, in 231 opinions)", "Tablet (25% praise, in 80 opinions)",
			"Tablet", "Reader", "rated 4.3 on a scale of 1 to 5", "Most praise", "row 17 · 200 positive on battery",
			"Praised", "One charge", "Complained of", "31", "flat by noon", "3 duplicates merged", "2% of reviews were judged", "Cable", "It works.")
		wantNone(t, got, "\x1b", "100% positive", "All are positive", "positive on cable")
	}
}

func TestTerminalShowsTheLargestWrapped(t *testing.T) {
	got := render(t, sample(), Text, Options{Width: 64, Limit: 2})
	wantInOrder(t, got, "Tablet", "Reader", "the 2 largest of 3 products")
	wantNone(t, got, "Cable")
	for line := range strings.SplitSeq(got, "\n") {
		if runewidth.StringWidth(line) > 64 {
			t.Errorf("too wide: %q", line)
		}
	}
	wantInOrder(t, render(t, sample(), Text, Options{Color: true}), "\x1b[1mAll 3 products\x1b[0m")
}

func TestNoLeadersWithoutAClearGap(t *testing.T) {
	result := sample()
	result.Groups[2].OverallThemes = []chorus.Theme{{Name: "battery", Documents: 24, Positive: 19, Negative: 5}}
	wantNone(t, render(t, result, Text, Options{}), "worst")
}

func TestAComplaintIsWonByTheFewestWhoMakeIt(t *testing.T) {
	result := sample()
	result.Groups[1].OverallThemes = []chorus.Theme{{Name: "customer service", Documents: 4, Negative: 4}}
	result.Groups[2].OverallThemes = []chorus.Theme{{Name: "customer service", Documents: 46, Positive: 4, Negative: 36}}
	result.Groups[0].Documents, result.Groups[0].OverallThemes = 5000, []chorus.Theme{{Name: "customer service"}}
	wantInOrder(t, render(t, result, Text, Options{}), "best  Reader", "of 845 reviews complain", "worst Tablet", "of 1,200 reviews complain")
}

func TestOneSideAndWhyThereAreNoSentences(t *testing.T) {
	result := sample()
	reader := &result.Groups[1]
	result.Overall.Themes[0].Quotes = reader.Themes[0].Quotes
	reader.Sentences, reader.Notes = nil, []string{"Nothing matches."}
	for _, format := range []Format{Text, Markdown} {
		got := render(t, result, format, Options{Polarity: chorus.Negative})
		wantInOrder(t, got, impactLegend)
		wantInOrder(t, got, "Complained of", "91", "flat by noon", "customer service", "40", "Most praise", "Nothing matches.", "Complained of")
		wantNone(t, got, "Praised", "merged. Nothing matches.")
		wantNone(t, render(t, result, format, Options{Polarity: chorus.Positive}), "Complained of")
	}
}

func TestASteadyTrendSaysSo(t *testing.T) {
	result := sample()
	result.Overall.Trend = &chorus.Trend{Unit: "quarter", Periods: []chorus.Period{
		{Start: "2024-10-01", Documents: 20, Positive: 20, Rating: new(4.0), Partial: true}, {Start: "2025-01-01", Documents: 20},
	}}
	wantInOrder(t, render(t, result, Markdown, Options{}), "By quarter", "Q4 2024 (partial)", "Q1 2025", "No theme rose or fell")
	got := render(t, result, Text, Options{Width: 60})
	wantInOrder(t, got, "By quarter", "Q4 2024*", "4.00\n", "Q1 2025", "* Only part of the quarter.", "No theme rose or fell")
	for line := range strings.SplitSeq(got, "\n") {
		if runewidth.StringWidth(line) > 60 {
			t.Errorf("too wide: %q", line)
		}
	}
}

func TestJSONReadsBack(t *testing.T) {
	want := sample()
	for i := range want.Groups {
		want.Groups[i].OverallThemes = nil
	}
	for _, want := range []*chorus.Report{want, {Groups: []chorus.Summary{}}} {
		var got chorus.Report
		if err := json.Unmarshal([]byte(render(t, want, JSON, Options{})), &got); err != nil || !reflect.DeepEqual(&got, want) {
			t.Errorf("got %+v, %v", got, err)
		}
		if lines := strings.Count(render(t, want, JSONL, Options{}), "\n"); lines != len(want.Groups) {
			t.Errorf("%d lines for %d groups", lines, len(want.Groups))
		}
	}
}

// saying returns a report with text in every place where a user's text can stand.
func saying(text string) *chorus.Report {
	quote := chorus.Sentence{Text: text, File: text, ID: text, Row: 1, Theme: text, Polarity: chorus.Negative, Support: 5, Sentiment: new(-0.5)}
	group := chorus.Summary{Group: text, Documents: 50, Overview: text, Notes: []string{text}, Sentences: []chorus.Sentence{quote},
		Themes: []chorus.Theme{{Name: text, Documents: 9, Negative: 5, Quotes: []chorus.Sentence{quote}}}}
	return &chorus.Report{Overall: &group, Groups: []chorus.Summary{group}}
}

func TestCSVHasNoFormulas(t *testing.T) {
	for _, formula := range []string{"=1+1", "+1+1", "-1+1", "@SUM(1)", "\t=1+1", "\r=1+1", " =1+1", "\u202e=1+1"} {
		rows, err := csv.NewReader(strings.NewReader(render(t, saying(formula), CSV, Options{}))).ReadAll()
		if err != nil || len(rows[0]) != summaryColumns || rows[2][colSentiment] != "-0.5" {
			t.Fatal(rows, err)
		}
		for _, row := range rows {
			for _, text := range row {
				if strings.Contains(text, strings.TrimLeft(formula, "\t\r \u202e")) && text[0] != '\'' {
					t.Errorf("cell %q can run", text)
				}
			}
		}
	}
}

func TestTextSendsNoControls(t *testing.T) {
	got := render(t, saying("a\x1b[2Jb\u009b1m\x9b\u202ec\u2066\rd\a\nforged"), Text, Options{NameFiles: true})
	wantNone(t, got, "\x1b", "\x9b", "\u202e", "\u2066", "\r", "\a", "\nforged")
	if got := printable.Text("one\n\ttwo\x1b 👩‍👧"); got != "one\n\ttwo\ufffd 👩‍👧" {
		t.Errorf("got %q", got)
	}
}

func TestMarkdownKeepsTextAsText(t *testing.T) {
	for text, want := range map[string]string{
		"<b>a</b> &lt;":          "&lt;b&gt;a&lt;/b&gt; &amp;lt;",
		"![x](http://a.test)":    `!\[x\](http\://a.test)`,
		"# a | *b* `c`\n> d":     "\\# a \\| \\*b\\* \\`c\\` &gt; d",
		"- see www.a.test":       `\- see www\.a.test`,
		"10. Fine, *well*-made.": `10\. Fine, \*well\*-made.`,
	} {
		got := render(t, saying(text), Markdown, Options{NameFiles: true})
		wantInOrder(t, got, "## "+want+"\n", "\n- "+want+" *(")
		wantNone(t, got, text)
	}
}

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, io.ErrShortWrite }

func TestWriteErrorsComeBack(t *testing.T) {
	for _, format := range []Format{Text, Markdown, HTML, JSON, JSONL, CSV} {
		w, _ := New(fullDisk{}, format, Options{})
		if err := Write(w, sample()); !errors.Is(err, io.ErrShortWrite) {
			t.Errorf("%s: got %v", format, err)
		}
	}
}

func BenchmarkGroup(b *testing.B) {
	group := sample().Groups[0]
	for _, format := range []Format{Text, Markdown, JSONL, CSV} {
		b.Run(string(format), func(b *testing.B) {
			w, _ := New(io.Discard, format, Options{})
			for b.Loop() {
				if err := w.Group(group); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
