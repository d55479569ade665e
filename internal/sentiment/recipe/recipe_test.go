package main

import (
	"fmt"
	"hash/crc32"
	"reflect"
	"strings"
	"testing"

	"github.com/chorus/chorus/internal/sentiment"
)

func TestEveryListIsDefinedAndUsed(t *testing.T) {
	g, err := readGrammar(madeUpFiles)
	if err != nil {
		t.Fatal(err)
	}
	used := map[string]bool{"positive": true, "negative": true, "neutral": true, bandFacts: true, "loaded_noun": true, "plain_word": true, "no_emotion": true,
		"drill_positive": true, "drill_negative": true,
	}
	for emotion := sentiment.Joy; emotion <= sentiment.Worry; emotion++ {
		used[emotion.String()] = true
	}
	for _, choices := range g {
		for _, rest := range strings.Split(strings.Join(choices, " "), "{")[1:] {
			name, _, _ := strings.Cut(strings.TrimPrefix(rest, "each "), "}")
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

func TestLabelsNameSentencesAndClausesByTheirLetters(t *testing.T) {
	reviews := sentiment.Source{Examples: []sentiment.Example{{Text: "It came on Monday. Nice lamp, but the switch sticks!"}, {Text: "NICE LAMP (again)"}}}
	corpus, err := sentencesOf(t.Context(), []sentiment.Source{reviews}, 1)
	if err != nil {
		t.Fatal(err)
	}
	labels := fmt.Sprintf("= labelled_neutral\n%08x\n= labelled_positive\n%08x\n= labelled_negative\n%08x",
		crc32.ChecksumIEEE([]byte("itcameonmonday")), crc32.ChecksumIEEE([]byte("nicelamp")), crc32.ChecksumIEEE([]byte("theswitchsticks")))
	want := []sentiment.Example{{Text: "It came on Monday."}, {Text: "Nice lamp", Value: 1}, {Text: "the switch sticks!", Value: -1}}
	if got := labelledTexts(corpus, labels); !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v", got)
	}
}
