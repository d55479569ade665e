package main

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/chorus/chorus/internal/text"
)

var (
	languages    = []text.Language{"en", "de", "fr", "es", "it", "pt", "nl", "ru", "tr", "zh", "ja", "ko"}
	sideNames    = []string{"negative", "neutral", "positive"}
	emotionNames = []string{"joy", "gratitude", "anger", "disappointment", "disgust", "worry"}
)

// An example is a line of examples.jsonl, which teachers/examples.py describes.
type example struct {
	Source, Text, Side, Original string
	Language                     text.Language
	HeldOut                      bool `json:"held_out"`
	Whole                        bool
	Terms                        []term
	Emotions                     []string
}

// A term is a run of an example's characters, and its side.
type term struct {
	start, end int
	side       string
}

func (t *term) UnmarshalJSON(array []byte) error {
	return json.Unmarshal(array, &[]any{&t.start, &t.end, &t.side})
}

func readExamples(f folders, heldOut bool) ([]example, error) {
	examples, err := readLines[example](f.inWork("examples.jsonl"))
	return slices.DeleteFunc(examples, func(e example) bool { return e.HeldOut != heldOut }), err
}

// analyze splits texts that are known to be in one language, which a few words may be too few to show.
func analyze(texts []string, language text.Language) (*text.Corpus, error) {
	corpus, err := text.NewAnalyzer().Analyze(context.Background(), texts, 1)
	if err != nil {
		return nil, err
	}
	for id, word := range corpus.Words {
		corpus.Words[id] = &text.Word{Text: word.Text, Kind: word.Kind, Language: language}
	}
	return corpus, nil
}

// eachLanguage analyzes the examples of each language, and calls back with their indexes, a document each.
func eachLanguage(examples []example, use func(corpus *text.Corpus, indexes []int)) error {
	for _, language := range languages {
		var texts []string
		var indexes []int
		for index := range examples {
			if examples[index].Language == language {
				texts, indexes = append(texts, examples[index].Text), append(indexes, index)
			}
		}
		corpus, err := analyze(texts, language)
		if err != nil {
			return err
		}
		use(corpus, indexes)
	}
	return nil
}

// spanOf returns all of a document's tokens.
func spanOf(corpus *text.Corpus, document int) text.Span {
	if d := corpus.Documents[document]; d.From < d.To {
		return text.Span{From: corpus.Sentences[d.From].From, To: corpus.Sentences[d.To-1].To}
	}
	return text.Span{}
}

// locate returns the character of source at which each token starts, or -1 for one, such as the "not" of "isn't", that is not written out.
func locate(corpus *text.Corpus, span text.Span, source string) []int {
	const farthest = 12
	rest, character := strings.Map(unicode.ToLower, source), 0
	starts := make([]int, span.To-span.From)
	for at, token := range corpus.TokensOf(span) {
		word := corpus.Words[token]
		written := cmp.Or(word.Stem, word.Text) // misspell keeps there what was written
		skipped := strings.Index(rest, written)
		if starts[at] = -1; skipped < 0 || skipped > farthest && (word.Kind != text.Letters || len(written) <= len("would")) {
			continue
		}
		starts[at] = character + utf8.RuneCountInString(rest[:skipped])
		_, size := utf8.DecodeLastRuneInString(written) // the next pair of characters may start with it
		passed := skipped + len(written) - size
		character, rest = character+utf8.RuneCountInString(rest[:passed]), rest[passed:]
	}
	return starts
}

// tokensIn returns the tokens, counted from the first, that lie within some characters, or else the one that holds their start.
func tokensIn(corpus *text.Corpus, span text.Span, starts []int, start, end int) (tokens text.Span, found bool) {
	for at, token := range corpus.TokensOf(span) {
		last := starts[at] + utf8.RuneCountInString(cmp.Or(corpus.Words[token].Stem, corpus.Words[token].Text))
		switch {
		case starts[at] < 0:
		case starts[at] >= start && last <= end && found:
			tokens.To = int32(at + 1)
		case starts[at] >= start && last <= end:
			tokens, found = text.Span{From: int32(at), To: int32(at + 1)}, true
		case !found && starts[at] <= start && start < last:
			tokens = text.Span{From: int32(at), To: int32(at + 1)}
		}
	}
	return tokens, tokens.From < tokens.To
}
