package chorus_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/chorus/chorus"
)

// repeat returns count reviews from a format that takes their number, so that none is a copy.
func repeat(count int, rating float64, review string) (documents []chorus.Document) {
	for i := range count {
		documents = append(documents, chorus.Document{Text: fmt.Sprint(review, " Ref ", i, "."), Rating: &rating})
	}
	return documents
}

func themeNamed(t *testing.T, summary chorus.Summary, name string) chorus.Theme {
	t.Helper()
	index := slices.IndexFunc(summary.Themes, func(theme chorus.Theme) bool { return theme.Name == name })
	if index < 0 {
		t.Fatalf("no theme %q in %+v", name, summary.Themes)
	}
	return summary.Themes[index]
}

func TestThemesAreJudgedByClause(t *testing.T) {
	group := summarize(t, slices.Concat(
		repeat(6, 2, "Great screen but awful battery."), repeat(4, 5, "The display is beautiful and the screen is great."),
	), chorus.Options{}).Groups[0]
	screen, battery := themeNamed(t, group, "screen"), themeNamed(t, group, "battery")
	if screen.Documents != 10 || screen.Positive != 10 || screen.Negative != 0 || battery.Documents != 6 || battery.Negative != 6 || battery.Positive != 0 {
		t.Errorf("screen %+v, battery %+v", screen, battery)
	}
	// The mean is 3.2, and 5 without the battery's reviews.
	if math.Abs(*battery.RatingImpact+1.8) > 1e-9 || screen.RatingImpact != nil {
		t.Errorf("impacts %v and %v", *battery.RatingImpact, screen.RatingImpact)
	}
}

func TestCountsEqualTheRowsBehindThem(t *testing.T) {
	report := summarize(t, madeUpReviews(1500, 7), chorus.Options{Evidence: true})
	check := func(theme chorus.Theme, groups ...chorus.Summary) {
		rows := map[chorus.Polarity]map[string]bool{"": {}, chorus.Positive: {}, chorus.Negative: {}, chorus.Neutral: {}}
		for _, group := range groups {
			for _, evidence := range group.Evidence {
				for _, reading := range evidence.Sentences {
					for _, mention := range reading.Mentions {
						if mention.Theme == theme.Name {
							rows[""][evidence.ID], rows[mention.Polarity][evidence.ID] = true, true
						}
					}
				}
			}
		}
		if len(rows[""]) != theme.Documents || len(rows[chorus.Positive]) != theme.Positive || len(rows[chorus.Negative]) != theme.Negative {
			t.Errorf("%+v has %d rows", theme, len(rows[""]))
		}
	}
	check(themeNamed(t, *report.Overall, "battery"), report.Groups...)
	for _, group := range report.Groups {
		for _, theme := range group.Themes {
			check(theme, group)
		}
	}
}

func TestJunkAndTheProductAreNoThemes(t *testing.T) {
	documents := repeat(20, 5, "This kettle is great. The Brewmatic is the best thing, and my wife had a great time. The battery life is good, and so is the Acme lid.")
	for i := range documents {
		documents[i].Group = "brewmatic 2, with lid"
	}
	var names []string
	for _, theme := range summarize(t, documents, chorus.Options{}).Groups[0].Themes {
		names = append(names, theme.Name)
	}
	if !slices.Contains(names, "battery life") || slices.ContainsFunc(names, func(name string) bool {
		return slices.Contains(strings.Fields("kettle brewmatic thing wife time battery life acme"), name)
	}) {
		t.Errorf("themes %q", names)
	}
}

func TestComplaintsThatAreNoPlainNounsAreThemes(t *testing.T) {
	group := summarize(t, slices.Concat(
		repeat(4, 1, "This update is terrible."), repeat(8, 1, "The update ruined everything."),
		repeat(5, 1, "We waited for ages, which was awful."), repeat(3, 1, "It was filthy."), repeat(3, 1, "It was horribly dirty."),
	), chorus.Options{}).Groups[0]
	for name, want := range map[string]int{"update": 12, "wait": 5, "dirt": 6} {
		if got := themeNamed(t, group, name); got.Negative != want {
			t.Errorf("%+v, want %d complaints", got, want)
		}
	}
}

func TestRepliesAndTemplatesDoNotBendCounts(t *testing.T) {
	group := summarize(t, slices.Concat(
		documentsOf(slices.Repeat([]string{"Bad: Nothing. Good: The pool"}, 5)...),
		documentsOf(slices.Repeat([]string{"Bad: The pool. Good: Nothing"}, 3)...),
		repeat(4, 1, "The room was filthy.Dear guest, thank you for your review. Our pool is wonderful and we are so happy."),
	), chorus.Options{}).Groups[0]
	pool := themeNamed(t, group, "pool")
	if pool.Documents != 8 || pool.Positive != 5 || pool.Negative != 3 || *group.Sentiment != (chorus.Sentiment{Positive: 5, Negative: 7}) {
		t.Errorf("pool %+v, sentiment %+v", pool, group.Sentiment)
	}
}

func TestRatingGivesAnUnknownLanguageItsSideButNoThemes(t *testing.T) {
	group := summarize(t, slices.Concat(
		repeat(30, 5, "The screen is really excellent and I love it."), repeat(4, 1, "Akumulator nie działa i jest bardzo słaby."),
		documentsOf("Akumulator jest taki, jakiego się nie spodziewałem."),
	), chorus.Options{Keywords: map[string]string{"akumulator": ""}}).Groups[0]
	battery := themeNamed(t, group, "akumulator")
	if *group.Sentiment != (chorus.Sentiment{Positive: 30, Negative: 4, FromRating: 4}) || battery.Documents != 5 || battery.Negative+battery.Positive != 0 ||
		battery.Quotes[0].Sentiment != nil {
		t.Errorf("sentiment %+v, theme %+v", group.Sentiment, battery)
	}
}

func TestOwnThemesAndStopWords(t *testing.T) {
	group := summarize(t, slices.Concat(
		repeat(5, 1, "The courier was rude. The box is great."), repeat(2, 1, "Awful tracking pages."),
	), chorus.Options{Keywords: map[string]string{"Logistics": "couriers, tracking page"}, StopWords: []string{"boxes"}}).Groups[0]
	if own := themeNamed(t, group, "Logistics"); own.Documents != 7 || own.Negative != 7 ||
		slices.ContainsFunc(group.Themes, func(theme chorus.Theme) bool { return theme.Name == "box" }) {
		t.Errorf("themes %+v", group.Themes)
	}
}

var lopsided = slices.Concat(
	repeat(120, 5, "The screen is bright and beautiful. Setup was quick and easy."),
	repeat(120, 5, "The sound is clear and wonderful. A great screen for films."),
	repeat(100, 5, "The price is excellent. The case is sturdy and good looking."),
	repeat(60, 2, "The charger is terrible and stopped working."),
	repeat(3, 1, "The screen is ugly and dim, a horrible screen, and the sound is awful."),
	repeat(150, 5, "The screen is bright and the sound is clear and the... More"),
)

func TestSummaryHasTheCommonComplaintAndNotTheRareOne(t *testing.T) {
	sentences := summarize(t, lopsided, chorus.Options{}).Groups[0].Sentences
	all := strings.Join(textsOf(sentences), " ")
	complaint := slices.IndexFunc(sentences, func(s chorus.Sentence) bool { return s.Theme == "charger" })
	if complaint < 0 || sentences[complaint].Support != 60 || strings.Contains(all, "ugly") || strings.Contains(all, "...") {
		t.Errorf("summary %+v", sentences)
	}
}

func TestFocus(t *testing.T) {
	got := textsOf(summarize(t, lopsided, chorus.Options{About: "displays", Polarity: chorus.Negative}).Groups[0].Sentences)
	if len(got) != 1 || !strings.Contains(got[0], "ugly") {
		t.Errorf("summary %q", got)
	}
	if group := summarize(t, lopsided, chorus.Options{About: "zebra"}).Groups[0]; len(group.Sentences) > 0 || len(group.Notes) == 0 {
		t.Errorf("summary %+v", group)
	}
}

func TestWhatWritersOwnIsNoThemeUnlessComplainedOf(t *testing.T) {
	group := summarize(t, slices.Concat(
		repeat(20, 5, "It looks lovely on my guitar. The buckle is great."), repeat(8, 1, "They locked my account, which is terrible."),
	), chorus.Options{}).Groups[0]
	if themeNamed(t, group, "account").Negative != 8 || slices.ContainsFunc(group.Themes, func(theme chorus.Theme) bool { return theme.Name == "guitar" }) {
		t.Errorf("themes %+v", group.Themes)
	}
}
