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

func trained(t *testing.T) *WordNetwork {
	t.Helper()
	network, _, err := Train(t.Context(), madeUpReviews(1000), Training{Epochs: 5, Workers: 1})
	if err != nil {
		t.Fatal(err)
	}
	return network.(*WordNetwork)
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

func TestAdaptingTeachesNewWordsAndKeepsTheOld(t *testing.T) {
	source := Source{Kind: Rated}
	for day := range 200 {
		source.Examples = append(source.Examples, Example{fmt.Sprintf("The wax was %s on day %d.", []string{"grabby", "gnarly"}[day%2], day), float32(day%2*2 - 1)})
	}
	for _, base := range []Trained{Builtin(), trained(t)} {
		adapted, built, err := Train(t.Context(), source, Training{Base: base, Epochs: 5, Workers: 1})
		if err != nil || !built {
			t.Fatalf("%T was not adapted: %v", base, err)
		}
		for sentence, want := range map[string]float32{"The wax was gnarly.": 1, "The wax was grabby.": -1, "The lamp is not good.": -1} {
			if got := read(t, adapted, sentence).Score; got*want <= 0 {
				t.Errorf("%T: %q scores %v", base, sentence, got)
			}
		}
	}
}

func TestTrainingNeedsBothSides(t *testing.T) {
	source := madeUpReviews(50)
	source.Examples = slices.DeleteFunc(source.Examples, func(e Example) bool { return e.Value < 0 })
	if _, _, err := Train(t.Context(), source, Training{Epochs: 1}); err == nil {
		t.Error("it learned from praise alone")
	}
}

func TestLoadReadsWhatSaveWroteAndRefusesTheRest(t *testing.T) {
	dir := t.TempDir()
	for _, network := range []Trained{Builtin(), trained(t)} {
		if err := Save(network, dir); err != nil {
			t.Fatal(err)
		}
		loaded, err := Load(dir)
		if err != nil || read(t, loaded, "It is not bad.") != read(t, network, "It is not bad.") || !slices.Equal(loaded.Languages(), network.Languages()) {
			t.Fatalf("the loaded %T differs: %v", network, err)
		}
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
