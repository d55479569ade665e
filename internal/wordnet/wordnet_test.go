package wordnet

import (
	"slices"
	"testing"
)

func TestLookup(t *testing.T) {
	for _, want := range []struct {
		word, lemma string
		part, parts Part
		category    Category
	}{
		{"batteries", "battery", Noun, Noun, Group},
		{"children", "child", Noun, Noun, Person},
		{"waitresses", "waitress", Noun, Noun | Verb, Person},
		{"weeks", "week", Noun, Noun, Time},
		{"inches", "inch", Noun, Noun | Verb, Quantity},
		{"building", "building", Noun, Noun | Verb, Artifact},
		{"seed", "seed", Noun, Noun | Verb, Plant},
		{"bought", "buy", Verb, Verb, 0},
		{"hoping", "hope", Verb, Verb, 0},
		{"stopped", "stop", Verb, Verb | Adjective, 0},
		{"happiest", "happy", Adjective, Adjective, 0},
		{"quickly", "quickly", Adverb, Adverb, 0},
		{word: "fitbit"}, {word: "s s"}, {word: ""}, {word: "电池"},
	} {
		got := Lookup(want.word)
		if got.Lemma != want.lemma || got.Part != want.part || got.Parts != want.parts || got.Category != want.category ||
			got.Known() != (want.lemma != "") || got.Known() != (got.Frequency > 0) {
			t.Errorf("Lookup(%q) = %+v, want %+v", want.word, got, want)
		}
	}
}

func TestSynonymsShareASynset(t *testing.T) {
	if car := Lookup("cars").Synset; car != Lookup("automobile").Synset || car == Lookup("bus").Synset {
		t.Error("a car should be an automobile and not a bus")
	}
}

func TestParents(t *testing.T) {
	// A dog is a canine, which is a carnivore, and also a domestic animal.
	var above []Synset
	for _, parent := range Lookup("dog").Synset.Parents() {
		above = append(above, parent.Parents()...)
	}
	if want := []Synset{Lookup("carnivore").Synset, Lookup("animal").Synset}; !slices.Equal(above, want) {
		t.Errorf("two links above dog are %x, want %x", above, want)
	}
	if got := Lookup("breathe").Synset.Parents(); !slices.Equal(got, []Synset{anyVerb}) || anyVerb.Parents() != nil {
		t.Errorf("a top verb has parents %x, want only the root of all verbs", got)
	}
}

func BenchmarkLookup(b *testing.B) {
	words := []string{"batteries", "screen", "charging", "fitbit", "loved", "great", "easier", "kids"}
	for i := 0; b.Loop(); i++ {
		Lookup(words[i%len(words)])
	}
}
