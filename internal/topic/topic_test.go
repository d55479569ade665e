package topic

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/chorus/chorus/internal/text"
	"github.com/chorus/chorus/internal/wordbag"
)

var subjects = [][]string{
	strings.Fields("battery charger cable plug socket volt"),
	strings.Fields("waiter soup bread table dessert wine"),
	strings.Fields("pillow shower towel lobby carpet balcony"),
}

// planted draws sentence i from subject i % 3, with a word that all share, and ends on one with no terms.
func planted(t *testing.T, n int) *wordbag.Bag {
	random, texts := rand.New(rand.NewPCG(1, 2)), make([]string, n)
	for i := range texts {
		texts[i] = "The price"
		for range 5 {
			texts[i] += " and the " + subjects[i%3][random.IntN(6)]
		}
	}
	corpus, err := text.NewAnalyzer().Analyze(t.Context(), append(texts, "It is."), 1)
	if err != nil {
		t.Fatal(err)
	}
	return wordbag.New(corpus, wordbag.Stems)
}

func TestPlantedTopicsAreFound(t *testing.T) {
	for _, n := range []int{90, sampleSize + 1000} {
		bag := planted(t, n)
		shares, err := Shares(t.Context(), bag, 3, 1)
		if err != nil {
			t.Fatal(err)
		}
		main := func(i int) int { return slices.Index(shares[i], slices.Max(shares[i])) }
		if main(0) == main(1) || main(1) == main(2) || main(0) == main(2) {
			t.Fatalf("%d sentences: two subjects share a topic: %v", n, shares[:3])
		}
		for i, row := range shares[:n] {
			if row[main(i%3)] < 0.8 || math.Abs(float64(row[0]+row[1]+row[2])-1) > 1e-5 {
				t.Fatalf("%d sentences: sentence %d has shares %v, want most in topic %d", n, i, row, main(i%3))
			}
		}
		if empty := shares[n]; slices.Max(empty) != slices.Min(empty) {
			t.Errorf("a sentence with no terms leans: %v", empty)
		}
		if again, _ := Shares(t.Context(), bag, 3, 4); !reflect.DeepEqual(shares, again) {
			t.Errorf("%d sentences: the shares depend on the run or the workers", n)
		}
	}
}

func TestSweepGivesThePlainOnesBits(t *testing.T) {
	bag := planted(t, 60)
	for k := 1; k <= wideTopics+1; k++ {
		fast, plain := newSampler(bag, k), newSampler(bag, k)
		for range 10 {
			fast.step()
			copy(plain.fractions, fast.fractions)
			plain.plainSweep()
		}
		if !slices.Equal(fast.topics, plain.topics) || !slices.Equal(fast.byTerm, plain.byTerm) || !slices.Equal(fast.byTopic, plain.byTopic) {
			t.Errorf("%d topics: they have %v uses, want %v", k, fast.byTopic, plain.byTopic)
		}
	}
}

func TestSharesStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Shares(ctx, planted(t, 9), 3, 1); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
