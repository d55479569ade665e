package chorus_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chorus/chorus"
)

// stream summarizes through temporary files, and samples a group heavier than ranked.
func stream(ctx context.Context, documents []chorus.Document, opts chorus.Options, ranked int) (*chorus.Report, error) {
	summarizer, err := chorus.New(opts)
	if err != nil {
		return nil, err
	}
	summarizer.SetBudget(20<<10, 40<<10, ranked)
	report := &chorus.Report{}
	report.Overall, err = summarizer.Stream(ctx, each(documents), func(summary chorus.Summary) error {
		report.Groups = append(report.Groups, summary)
		return nil
	})
	return report, err
}

func mustStream(t *testing.T, documents []chorus.Document, opts chorus.Options, ranked int) *chorus.Report {
	t.Helper()
	report, err := stream(t.Context(), documents, opts, ranked)
	if err != nil {
		t.Fatal(err)
	}
	return report
}

// datedReviews fills every field that must survive a temporary file.
func datedReviews(count, groups int) []chorus.Document {
	documents := madeUpReviews(count, groups)
	for i := range documents {
		documents[i].File, documents[i].Row = "réviews.csv", i+2
		if i%5 > 0 {
			documents[i].Date = time.Date(2024, 1, 1+i%300, 23, 0, 0, i, time.UTC)
		}
		if i%3 == 0 {
			documents[i].Author, documents[i].Private = fmt.Sprint("writer ", i), []string{fmt.Sprint("Zoë ", i), "zoe@example.com"}
		}
		if i%7 == 0 {
			documents[i].Rating = nil
		}
	}
	return documents
}

func TestSpilledResultIsTheOneInMemory(t *testing.T) {
	// More distinct texts than the overall sample takes, and a group with no name.
	documents := append(datedReviews(4000, 23), documentsOf("No product 🙂\x00.", "")...)
	for _, opts := range []chorus.Options{{Evidence: true}, {Method: "lead", Workers: 1}, {Method: "lexrank", Themes: new(0), Workers: 5}} {
		if got, want := mustStream(t, documents, opts, 1<<20), summarize(t, documents, opts); !reflect.DeepEqual(got, want) {
			t.Errorf("%+v: the results differ", opts)
		}
	}
}

func TestLongTextsGiveOneOverallSample(t *testing.T) {
	documents := madeUpReviews(300, 3)
	for i := range documents {
		documents[i].Text += strings.Repeat("-", 30<<10)
	}
	if got, want := mustStream(t, documents, chorus.Options{}, 1<<30), summarize(t, documents, chorus.Options{}); !reflect.DeepEqual(got, want) {
		t.Error("the results differ")
	}
}

func TestLargeGroupIsSampledAndCountedExactly(t *testing.T) {
	documents := append(datedReviews(3000, 1), chorus.Document{Text: "A fine strap.", Group: "small", ID: "strap"})
	documents = append(documents, documents[:100]...)
	// Whatever their key, so many copies would otherwise crowd out the rest, or be left out.
	for i := range 3000 {
		documents = append(documents, chorus.Document{Text: "Good", Group: "product 0", ID: fmt.Sprint("good ", i)})
	}
	want := summarize(t, documents, chorus.Options{}).Groups[0]

	listed, onBattery := map[string]bool{}, 0
	list := func(_ string, evidence []chorus.Evidence) error {
		for _, document := range evidence {
			if len(document.Sentences) > 0 {
				listed[document.ID] = true
			}
			if strings.Contains(document.Text, "battery") {
				onBattery++
			}
		}
		return nil
	}
	report := mustStream(t, documents, chorus.Options{Evidence: true, MoreEvidence: list}, 200<<10)
	got := report.Groups[0]
	if len(got.Notes) != 1 || !strings.Contains(got.Notes[0], "sample") || len(report.Groups[1].Notes) > 0 {
		t.Errorf("notes are %q and %q", got.Notes, report.Groups[1].Notes)
	}
	short := len(slices.DeleteFunc(slices.Clone(got.Evidence), func(e chorus.Evidence) bool { return e.Text != "Good" }))
	if share := float64(short) / float64(len(got.Evidence)); share < 0.45 || share > 0.7 || len(got.Evidence) > 1000 {
		t.Errorf("%d of a sample of %d are one short text; of all, 3000 of %d", short, len(got.Evidence), want.Documents)
	}
	counts := func(s chorus.Summary) []any {
		return []any{s.Documents, s.Duplicates, s.Empty, s.SentenceCount, *s.Rating, *s.Sentiment, s.Emotions, s.Trend.Periods, s.OverallThemes}
	}
	if !reflect.DeepEqual(counts(got), counts(want)) || want.Duplicates == 0 {
		t.Errorf("counts are\n%v, want\n%v", counts(got), counts(want))
	}
	_ = list("", got.Evidence)
	battery := got.Themes[slices.IndexFunc(got.Themes, func(t chorus.Theme) bool { return t.Name == "battery" })]
	if len(listed) != want.Documents || battery.Documents != onBattery {
		t.Errorf("listed %d of %d documents; %d of them name the battery, and %d are counted", len(listed), want.Documents, onBattery, battery.Documents)
	}
	for _, sentence := range got.Sentences {
		i := slices.IndexFunc(want.Themes, func(t chorus.Theme) bool { return t.Name == sentence.Theme })
		if i >= 0 && sentence.Support != want.Themes[i].Positive && sentence.Support != want.Themes[i].Negative {
			t.Errorf("support is %d, of %+v", sentence.Support, want.Themes[i])
		}
	}

	first := mustStream(t, documents, chorus.Options{Workers: 1}, 200<<10)
	rand.New(rand.NewPCG(3, 4)).Shuffle(len(documents), reflect.Swapper(documents))
	if !reflect.DeepEqual(first, mustStream(t, documents, chorus.Options{Workers: 4}, 200<<10)) {
		t.Error("the sample depends on the order or the workers")
	}
}

func TestGroupThatIsLargeOnlyByCopiesIsNotSampled(t *testing.T) {
	documents := slices.Repeat(documentsOf("The battery lasts for weeks and the screen is easy to read.", "The strap broke on the very first day that I wore it."), 2000)
	if got, want := mustStream(t, documents, chorus.Options{}, 20<<10), summarize(t, documents, chorus.Options{}); !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestStreamReportsWhatStoppedIt(t *testing.T) {
	documents := madeUpReviews(1000, 5)
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := stream(cancelled, documents, chorus.Options{}, 1<<20); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelled: got %v", err)
	}
	if _, err := stream(t.Context(), documents, chorus.Options{RatingScale: chorus.Scale{Min: 2, Max: 9}}, 1<<20); err == nil || !strings.Contains(err.Error(), "outside the scale") {
		t.Errorf("bad rating: got %v", err)
	}
	missing := filepath.Join(t.TempDir(), "missing")
	t.Setenv("TMPDIR", missing)
	t.Setenv("TMP", missing)
	if _, err := stream(t.Context(), documents, chorus.Options{}, 1<<20); !errors.Is(err, os.ErrNotExist) || !strings.Contains(err.Error(), missing) {
		t.Errorf("no temporary folder: got %v", err)
	}
	if _, err := stream(t.Context(), documents[:20], chorus.Options{}, 1<<20); err != nil {
		t.Errorf("a small input needs no temporary folder, but got %v", err)
	}
}

func TestBytes(t *testing.T) {
	for text, want := range map[string]chorus.Bytes{"512MB": 512 << 20, "512m": 512 << 20, "1.5GiB": 3 << 29, "lots": 0, "-1GB": 0} {
		var got chorus.Bytes
		if err := got.UnmarshalText([]byte(text)); got != want || (err != nil) != (want == 0) {
			t.Errorf("%q: got %d, %v", text, got, err)
		}
	}
	if _, err := chorus.New(chorus.Options{Memory: 512}); err == nil || !strings.Contains(err.Error(), "at least 64MB") {
		t.Errorf("got %v", err)
	}
}

// On Spark, a group is summarized without the others.
func TestGroupDoesNotDependOnTheOthers(t *testing.T) {
	documents := datedReviews(3000, 150)
	together, apart := summarize(t, documents, chorus.Options{}), summarize(t, documents, chorus.Options{SkipOverall: true})
	if together.Overall == nil || apart.Overall != nil {
		t.Fatal("SkipOverall does not decide the overall summary")
	}
	for i, group := range together.Groups {
		if group.OverallThemes, group.AllPoints, apart.Groups[i].AllPoints = nil, nil, nil; !reflect.DeepEqual(group, apart.Groups[i]) {
			t.Fatalf("with the others:\n%+v\nalone:\n%+v", group, apart.Groups[i])
		}
	}
}

func TestSpellingsOfANameAreOneGroup(t *testing.T) {
	clean := datedReviews(1500, 3)
	for i := range clean {
		clean[i].Group = []string{"Oak Stool", "aB3x", "Ab3X"}[i%3]
	}
	typed := slices.Clone(clean)
	for i := 0; i < len(typed); i += 3 {
		typed[i].Group = []string{"OAK STOOL", "Oak Stool ", "oak  stool", " Oak Stool"}[i%4]
	}
	opts := chorus.Options{Evidence: true}
	want := summarize(t, clean, opts)
	if got := summarize(t, typed, opts); len(want.Groups) != 3 || !reflect.DeepEqual(got, want) || typed[0].Group != "OAK STOOL" {
		t.Errorf("in memory: %d groups for %d, and the first document is now of %q", len(got.Groups), len(want.Groups), typed[0].Group)
	}
	if !reflect.DeepEqual(mustStream(t, typed, opts, 1<<20), want) {
		t.Error("through temporary files, the results differ")
	}
	if !reflect.DeepEqual(mustStream(t, typed, opts, 50<<10), mustStream(t, clean, opts, 50<<10)) {
		t.Error("from a sample, the results differ")
	}
}

func TestSplitJobIsOneStream(t *testing.T) {
	documents := datedReviews(12000, 700) // more texts than the sample takes, in small groups and large
	for i := range 4000 {
		documents[i].Group = fmt.Sprint("large ", i%3)
	}
	opts := chorus.Options{RatingScale: chorus.Scale{Min: 1, Max: 5}, Keywords: map[string]string{"outdoors": "garden,park"}, About: "is the battery any good?",
		Codebook: bookOf(complaint("battery", "The battery is bad"))}
	summarizer, _ := chorus.New(opts)
	must := func(value json.RawMessage, err error) json.RawMessage {
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
	var samples []json.RawMessage
	for share := range slices.Chunk(documents, 5000) {
		samples = append(samples, must(summarizer.Sample(t.Context(), each(share))))
	}
	codebook, quotes, err := summarizer.Plan(t.Context(), each(samples))
	parts := []json.RawMessage{must(quotes, err)}
	for odd := range byte(2) {
		share := slices.DeleteFunc(slices.Clone(documents), func(d chorus.Document) bool { return d.Group[len(d.Group)-1]%2 == odd })
		parts = append(parts, must(summarizer.Part(t.Context(), codebook, each(share), func(chorus.Summary) error { return nil })))
	}
	got, err := summarizer.Overall(codebook, each(parts))
	if want := summarize(t, documents, opts).Overall; err != nil || want.Trend == nil || !reflect.DeepEqual(got, want) {
		t.Errorf("%v\n got %+v\nwant %+v", err, got, want)
	}
}

func each[T any](values []T) iter.Seq2[T, error] {
	return func(yield func(T, error) bool) {
		for _, value := range values {
			if !yield(value, nil) {
				return
			}
		}
	}
}
