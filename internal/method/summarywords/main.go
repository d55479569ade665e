// Command summarywords measures how often people who summarize reviews use the
// words and pairs that they use whatever the product, for consensus to embed.
//
// Usage: summarywords OUT SET.jsonl...
package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"log"
	"maps"
	"os"
	"slices"

	"github.com/chorus/chorus/internal/text"
)

// fewestCases is how many products' summaries must use a word or pair.
const fewestCases = 6

func main() {
	uses, cases, words := map[string]int{}, map[string]int{}, 0
	for _, path := range os.Args[2:] {
		content, err := os.ReadFile(path)
		must(err)
		for line := range bytes.Lines(content) {
			var set struct{ References []string }
			must(json.Unmarshal(line, &set))
			corpus, err := text.NewAnalyzer().Analyze(context.Background(), set.References, 1)
			must(err)
			counts, length := count(corpus)
			for phrase, count := range counts {
				uses[phrase] += count
				cases[phrase]++
			}
			words += length
		}
	}
	var table bytes.Buffer
	for _, phrase := range slices.Sorted(maps.Keys(uses)) {
		if cases[phrase] >= fewestCases {
			fmt.Fprintf(&table, "%s\t%.5f\n", phrase, float64(uses[phrase])/float64(words))
		}
	}
	must(os.WriteFile(os.Args[1], table.Bytes(), 0o644))
}

func count(corpus *text.Corpus) (counts map[string]int, words int) {
	counts = map[string]int{}
	for _, sentence := range corpus.Sentences {
		previous := ""
		for _, id := range corpus.TokensOf(sentence.Span) {
			if word := corpus.Words[id]; word.Kind < text.Emoji {
				if counts[word.Stem]++; previous != "" {
					counts[previous+" "+word.Stem]++
				}
				previous, words = word.Stem, words+1
			}
		}
	}
	return counts, words
}

func must(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
