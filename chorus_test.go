package chorus_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/chorus/chorus"
)

func summarize(t testing.TB, documents []chorus.Document, opts chorus.Options) *chorus.Report {
	t.Helper()
	report, err := chorus.Summarize(t.Context(), documents, opts)
	if err != nil {
		t.Fatal(err)
	}
	return report
}

func documentsOf(texts ...string) []chorus.Document {
	documents := make([]chorus.Document, len(texts))
	for i, text := range texts {
		documents[i].Text = text
	}
	return documents
}

func textsOf(sentences []chorus.Sentence) (texts []string) {
	for _, sentence := range sentences {
		texts = append(texts, sentence.Text)
	}
	return texts
}

// madeUpReviews mixes stock sentences, with a few empty rows.
func madeUpReviews(count, groups int) []chorus.Document {
	random := rand.New(rand.NewPCG(1, 2))
	aspects := strings.Fields("battery screen speaker charger strap camera")
	praise, blame := strings.Fields("great excellent wonderful superb"), strings.Fields("terrible awful useless horrible")
	places := strings.Fields("kitchen office garden car park gym train hall")
	documents := make([]chorus.Document, count)
	for i := range documents {
		rating, verdicts := 5.0, praise
		if random.IntN(4) == 0 {
			rating, verdicts = 1, blame
		}
		var review string
		for range random.IntN(4) {
			review += fmt.Sprintf("The %s is %s in the %s. ", aspects[random.IntN(6)], verdicts[random.IntN(4)], places[random.IntN(8)])
		}
		documents[i] = chorus.Document{Text: review, Group: fmt.Sprint("product ", i%groups), Rating: &rating}
		documents[i].ID = fmt.Sprint(i)
	}
	return documents
}

func TestResultDependsOnNeitherOrderNorWorkers(t *testing.T) {
	for _, method := range []string{"consensus", "textrank", "lexrank", "random"} {
		documents := madeUpReviews(6000, 2)
		want := summarize(t, documents, chorus.Options{Method: method, Workers: 1})
		rand.New(rand.NewPCG(3, 4)).Shuffle(len(documents), reflect.Swapper(documents))
		if got := summarize(t, documents, chorus.Options{Method: method, Workers: 5}); !reflect.DeepEqual(got, want) {
			t.Errorf("%s:\n got %+v\nwant %+v", method, got.Groups[0], want.Groups[0])
		}
	}
}

func TestGroupDoesNotDependOnItsNeighbours(t *testing.T) {
	documents := madeUpReviews(900, 3)
	want := summarize(t, documents, chorus.Options{}).Groups[1]
	want.OverallThemes, want.AllPoints = nil, nil
	alone := slices.DeleteFunc(documents, func(d chorus.Document) bool { return d.Group != want.Group })
	got := summarize(t, alone, chorus.Options{}).Groups[0]
	if got.AllPoints = nil; !reflect.DeepEqual(got, want) {
		t.Errorf("\n got %+v\nwant %+v", got, want)
	}
}

func TestLongCopiesCountOnceAndShortOnesAllCount(t *testing.T) {
	long := "The zip broke on the second day and nobody would answer my calls."
	group := summarize(t, documentsOf(long, "Good", strings.ToUpper(long)+" ", "Good", "", " <br> ", "Good", long), chorus.Options{}).Groups[0]
	if group.Documents != 4 || group.Duplicates != 2 || group.Empty != 2 {
		t.Errorf("%d documents, %d duplicates, %d empty", group.Documents, group.Duplicates, group.Empty)
	}
}

func TestEveryMethodCopesWithLittleToChooseFrom(t *testing.T) {
	for _, method := range []string{"consensus", "textrank", "lexrank", "lead", "random"} {
		for _, c := range []struct {
			texts []string
			opts  chorus.Options
			want  int
		}{
			{[]string{"Fine."}, chorus.Options{}, 1},
			{[]string{"It is.", "It is.", "it is!"}, chorus.Options{}, 1},
			{[]string{"It is what it is.", "And so on.", "👍"}, chorus.Options{}, 3},
			{[]string{"Good lid. Good lid here. Very good lid.", "A good lid."}, chorus.Options{Sentences: 4}, 4},
			{[]string{"The lid is far too stiff to open."}, chorus.Options{Words: 2}, 1},
			{[]string{"The lid was... More"}, chorus.Options{}, 1},
			{[]string{"One. Two. Three. Four."}, chorus.Options{Ratio: 0.5}, 2},
			{[]string{""}, chorus.Options{}, 0},
		} {
			c.opts.Method = method
			if got := summarize(t, documentsOf(c.texts...), c.opts).Groups[0].Sentences; len(got) != c.want {
				t.Errorf("%s of %q gave %q, want %d sentences", method, c.texts, textsOf(got), c.want)
			}
		}
	}
}

func TestLengthIsWhatWasAskedFor(t *testing.T) {
	documents := madeUpReviews(2000, 1)
	for _, count := range []int{1, 7, 60} {
		if got := summarize(t, documents, chorus.Options{Sentences: count}).Groups[0].Sentences; len(got) != count {
			t.Errorf("asked for %d sentences, got %d", count, len(got))
		}
	}
	for _, ceiling := range []int{30, 600} {
		got := textsOf(summarize(t, documents, chorus.Options{Words: ceiling}).Groups[0].Sentences)
		if words := len(strings.Fields(strings.Join(got, " "))); words > ceiling || words < ceiling*2/3 {
			t.Errorf("asked for at most %d words, got %d", ceiling, words)
		}
	}
}

func TestBadOptionsAndRatingsAreNamed(t *testing.T) {
	for option, opts := range map[string]chorus.Options{
		"method": {Method: "best"}, "ratio": {Ratio: math.NaN()}, "themes": {Themes: new(-1)},
		"polarity": {Polarity: "happy"}, "keywords": {Keywords: map[string]string{"x": ",,"}},
	} {
		_, err := chorus.New(opts)
		if named, _ := errors.AsType[*chorus.OptionError](err); named == nil || named.Option != option {
			t.Errorf("%s: %v", option, err)
		}
	}
	documents := []chorus.Document{{Text: "Fine", Rating: new(3.0)}, {Text: "Fine", Rating: new(7.0)}}
	if _, err := chorus.Summarize(t.Context(), documents, chorus.Options{RatingScale: chorus.Scale{Min: 1, Max: 5}}); !strings.Contains(fmt.Sprint(err), "row 2") {
		t.Errorf("a rating outside the scale: %v", err)
	}
	documents = madeUpReviews(300, 1)
	documents[7].Rating = new(55.0)
	if _, err := chorus.Summarize(t.Context(), documents, chorus.Options{}); !strings.Contains(fmt.Sprint(err), "rating 55 does not fit") {
		t.Errorf("a stray rating: %v", err)
	}
}

func TestCancellingStopsARun(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	_, err := chorus.Summarize(ctx, madeUpReviews(20000, 100), chorus.Options{Progress: func(int, int) { cancel() }})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func BenchmarkSummarize(b *testing.B) {
	for _, size := range []int{8, 5000, 50000} {
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			documents := madeUpReviews(size, 1)
			summarizer, _ := chorus.New(chorus.Options{})
			for b.Loop() {
				if _, err := summarizer.Summarize(b.Context(), documents); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
