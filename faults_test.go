package chorus_test

import (
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chorus/chorus"
	"github.com/chorus/chorus/input"
)

// summarizeFile also holds the result to be the same through temporary files.
func summarizeFile(t *testing.T, name string) *chorus.Report {
	t.Helper()
	export, err := input.Read(t.Context(), input.Options{}, "testdata/faults/"+name)
	if err != nil {
		t.Fatal(err)
	}
	return summarizeBothWays(t, export.Documents, chorus.Options{RatingScale: export.Scale, Evidence: true})
}

func summarizeBothWays(t *testing.T, documents []chorus.Document, opts chorus.Options) *chorus.Report {
	t.Helper()
	report := summarize(t, documents, opts)
	if !reflect.DeepEqual(mustStream(t, documents, opts, 1<<20), report) {
		t.Error("through temporary files, the result differs")
	}
	return report
}

func TestARatingCountsWithoutText(t *testing.T) {
	for name, want := range map[string]string{"stars-without-text.csv": "4.2 of 100, 20 + 80", "play-console.csv": "4.3 of 50, 10 + 40"} {
		group := summarizeFile(t, name).Groups[0]
		rating := group.Rating
		if got := fmt.Sprintf("%.1f of %d, %d + %d", rating.Mean, rating.Count, group.Documents, group.Empty); got != want {
			t.Errorf("%s: got %s, want %s", name, got, want)
		}
		if fives := slices.DeleteFunc(group.Evidence, func(e chorus.Evidence) bool { return *e.Rating != 5 }); len(fives) != rating.Distribution[4] {
			t.Errorf("%s: %d rows are behind %d ratings of five", name, len(fives), rating.Distribution[4])
		}
	}
}

func TestSameWordsFromOtherCustomersAllCount(t *testing.T) {
	if group := summarizeFile(t, "same-words-other-customers.csv").Groups[0]; group.Documents != 42 || fmt.Sprintf("%.1f", group.Rating.Mean) != "2.1" {
		t.Errorf("%d reviews, rated %g", group.Documents, group.Rating.Mean)
	}
}

func TestWhichRowsAreOneReview(t *testing.T) {
	const long = "The zip broke on the second day and nobody would answer my calls."
	row := func(text, id, author string, day int) chorus.Document {
		document := chorus.Document{Text: text, ID: id, Author: author, Rating: new(3.0)}
		if day > 0 {
			document.Date = time.Date(2025, 3, day, 0, 0, 0, 0, time.UTC)
		}
		return document
	}
	at := func(clock string, texts ...string) (rows []chorus.Document) {
		for _, text := range texts {
			document := row(text, fmt.Sprint("id-", clock, len(rows)), fmt.Sprint("user", len(rows)), 0)
			document.Date, _ = time.Parse(time.DateTime, "2025-03-01 "+clock)
			rows = append(rows, document)
		}
		return rows
	}
	otherRating := at("04:13:11", long, long)
	otherRating[0].Rating = new(1.0)
	for name, c := range map[string]struct {
		rows []chorus.Document
		want int
	}{
		"scraped again":            {slices.Concat(at("04:13:11", long, long, long), at("04:13:12", "Quick help", "Quick help"), at("04:14:00", long, long)), 3},
		"on one day":               {slices.Concat(at("00:00:00", long, long), at("18:30:00", long, long)), 4},
		"few words at one time":    {slices.Concat(at("04:13:11", "Great", "Great"), at("04:14:00", "Very good", "Very good")), 4},
		"imported together":        {slices.Concat(at("04:13:11", "Very good", "Very good", "Bad"), at("04:13:12", long, long, "Too slow")), 6},
		"told apart by rating":     {otherRating, 2},
		"told apart by id":         {[]chorus.Document{row(long, "a", "", 0), row(long, "b", "", 0)}, 2},
		"told apart by author":     {[]chorus.Document{row(long, "", "Ann", 1), row(long, "", "Bo", 1), row(long, "", "Ann", 1)}, 2},
		"told apart by date":       {[]chorus.Document{row(long, "", "", 1), row(long, "", "", 2), row(long, "", "", 0)}, 2},
		"short, with one id":       {[]chorus.Document{row("Good", "a", "", 1), row("Good", "a", "", 1), row("Good", "b", "", 1)}, 2},
		"a rating with one id":     {[]chorus.Document{row("", "7", "", 1), row("", "7", "", 1)}, 1},
		"ids in two cases":         {[]chorus.Document{row("Good", "ab", "", 0), row("Good", "AB", "", 0)}, 2},
		"edited":                   {[]chorus.Document{row("Good", "gp:AOq", "", 1), row("Bad now", "gp:AOq", "", 9)}, 1},
		"two files that count up":  {[]chorus.Document{row("Good", "1", "", 0), row("Bad", "1", "", 0), row("Good", "1", "", 0)}, 2},
		"a number and an author":   {[]chorus.Document{row("Good", "1", "Ann", 1), row("Bad now", "1", "Ann", 9)}, 1},
		"one order, two reviewers": {[]chorus.Document{row("Good", "A-17", "Ann", 1), row("Good", "A-17", "Bo", 1)}, 2},
	} {
		for range 2 {
			if group := summarize(t, c.rows, chorus.Options{}).Groups[0]; group.Rating.Count != c.want || group.Duplicates != len(c.rows)-c.want {
				t.Errorf("%s: %d reviews and %d duplicates, want %d reviews", name, group.Rating.Count, group.Duplicates, c.want)
			} else if name == "edited" && group.Sentences[0].Text != "Bad now" {
				t.Errorf("of an edited review, %q is kept", group.Sentences[0].Text)
			}
			slices.Reverse(c.rows)
		}
	}
}

func TestOverlappingExportsAreTheWhole(t *testing.T) {
	whole := datedReviews(3000, 2)
	overlapping := slices.Concat(whole[:2000], whole[1000:])
	rand.New(rand.NewPCG(5, 6)).Shuffle(len(overlapping), reflect.Swapper(overlapping))
	for _, ranked := range []int{1 << 20, 50 << 10} { // the second samples each group
		got, want := mustStream(t, overlapping, chorus.Options{}, ranked), mustStream(t, whole, chorus.Options{}, ranked)
		for i, group := range got.Groups {
			if want.Groups[i].Duplicates += 500; !reflect.DeepEqual(group, want.Groups[i]) {
				t.Errorf("with %d bytes:\n got %+v\nwant %+v", ranked, group, want.Groups[i])
			}
		}
	}
}

func TestScrapedCopiesCountOnceInAnyOrderAndMemory(t *testing.T) {
	whole := datedReviews(3000, 2)
	for i := range whole {
		whole[i].ID, whole[i].Date = fmt.Sprint("first-", i), time.Date(2025, 1, 1, i, 0, 1+i%59, 0, time.UTC)
		whole[i].Text += " I bought it online."
	}
	scraped := slices.Concat(whole, whole[:1000])
	for i := len(whole); i < len(scraped); i++ {
		scraped[i].ID = fmt.Sprint("again-", i)
	}
	for _, ranked := range []int{1 << 20, 50 << 10} { // the second samples each group
		want := mustStream(t, scraped, chorus.Options{}, ranked)
		if all := want.Overall; all.Documents+all.Empty != len(whole) || all.Duplicates != 1000 {
			t.Errorf("with %d bytes: %d reviews and %d duplicates", ranked, all.Documents+all.Empty, all.Duplicates)
		}
		slices.Reverse(scraped)
		if !reflect.DeepEqual(mustStream(t, scraped, chorus.Options{}, ranked), want) {
			t.Errorf("with %d bytes, the order of the rows matters", ranked)
		}
	}
}

func TestNamesAreComparedInOneFormAndIDsExactly(t *testing.T) {
	if groups := summarizeFile(t, "ids-differ-in-case.csv").Groups; len(groups) != 4 {
		t.Errorf("%d products, want 4", len(groups))
	}
	documents := datedReviews(600, 1)
	for i := range documents {
		documents[i].Group = []string{"Café", "Cafe\u0301", "CAFE\u0301", "한", "\u1112\u1161\u11ab", "abcd", "ABCD"}[i%7]
		documents[i].GroupIsID = i%7 >= 5
	}
	var names []string
	for _, group := range summarizeBothWays(t, documents, chorus.Options{}).Groups {
		names = append(names, group.Group)
	}
	if want := []string{"ABCD", "abcd", "Café", "한"}; !slices.Equal(names, want) {
		t.Errorf("got %+q, want %+q", names, want)
	}
}

func TestRatingsThatDisagreeWithTheTextStopTheRun(t *testing.T) {
	changed := func(change func(*chorus.Document)) []chorus.Document {
		documents := madeUpReviews(900, 3)
		for i := range documents {
			change(&documents[i])
		}
		return documents
	}
	reversed := changed(func(d *chorus.Document) { *d.Rating = 6 - *d.Rating })
	praise := changed(func(d *chorus.Document) { d.Text = "The staff were great, all " + d.ID + " of them." })
	for name, c := range map[string]struct {
		documents []chorus.Document
		scale     chorus.Scale
		stops     bool
	}{
		"one is best":           {reversed, chorus.Scale{}, true},
		"stars out of 100":      {praise, chorus.Scale{Max: 100}, true},
		"a few texts, repeated": {slices.Repeat([]chorus.Document{{Text: "Good lid.", Rating: new(2.0)}, {Text: "I like it.", Rating: new(2.0)}, {Text: "Works well.", Rating: new(2.0)}}, 10), chorus.Scale{}, true},
		"what did you like":     {praise, chorus.Scale{}, false},
		"what should we mend":   {changed(func(d *chorus.Document) { d.Text = "The queue was awful, all " + d.ID + " minutes." }), chorus.Scale{}, false},
	} {
		opts := chorus.Options{RatingScale: c.scale}
		_, inMemory := chorus.Summarize(t.Context(), c.documents, opts)
		report, spilled := stream(t.Context(), c.documents, opts, 1<<20)
		if fmt.Sprint(inMemory) != fmt.Sprint(spilled) || c.stops != strings.Contains(fmt.Sprint(spilled), "disagree") || c.stops && len(report.Groups) > 0 {
			t.Errorf("%s: got %v and %v, after %d groups", name, inMemory, spilled, len(report.Groups))
		}
	}
	var bestFirst chorus.Scale
	if err := bestFirst.UnmarshalText([]byte("5-1")); err != nil {
		t.Fatal(err)
	}
	if !reflect.DeepEqual(summarize(t, reversed, chorus.Options{RatingScale: bestFirst}), summarize(t, madeUpReviews(900, 3), chorus.Options{})) {
		t.Error("a scale from 5 to 1 does not turn the ratings round")
	}
}

func TestAHeadlineDoesNotRestOnASliver(t *testing.T) {
	// No model reads Amharic, and there are no ratings to stand in.
	documents := documentsOf(append(slices.Repeat([]string{"ባትሪው በጣም መጥፎ ነው።"}, 12), "The screen is great.", "I love the strap.")...)
	if got := summarize(t, documents, chorus.Options{}).Groups[0].Overview; got != "Only 2 of the 14 reviews could be judged, too few to speak for the rest." {
		t.Errorf("got %q", got)
	}
	if got := summarizeFile(t, "russian.csv").Groups[0].Overview; strings.Contains(got, "of the 2") {
		t.Errorf("got %q", got)
	}
	if got := summarizeFile(t, "stars-without-text.csv").Groups[0].Overview; !strings.Contains(got, "of the 20 reviews with text") {
		t.Errorf("got %q", got)
	}
}

func TestTheOverviewRanksThemesThatAreNotShown(t *testing.T) {
	documents := madeUpReviews(900, 3)
	few, all := summarize(t, documents, chorus.Options{Themes: new(1), Points: new(0)}), summarize(t, documents, chorus.Options{Points: new(0)})
	for i, got := range append(few.Groups, *few.Overall) {
		if want := append(all.Groups, *all.Overall)[i]; len(got.Themes) != 1 || len(got.MostComplainedOf) != 2 || got.Overview != want.Overview {
			t.Errorf("with %d themes shown:\n got %q\nwant %q", len(got.Themes), got.Overview, want.Overview)
		}
	}
}

func TestAChangeInTheMixIsNoTrend(t *testing.T) {
	report := summarizeFile(t, "product-mix.csv")
	for _, summary := range append(report.Groups, *report.Overall) {
		if len(summary.Trend.Changes) > 0 {
			t.Errorf("%q: got %+v", summary.Group, summary.Trend.Changes)
		}
	}
}

func TestASpikeThatHasPassedIsNoRise(t *testing.T) {
	changes := summarizeFile(t, "past-spike.csv").Groups[0].Trend.Changes
	if len(changes) != 1 || fmt.Sprint(changes[0].Theme, changes[0].Since, changes[0].Until) != "delivery2025-06-012025-07-31" ||
		changes[0].Before.Of != 500 || changes[0].After.Of != 200 || changes[0].Later.Of != 500 {
		t.Errorf("got %+v", changes)
	}
}

// Small files of nothing but low ratings are the likeliest to be stopped by chance.
func TestRealRatingsAgreeWithTheirText(t *testing.T) {
	files, _ := filepath.Glob("../shared/data/reviews/*")
	if len(files) == 0 || testing.Short() {
		t.Skip("needs the public reviews in ../shared/data")
	}
	tried := 0
	for _, file := range files {
		export, err := input.Read(t.Context(), input.Options{GroupBy: "none"}, file)
		if err != nil {
			t.Fatal(err)
		}
		scale := chorus.Scale{Min: 1, Max: 5}
		if strings.Contains(file, "lounges") {
			scale.Max = 10
		}
		low := slices.DeleteFunc(export.Documents, func(d chorus.Document) bool { return d.Rating == nil || *d.Rating < 1 || *d.Rating > 0.4*scale.Max })
		summarizer, _ := chorus.New(chorus.Options{Method: "lead", RatingScale: scale})
		for some := range slices.Chunk(low[:min(len(low), 600)], 15) {
			if _, err := summarizer.Summarize(t.Context(), some); err != nil {
				t.Errorf("%s: %v", file, err)
			}
			tried++
		}
	}
	t.Logf("%d sets of 15 low ratings", tried)
}

func TestARatingSurveyFindsARunsScale(t *testing.T) {
	var survey chorus.RatingSurvey
	survey.Add(2, 20, chorus.Source{})
	if scale, err := survey.Scale(chorus.Scale{}); err != nil || scale.String() != "1-5" || chorus.ScaleOf(0, 9).String() != "0-10" {
		t.Errorf("got %v, %v", scale, err)
	}
	survey.Add(44, 1, chorus.Source{Row: 7})
	if _, err := survey.Scale(chorus.Scale{}); err == nil || !strings.Contains(err.Error(), "row 7") {
		t.Errorf("got %v", err)
	}
}
