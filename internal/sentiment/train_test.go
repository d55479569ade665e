package sentiment

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chorus/chorus/internal/opinion"
)

// madeUpReviews rates reviews by one sentence's verdict, which "not" turns
// round. Another sentence says nothing.
func madeUpReviews(n int) Source {
	random, source := rand.New(rand.NewPCG(5, 6)), Source{Kind: Rated}
	for range n {
		verdict, negated := random.IntN(4), random.IntN(2)
		source.Examples = append(source.Examples, Example{
			Text:  fmt.Sprintf("I bought it in %d. The lamp is %s%s.", 2000+random.IntN(9), []string{"", "not "}[negated], []string{"bad", "good", "poor", "fine"}[verdict]),
			Value: float32(2*((verdict+negated)%2) - 1),
		})
	}
	return source
}

func trained(t *testing.T) *Network {
	t.Helper()
	network, err := Train(t.Context(), []Source{madeUpReviews(1000)}, Training{Epochs: 5, Workers: 1})
	if err != nil {
		t.Fatal(err)
	}
	return network
}

// No sum of words can pass this.
func TestRatingsTeachSentencesAndNegation(t *testing.T) {
	network := trained(t)
	for sentence, want := range map[string]Reading{
		"The lamp is good.": {Polarity: opinion.Positive}, "The lamp is not good.": {Polarity: opinion.Negative},
		"The lamp is poor.": {Polarity: opinion.Negative}, "The lamp is not poor.": {Polarity: opinion.Positive},
	} {
		if got := read(t, network, sentence); got.Polarity != want.Polarity || got.Emotion != want.Emotion {
			t.Errorf("%q: got %+v", sentence, got)
		}
	}
	if !network.Reads("en") || network.Reads("fr") || network.Reads("") {
		t.Errorf("it reads %q", network.Languages())
	}
}

// A pupil is not shown the ratings, so all that it knows comes from its teachers.
func TestAPupilLearnsFromItsTeachersAtAnyWorkerCount(t *testing.T) {
	var pupils []*Network
	for _, workers := range []int{1, 3} {
		pupil, err := Train(t.Context(), []Source{madeUpReviews(1000)}, Training{Epochs: 5, Teachers: 3, Workers: workers})
		if err != nil {
			t.Fatal(err)
		}
		pupils = append(pupils, pupil)
	}
	for sentence, want := range map[string]opinion.Polarity{"The lamp is not good.": opinion.Negative, "The lamp is not poor.": opinion.Positive} {
		if got := read(t, pupils[0], sentence); got.Polarity != want || got != read(t, pupils[1], sentence) {
			t.Errorf("%q: got %+v and %+v", sentence, got, read(t, pupils[1], sentence))
		}
	}
}

func TestTrainingNeedsBothSides(t *testing.T) {
	source := madeUpReviews(50)
	source.Examples = slices.DeleteFunc(source.Examples, func(e Example) bool { return e.Value < 0 })
	if _, err := Train(t.Context(), []Source{source}, Training{Epochs: 1}); err == nil {
		t.Error("it learned from praise alone")
	}
}

func TestTheBandHoldsTheShareAskedFor(t *testing.T) {
	network, facts := trained(t), Source{Kind: Labelled}
	for _, fact := range []string{"I bought it.", "I bought it in 2003.", "The lamp.", "It is in the lamp.", "The lamp is good."} {
		facts.Examples = append(facts.Examples, Example{Text: fact})
	}
	if err := network.FitBand(t.Context(), facts.Examples, 0.5, 1); err != nil {
		t.Fatal(err)
	}
	if m, _ := network.Measure(t.Context(), facts, 1); m.Neutral.Banded != 3 || m.ThreeWay() != 0.6 {
		t.Errorf("got %+v", m)
	}
}

func TestLoadReadsWhatSaveWroteAndRefusesTheRest(t *testing.T) {
	network, dir := trained(t), t.TempDir()
	if err := network.Save(dir); err != nil {
		t.Fatal(err)
	}
	loaded, err := Load(dir)
	if err != nil || read(t, loaded, "It is not bad.") != read(t, network, "It is not bad.") || !slices.Equal(loaded.languages, network.languages) {
		t.Fatalf("the loaded network differs: %v", err)
	}

	path := filepath.Join(dir, FileName)
	file, _ := os.ReadFile(path)
	with := func(place int, b byte) []byte { return slices.Replace(slices.Clone(file), place, place+1, b) }
	for _, c := range []struct {
		file []byte
		says string
	}{
		{nil, "not a chorus sentiment model"},
		{with(len(magic), 9), "format 9"},
		{file[:100], "damaged"},
		{file[:len(file)-1], "damaged"},
		{with(len(file)-10, ^file[len(file)-10]), "damaged"},
	} {
		if err := os.WriteFile(path, c.file, 0o600); err != nil {
			t.Fatal(err)
		}
		if _, err := Load(dir); err == nil || !strings.Contains(err.Error(), c.says) || !strings.Contains(err.Error(), path) {
			t.Errorf("got %v, want %q and the path", err, c.says)
		}
	}
}
