package chorus_test

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/chorus/chorus"
)

// A scriptedGenerator reads window words at once, and says the same of each.
type scriptedGenerator struct {
	window int
	says   string
	read   []string
}

func (g *scriptedGenerator) Fits(source string) bool { return len(strings.Fields(source)) <= g.window }

func (g *scriptedGenerator) Generate(_ context.Context, source string, _ int) (string, error) {
	if !g.Fits(source) {
		return "", errors.New("too long")
	}
	g.read = append(g.read, source)
	return g.says, nil
}

var readerReviews = []string{
	"The battery lasts for weeks.", "The screen is sharp in sunlight.", "Delivery took nine long days.", "The cover feels cheap and flimsy.",
}

func summarizeWith(t *testing.T, opts chorus.Options, texts ...string) chorus.Summary {
	t.Helper()
	var documents []chorus.Document
	for _, text := range texts {
		documents = append(documents, chorus.Document{Text: text})
	}
	report, err := chorus.Summarize(t.Context(), documents, opts)
	if err != nil {
		t.Fatal(err)
	}
	return report.Groups[0]
}

func TestGeneratedSummaries(t *testing.T) {
	const both, invented = "The battery lasts weeks and the screen is sharp.", "It won a design award."
	for _, c := range []struct {
		opts       chorus.Options
		window     int
		says       string
		want, note string
		windows    int
	}{
		{chorus.Options{Method: "hybrid"}, 12, invented + " " + both, both + " [1 2]", "no row supports: 1 (left out)", 2},
		{chorus.Options{Method: "hybrid", Words: 10}, 99, both + " The cover feels cheap.", both + " [1 2]", "", 1},
		{chorus.Options{Method: "hybrid", About: "battery"}, 99, both, readerReviews[0] + " quoted", "so these sentences are quoted", 1},
		{chorus.Options{Method: "hybrid"}, 5, "The battery lasts weeks.", "The battery lasts weeks. [1]", "were not read: 2", 2},
		{chorus.Options{Method: "seq2seq"}, 12, invented + " " + both, invented + " []|" + both + " [1 2]", "first 2 of the 4 sentences", 1},
		{chorus.Options{Method: "unilm", Sentences: 1}, 99, both + " " + invented, both + " [1 2]", "", 1},
		{chorus.Options{Method: "seq2seq", Sentences: 1}, 1, both, readerReviews[0] + " quoted", "so these sentences are quoted", 0},
		{chorus.Options{Method: "seq2seq", Sentences: 1}, 99, "", readerReviews[0] + " quoted", "so these sentences are quoted", 1},
	} {
		generator := &scriptedGenerator{window: c.window, says: c.says}
		c.opts.Models.Generator = generator
		summary := summarizeWith(t, c.opts, readerReviews...)
		var got []string
		for _, sentence := range summary.Sentences {
			var rows []int
			for _, source := range sentence.SupportedBy {
				rows = append(rows, source.Row)
			}
			if slices.Sort(rows); sentence.Generated {
				got = append(got, fmt.Sprint(sentence.Text, " ", rows))
			} else {
				got = append(got, sentence.Text+" quoted")
			}
		}
		notes := strings.Join(summary.Notes, " ")
		if strings.Join(got, "|") != c.want || !strings.Contains(notes, c.note) || c.note == "" && notes != "" || len(generator.read) != c.windows {
			t.Errorf("%s read %q and gave %q with the notes %q;\nwant %d windows, %q and %q", c.opts.Method, generator.read, got, notes, c.windows, c.want, c.note)
		}
	}
}

func TestHybridQuotesThePointsThatTheModelLeavesOut(t *testing.T) {
	var reviews []string
	for _, where := range []string{"at home", "at work", "on trips", "in bed", "at school", "in town"} {
		reviews = append(reviews, "The screen is wonderfully sharp "+where+".", "The charger is terribly unreliable "+where+".")
	}
	for _, words := range []int{0, 14} {
		generator := &scriptedGenerator{window: 999, says: "The screen is wonderfully sharp."}
		summary := summarizeWith(t, chorus.Options{Method: "hybrid", Words: words, Models: chorus.Models{Generator: generator}}, reviews...)
		got, length := map[string]bool{}, 0
		for _, s := range summary.Sentences {
			got[fmt.Sprint(s.Theme, " ", s.Polarity, " ", s.Support, " ", s.Generated)] = true
			length += len(strings.Fields(s.Text))
		}
		if !reflect.DeepEqual(got, map[string]bool{"screen positive 6 true": true, "charger negative 6 false": true}) || words > 0 && length > words {
			t.Errorf("within %d words: %+v", words, summary.Sentences)
		}
	}
}

func TestHybridJudgesTheGeneratedSentenceItself(t *testing.T) {
	var reviews []string
	for _, where := range []string{"at home", "at work", "on trips", "in bed", "at school", "in town"} {
		reviews = append(reviews, "The lid is stiff and wonderful to open with one hand "+where+".", "The handle is awful and easy to hold "+where+".")
	}
	// Each is made of the reviews' own words. To a contrarian, "wonderful" is the complaint.
	for says, want := range map[string]string{
		"The lid is wonderful to open with one hand.":         "lid negative 6",
		"The lid is awful to open with one hand at home.":     "left out",
		"It is awful to open with one hand at home and work.": "left out",
		"The lid opens with one hand at home.":                "no count",
	} {
		opts := chorus.Options{Method: "hybrid", Models: chorus.Models{Sentiment: contrarian{}, Generator: &scriptedGenerator{window: 999, says: says}}}
		summary, got, complains := summarizeWith(t, opts, reviews...), "no count", false
		if strings.Contains(fmt.Sprint(summary.Notes), "no row supports: 1") {
			got = "left out"
		}
		for _, s := range summary.Sentences {
			complains = complains || s.Theme == "lid" && s.Polarity == chorus.Negative
			if s.Generated && s.Support > 0 {
				got = fmt.Sprint(s.Theme, " ", s.Polarity, " ", s.Support)
			}
		}
		if got != want || !complains {
			t.Errorf("%q: got %s, want %s; the complaint is made: %t", says, got, want, complains)
		}
	}
}

// A contrarian takes "wonderful" for a complaint and "awful" for praise, and embeds texts by whether they hold a "z".
type contrarian struct{}

func (contrarian) Sentiment(_ context.Context, texts []string) (scores []float64, _ error) {
	for _, text := range texts {
		scores = append(scores, 0.9*float64(strings.Count(text, "awful")-strings.Count(text, "wonderful")))
	}
	return scores, nil
}

func (contrarian) Attribute(_ context.Context, texts []string) (all [][]chorus.Attribution, _ error) {
	for _, text := range texts {
		var words []chorus.Attribution
		if at := strings.Index(text, "zip"); at >= 0 {
			words = append(words, chorus.Attribution{Start: at, End: at + 3, Value: 1})
		}
		all = append(all, words)
	}
	return all, nil
}

func (c contrarian) WordVectors(words []string) ([][]float32, error) {
	return c.Embed(context.Background(), words)
}

func (contrarian) Embed(_ context.Context, texts []string) (vectors [][]float32, _ error) {
	for _, text := range texts {
		vectors = append(vectors, map[bool][]float32{true: {1, 0}, false: {0, 1}}[strings.Contains(text, "z")])
	}
	return vectors, nil
}

func TestAGivenSentimentModelIsUsed(t *testing.T) {
	opts := chorus.Options{Method: "ecpe-textrank", Evidence: true, Models: chorus.Models{Sentiment: contrarian{}}}
	summary := summarizeWith(t, opts, "It's a wonderful zip, I think.", "The strap is awful.", "The bag is awful.", "It came on Monday.")
	if want := (chorus.Sentiment{Positive: 2, Neutral: 1, Negative: 1}); *summary.Sentiment != want {
		t.Errorf("got %+v, want %+v", *summary.Sentiment, want)
	}
	if got := summary.Evidence[0].Sentences[0].Causes; !reflect.DeepEqual(got, []string{"zip"}) {
		t.Errorf("the causes are %q", got)
	}
}

func TestAGivenEmbedderIsUsed(t *testing.T) {
	opts := chorus.Options{Method: "lexrank", Similarity: "embedding", Sentences: 1, Models: chorus.Models{Embedder: contrarian{}}}
	summary := summarizeWith(t, opts, "The strap is long.", "The strap is long and soft.", "Fine zip.", "Amazing colour.", "Right size.")
	if got := summary.Sentences[0].Text; !strings.Contains(got, "z") {
		t.Errorf("%q is not in the embedder's larger cluster", got)
	}
}

func TestAMissingModelIsAnOptionError(t *testing.T) {
	for _, opts := range []chorus.Options{{Method: "hybrid"}, {Method: "lexrank", Similarity: "embedding"}, {SentimentModel: "acme/tiny"}} {
		if _, err := chorus.New(opts); !errors.Is(err, chorus.ErrNoModel) || !errors.As(err, new(*chorus.OptionError)) {
			t.Errorf("%+v gave %v", opts, err)
		}
	}
}
