package model

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/chorus/chorus/internal/text"
)

var testKeys = strings.Fields("▁good ▁so ▁leak ing s ▁não ▁bad de▁bad ▁5 质量 不好 很 质 量 不 好 バッテリー")

func spelt(pieces []int32) string {
	names := append([]string{"|", "?", "#"}, testKeys...)
	var keys []string
	for _, piece := range pieces {
		keys = append(keys, names[piece])
	}
	return strings.Join(keys, " ")
}

func TestWordsAreSplitIntoTheLongestPieces(t *testing.T) {
	v := NewVocabulary(testKeys)
	for _, c := range []struct {
		word *text.Word
		want string
	}{
		{&text.Word{Text: "leakings"}, "▁leak ing s"},
		{&text.Word{Text: "goooood"}, "▁good"},
		{&text.Word{Text: "sooo"}, "▁so"},
		{&text.Word{Text: "nao"}, "▁não"},
		{&text.Word{Text: "bad", Language: "en"}, "▁bad"},
		{&text.Word{Text: "bad", Language: "de"}, "de▁bad"},
		{&text.Word{Text: "5", Kind: text.Number}, "▁5"},
		{&text.Word{Text: "2031", Kind: text.Number}, "#"},
		{&text.Word{Text: "ξξ"}, "?"},
	} {
		if got := spelt(v.AppendWord(nil, c.word)); got != c.want {
			t.Errorf("%s: got %q, want %q", c.word.Text, got, c.want)
		}
	}
}

func TestPairsOfCharactersAreJoinedBeforeTheyAreSplit(t *testing.T) {
	v, corpus := NewVocabulary(testKeys), corpusOf(t, "质量很不好 バッテリー")
	pieces, places := v.Spell(corpus).Append(nil, nil, corpus.Sentences[0].Span)
	if got := spelt(pieces); got != "质量 很 不好 バッテリー" {
		t.Errorf("got %q", got)
	}
	// The tokens are 质量, 量很, 很不, 不好 and the loan word.
	if want := []Range{{0, 1}, {0, 2}, {1, 3}, {2, 3}, {3, 4}}; !slices.Equal(places, want) {
		t.Errorf("got %v, want %v", places, want)
	}
}

func TestDecodeReadsWhatEncodeWroteAndRefusesTheRest(t *testing.T) {
	m, corpus := tiny(true), corpusOf(t, "The lamp is not bad.")
	encoded := m.Encode()
	decoded, err := Decode(encoded)
	if err != nil {
		t.Fatal(err)
	}
	want, _ := readAll(m, corpus, spansOf(corpus), nil)
	if got, _ := readAll(decoded, corpus, spansOf(corpus), nil); got[0] != want[0] {
		t.Errorf("got %v, want %v", got, want)
	}
	m.table = m.table[:len(m.table)-recordBytes]
	for _, damaged := range [][]byte{nil, encoded[:100], encoded[:len(encoded)-1], m.Encode()} {
		if _, err := Decode(damaged); !errors.Is(err, ErrDamaged) {
			t.Errorf("%d bytes: got %v", len(damaged), err)
		}
	}
}

func TestAMemoryChangesNoSpelling(t *testing.T) {
	v := NewVocabulary(testKeys)
	for _, room := range []int{1000, 4, 0} {
		known, corpus := &memory{memo: builtinMemory.memo}, corpusOf(t, "So leakings, goods 2031 ξξ", "质量很不好")
		known.used.Store(int64(len(known.several) - room))
		for _, spelling := range []*Spelling{v.spell(corpus, known), v.spell(corpus, known)} {
			for _, sentence := range corpus.Sentences {
				want, _ := v.Spell(corpus).Append(nil, nil, sentence.Span)
				if got := spelling.AppendPieces(nil, sentence.Span); !slices.Equal(got, want) {
					t.Errorf("with room for %d: got %q, want %q", room, spelt(got), spelt(want))
				}
			}
		}
	}
}
