package sentiment

import (
	"context"
	"errors"
	"reflect"
	"slices"
	"testing"

	"github.com/chorus/chorus/internal/opinion"
	"github.com/chorus/chorus/internal/text"
)

func corpusOf(t testing.TB, texts ...string) *text.Corpus {
	t.Helper()
	corpus, err := text.NewAnalyzer().Analyze(t.Context(), texts, 1)
	if err != nil {
		t.Fatal(err)
	}
	return corpus
}

func read(t *testing.T, model Model, sentence string) Reading {
	t.Helper()
	corpus := corpusOf(t, sentence)
	readings, err := model.Score(t.Context(), corpus, []text.Span{{To: int32(len(corpus.Tokens))}}, 1)
	if err != nil {
		t.Fatal(err)
	}
	return readings[0]
}

var samples = map[opinion.Polarity][]string{
	opinion.Positive: {
		"great screen", "It isn’t bad at all.", "I have had no problems with the lamp.", "It never leaks.", "😍", "The tent 👍",
		"The room was small but the view was wonderful.", "You won't be disappointed.", "Sturdy and easy to fold.",
	},
	opinion.Negative: {
		"awful battery", "the staff were rude", "no hot water", "It isn’t good.", "The soup was not very fresh.", "👎", "The tent 😡",
		"The view was wonderful but the room was filthy.", "The handle is flimsy.", "It leaks.", "Overpriced.", "The strap is too short.",
	},
	opinion.Neutral: {"I bought the lamp on Tuesday.", "The box contains two cables.", "We had a table for six.", "zxqv"},
}

func TestBuiltinTakesSides(t *testing.T) {
	for want, sentences := range samples {
		for _, sentence := range sentences {
			if got := read(t, Builtin(), sentence); got.Polarity != want {
				t.Errorf("%q is %v at %.2f, want %v", sentence, got.Polarity, got.Score, want)
			}
		}
	}
}

func TestBuiltinNamesAnEmotionOnlyWhenSure(t *testing.T) {
	for sentence, want := range map[string]string{
		"I love it!": "joy", "Thank you so much!": "gratitude", "I hate this stupid thing.": "anger", "So disappointed.": "disappointment",
		"That was disgusting.": "disgust", "I am really worried and scared.": "worry", "I do not love it.": "", "The lamp is sturdy.": "",
	} {
		if got := read(t, Builtin(), sentence).Emotion.String(); got != want {
			t.Errorf("%q shows %q, want %q", sentence, got, want)
		}
	}
}

func TestCausesAreTheWordsThatTookTheSide(t *testing.T) {
	corpus := corpusOf(t, "The lamp is pretty, but the switch is flimsy and awful, awful!")
	span := corpus.Sentences[0].Span
	attributions, err := Builtin().Attribute(t.Context(), corpus, []text.Span{span}, 1)
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, word := range AppendCauses(nil, corpus, span, attributions[0], 2) {
		got = append(got, corpus.Words[word].Text)
	}
	if slices.Sort(got); !slices.Equal(got, []string{"awful", "flimsy"}) {
		t.Errorf("the causes are %q", got)
	}
}

func TestEachLanguageIsRead(t *testing.T) {
	for praise, complaint := range map[string]string{
		"Der Akku hält sehr lange und lädt schnell.": "Das Bad war nicht sauber.",
		"La livraison a été très rapide.":            "Le service client ne répond jamais.",
		"La atención fue muy buena.":                 "No me han devuelto el dinero.",
		"Il personale è stato gentilissimo.":         "Il telefono non funziona più.",
		"A comida estava deliciosa.":                 "O aplicativo não funciona.",
		"Het eten was heerlijk.":                     "De bestelling is nooit aangekomen.",
		"Очень удобное приложение.":                  "Товар пришёл сломанным.",
		"Ürün çok güzel, teşekkürler.":               "Ürün iki günde bozuldu.",
		"味道很好，送餐很快。":                                 "等了两个小时，菜都凉了。",
		"とても使いやすいです。":                                "すぐに壊れてしまいました。",
		"배송이 빠르고 품질도 좋아요.":                           "로그인이 안 돼요.",
	} {
		if good, bad := read(t, Builtin(), praise), read(t, Builtin(), complaint); good.Polarity != opinion.Positive || bad.Polarity != opinion.Negative {
			t.Errorf("%q is %v, and %q %v", praise, good.Polarity, complaint, bad.Polarity)
		}
	}
}

func TestEachTermTakesItsOwnSide(t *testing.T) {
	corpus := corpusOf(t, "Fine.", "We ate lunch at the bar, and the food was great but the waiter was rude.")
	want := map[string]opinion.Polarity{"bar": opinion.Neutral, "food": opinion.Positive, "waiter": opinion.Negative}
	for _, known := range [][]Reading{nil, make([]Reading, 2)} {
		var mentions []opinion.Annotation
		for at, word := range corpus.Tokens {
			if _, found := want[corpus.Words[word].Text]; found {
				mentions = append(mentions, opinion.Annotation{From: int32(at), To: int32(at + 1), Sentence: 1, Polarity: opinion.Unknown})
			}
		}
		if _, err := (Judge{Builtin()}).Judge(t.Context(), corpus, known, mentions, 1); err != nil {
			t.Fatal(err)
		}
		for _, mention := range mentions {
			if term := corpus.Words[corpus.Tokens[mention.From]].Text; mention.Polarity != want[term] {
				t.Errorf("%s is %v", term, mention.Polarity)
			}
		}
	}
}

func manySamples(t testing.TB, copies int) *text.Corpus {
	return corpusOf(t, slices.Repeat(slices.Concat(samples[opinion.Positive], samples[opinion.Negative], samples[opinion.Neutral]), copies)...)
}

func TestResultsDoNotDependOnWorkers(t *testing.T) {
	corpus := manySamples(t, 150)
	var readings [2][]Reading
	var attributions [2][][]float32
	for i, workers := range []int{1, 4} {
		readings[i], _ = Builtin().Score(t.Context(), corpus, Spans(corpus), workers)
		attributions[i], _ = Builtin().Attribute(t.Context(), corpus, Spans(corpus), workers)
	}
	if !slices.Equal(readings[0], readings[1]) || !reflect.DeepEqual(attributions[0], attributions[1]) {
		t.Error("one worker and four disagree")
	}
}

func TestWorkStopsWhenCancelled(t *testing.T) {
	corpus := manySamples(t, 1)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, scoring := Builtin().Score(ctx, corpus, Spans(corpus), 1)
	_, attributing := Builtin().Attribute(ctx, corpus, Spans(corpus), 1)
	_, _, training := Train(ctx, madeUpReviews(50), Training{Epochs: 1})
	for _, err := range []error{scoring, attributing, training} {
		if !errors.Is(err, context.Canceled) {
			t.Errorf("got %v", err)
		}
	}
}

func BenchmarkNetwork(b *testing.B) {
	corpus := corpusOf(b, slices.Repeat([]string{"The view from our room was wonderful, but the bed was not very clean."}, 10000)...)
	spans := Spans(corpus)
	for name, work := range map[string]func(){
		"Score":     func() { _, _ = Builtin().Score(b.Context(), corpus, spans, 1) },
		"Attribute": func() { _, _ = Builtin().Attribute(b.Context(), corpus, spans, 1) },
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				work()
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*len(corpus.Tokens)), "ns/token")
		})
	}
}
