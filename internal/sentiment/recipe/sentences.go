package main

import (
	"bytes"
	"context"
	_ "embed"
	"encoding/binary"
	"encoding/hex"
	"hash/crc32"
	"slices"
	"strings"

	"github.com/chorus/chorus/internal/opinion"
	"github.com/chorus/chorus/internal/sentiment"
	"github.com/chorus/chorus/internal/text"
	"github.com/chorus/chorus/internal/wordnet"
)

//go:embed labels.txt
var labelsFile string

//go:embed taught.txt
var taughtFile string

// sentencesOf splits the reviews of some sources.
func sentencesOf(ctx context.Context, sources []sentiment.Source, workers int) (*text.Corpus, error) {
	var texts []string
	for _, source := range sources {
		for _, example := range source.Examples {
			texts = append(texts, example.Text)
		}
	}
	return text.NewAnalyzer().Analyze(ctx, texts, workers)
}

// clauseEnds marks where a sentence is cut into the clauses that labels may name.
var clauseEnds = strings.NewReplacer(",", "\x00", ";", "\x00", " - ", "\x00", "(", "\x00", ")", "\x00", " but ", "\x00", " and ", "\x00")

// labelledTexts finds the sentences and clauses that a file of labels names.
func labelledTexts(corpus *text.Corpus, labels string) (examples []sentiment.Example) {
	lists, sides := grammar{}, map[string]opinion.Polarity{}
	lists.read(labels)
	for side := opinion.Negative; side <= opinion.Positive; side++ {
		for _, name := range lists["labelled_"+side.String()] {
			sides[name] = side
		}
	}
	find := func(quote string) {
		name := nameOf(quote)
		if side, labelled := sides[name]; labelled {
			examples = append(examples, sentiment.Example{Text: quote, Value: float32(side)})
			delete(sides, name)
		}
	}
	for i := range corpus.Sentences {
		find(corpus.Quote(i))
	}
	for i := range corpus.Sentences {
		for clause := range strings.SplitSeq(clauseEnds.Replace(corpus.Quote(i)), "\x00") {
			find(clause)
		}
	}
	return examples
}

// nameOf is the CRC-32 of a text's letters a to z, in lower case.
func nameOf(quote string) string {
	letters := slices.DeleteFunc(bytes.ToLower([]byte(quote)), func(b byte) bool { return b < 'a' || b > 'z' })
	return hex.EncodeToString(binary.BigEndian.AppendUint32(nil, crc32.ChecksumIEEE(letters)))
}

// plainSentences finds those that are made only of plain words and the names
// of things. They are taken as neutral: without them, whatever unhappy people
// tend to recount would read as a complaint.
func plainSentences(corpus *text.Corpus, g grammar) (examples []sentiment.Example) {
	loaded := g.words(strings.Fields("good bad good_device bad_device good_dish bad_dish good_place bad_place trouble flaw merit loaded_noun")...)
	listed := g.words("plain_word", "plain", "when", "someone")
	plain := make([]bool, len(corpus.Words))
	for id, word := range corpus.Words {
		entry := wordnet.Lookup(word.Text)
		thing := !word.Stop && namesThing(entry) && !loaded[word.Text] && !loaded[entry.Lemma]
		plain[id] = word.Language == text.English && (thing || listed[word.Text] || word.Kind == text.Number || word.Text == ",")
	}
	for i, sentence := range corpus.Sentences {
		if sentence.Length >= 4 && !slices.ContainsFunc(corpus.TokensOf(sentence.Span), func(word int32) bool { return !plain[word] }) {
			examples = append(examples, sentiment.Example{Text: corpus.Quote(i)})
		}
	}
	return examples
}
