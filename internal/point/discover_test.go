package point

import (
	"context"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/chorus/chorus/internal/opinion"
	"github.com/chorus/chorus/internal/sentiment"
	"github.com/chorus/chorus/internal/text"
)

// A review is made up, and knows what it was made to say.
type review struct {
	text, says string
	rating     float32
}

// wordings are of a made-up kettle. The catalogue has nothing on whistling.
var wordings = map[string][]string{
	"leaks":   {"Water leaks from the bottom onto the counter.", "It started leaking around the handle.", "Mine drips and leaves a puddle."},
	"support": {"Customer support never answered my emails.", "I wrote to customer service twice and got no reply.", "Their support team was no help at all."},
	"whistle": {"The whistle is so shrill that it wakes the baby.", "That piercing whistle scares my dog.", "I can't stand the whistle.", "The whistle is far too shrill."},
	"value":   {"Great value for the money.", "Well worth the low price.", "A real bargain at this price."},
	"good":    {"Love it.", "Excellent kettle.", "Five stars.", "I bought it in March.", "Highly recommended."},
	"bad":     {"Terrible kettle.", "Absolutely awful.", "I am very disappointed.", "Worst purchase ever."},
}

func madeUp(count int) (reviews []review) {
	random := rand.New(rand.NewPCG(1, 2))
	kinds := strings.Fields("leaks leaks support support whistle bad bad bad value value value value good good good good good good good good")
	for index := range count {
		r := review{says: kinds[index%len(kinds)], rating: -1}
		if r.says == "value" || r.says == "good" {
			r.rating = 1
		}
		r.text = fmt.Sprintf("I have had it for %d days. %s", index+2, wordings[r.says][random.IntN(len(wordings[r.says]))])
		reviews = append(reviews, r)
	}
	return reviews
}

func read(t testing.TB, reviews []review) *Reviews {
	t.Helper()
	var texts []string
	for _, r := range reviews {
		texts = append(texts, r.text)
	}
	corpus, err := text.NewAnalyzer().Analyze(t.Context(), texts, 1)
	if err != nil {
		t.Fatal(err)
	}
	readings, err := sentiment.Judge{Model: sentiment.Builtin()}.Judge(t.Context(), corpus, nil, nil, 1)
	if err != nil {
		t.Fatal(err)
	}
	return NewReviews(corpus, readings, func(document int) float32 { return reviews[document].rating })
}

func discover(t testing.TB, r *Reviews, workers int) []Point {
	t.Helper()
	points, err := Discover(t.Context(), r, workers)
	if err != nil {
		t.Fatal(err)
	}
	return points
}

func match(t testing.TB, r *Reviews, points []Point, workers int) []opinion.Annotation {
	t.Helper()
	found, err := NewMatcher(points).Match(t.Context(), r, workers)
	if err != nil {
		t.Fatal(err)
	}
	return found
}

func TestEachStatementIsOnePointAndNoVerdictIsAny(t *testing.T) {
	reviews := madeUp(400)
	r := read(t, reviews)
	points := discover(t, r, 1)
	found, pointOf := match(t, r, points, 1), map[string]Point{}
	for _, p := range points {
		said := map[string]int{}
		for _, a := range found {
			if a.Entry == p.Entry() {
				said[reviews[r.corpus.Sentences[a.Sentence].Document].says]++
			}
		}
		for says, count := range said {
			if _, twice := pointOf[says]; twice || len(said) > 1 || says == "good" || says == "bad" || count < 15 {
				t.Errorf("%q has %v", p.Name, said)
			}
			pointOf[says] = p
		}
	}
	if pointOf["leaks"].ID != "leaks" || pointOf["value"].Polarity != opinion.Positive || !slices.Contains([]string{"support", "no-reply"}, pointOf["support"].ID) {
		t.Errorf("got %v", idsOf(points))
	}
	own := pointOf["whistle"]
	if !strings.Contains(own.Name, "whistle") || !strings.Contains(strings.Join(wordings["whistle"], " "), own.Name) || own.ID != slug(own.Name) {
		t.Errorf("the complaint that the catalogue lacks is %q", own.Name)
	}
}

func TestOrderWorkersAndBatchesChangeNothing(t *testing.T) {
	reviews := madeUp(sampleSentences * 6 / 10)
	r := read(t, reviews)
	points := discover(t, r, 1)
	backward := slices.Clone(reviews)
	slices.Reverse(backward)
	if other := discover(t, read(t, backward), 3); !reflect.DeepEqual(other, points) {
		t.Errorf("got %v in another order, want %v", idsOf(other), idsOf(points))
	}

	var shipped []Point
	if encoded, err := json.Marshal(points); err != nil || json.Unmarshal(encoded, &shipped) != nil {
		t.Fatal("the points do not survive JSON", err)
	}
	whole := match(t, r, points, 1)
	if fresh := match(t, read(t, reviews), shipped, 3); len(whole) == 0 || !slices.Equal(fresh, whole) {
		t.Errorf("%d annotations without discovery's reading, and %d with it", len(fresh), len(whole))
	}
	if batch := match(t, read(t, reviews[:7]), shipped, 1); len(batch) == 0 || !slices.Equal(batch, whole[:len(batch)]) || whole[len(batch)].Sentence < r.corpus.Documents[7].From {
		t.Errorf("a batch gave %v", batch)
	}
}

func TestMatchMarksTheClause(t *testing.T) {
	points := []Point{
		{ID: "battery", Polarity: opinion.Negative, Rules: []Rule{{Entry: "battery"}}},
		{ID: "good-sound", Polarity: opinion.Positive, Rules: []Rule{{Entry: "good-sound"}}},
	}
	for written, want := range map[string]string{
		"The sound quality is superb but the battery dies within two hours.": "good-sound: the sound quality is superb; battery: but the battery dies within two hours",
		"The battery lasts all week.":                                        "",
		"The battery is excellent on long trips.":                            "",
		"Der Akku hält nur zwei Stunden.":                                    "battery: der akku hält nur zwei stunden",
		"La batería dura muy poco.":                                          "battery: la batería dura muy poco",
		"ባትሪው በጣም መጥፎ ነው።":                                                   "",
	} {
		r := read(t, []review{{text: written}})
		var got []string
		for _, a := range match(t, r, points, 1) {
			var words []string
			for _, id := range r.corpus.TokensOf(a.Span) {
				words = append(words, r.corpus.Words[id].Text)
			}
			got = append(got, points[sideIndex(a.Polarity)].ID+": "+strings.Join(words, " "))
		}
		if strings.Join(got, "; ") != want {
			t.Errorf("%s: got %q", written, got)
		}
	}
}

func TestAGravePointIsFoundThoughFewMakeIt(t *testing.T) {
	reviews := append(madeUp(1000), review{text: "It caught fire on my worktop.", rating: -1}, review{text: "Sparks flew and smoke poured out of the plug.", rating: -1})
	if points := discover(t, read(t, reviews), 1); !slices.ContainsFunc(points, func(p Point) bool { return p.ID == "fire" && p.Grave }) {
		t.Errorf("got %v", idsOf(points))
	}
}

func TestANameMustFitTheField(t *testing.T) {
	c, masses := builtin(), make([]float32, len(builtin().Entries))
	for id, mass := range map[string]float32{"stops-working": 90, "not-recognised": 50, "corrupts": 40, "slow-transfer": 30, "card-declined": 6, "support": 30} {
		masses[c.Index[id]] = mass
	}
	fields := c.mixOfFields(masses)
	for id, fits := range map[string]bool{"read-only": true, "refunds": true, "card-declined": false, "food-cold": false} {
		if fit := fields.fit(&c.Entries[c.Index[id]]); fit >= leastFit != fits {
			t.Errorf("%s fits a memory card by %.2f", id, fit)
		}
	}
}

func TestNothingToReadAndCancelling(t *testing.T) {
	if points := discover(t, read(t, []review{{}, {text: "..."}}), 2); points != nil {
		t.Errorf("got %v", idsOf(points))
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Discover(ctx, read(t, madeUp(40)), 1); err == nil {
		t.Error("a cancelled search went on")
	}
}

func BenchmarkDiscoverAndMatch(b *testing.B) {
	reviews := madeUp(20_000)
	r := read(b, reviews)
	for b.Loop() {
		fresh := NewReviews(r.corpus, r.readings, r.rating)
		match(b, fresh, discover(b, fresh, 1), 1)
	}
}
