package main

import (
	"strings"
	"testing"

	"github.com/chorus/chorus/internal/sentiment"
)

func TestEveryListIsDefinedAndUsed(t *testing.T) {
	g, err := readGrammar(madeUpFiles)
	if err != nil {
		t.Fatal(err)
	}
	used := map[string]bool{"positive": true, "negative": true, "neutral": true, bandFacts: true, "loaded_noun": true, "plain_word": true, "no_emotion": true}
	for emotion := sentiment.Joy; emotion <= sentiment.Worry; emotion++ {
		used[emotion.String()] = true
	}
	for _, choices := range g {
		for _, rest := range strings.Split(strings.Join(choices, " "), "{")[1:] {
			name, _, _ := strings.Cut(rest, "}")
			if used[name] = true; g[name] == nil || name == bandFacts {
				t.Errorf("a pattern draws on %q", name)
			}
		}
	}
	for name := range g {
		if !used[name] {
			t.Errorf("nothing draws on %q", name)
		}
	}
}
