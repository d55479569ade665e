package method

import (
	"encoding/binary"
	"iter"
	"slices"

	"github.com/chorus/chorus/internal/text"
	"github.com/chorus/chorus/internal/wordbag"
)

// rakeKeywords marks the terms of a group's key phrases, by RAKE (Rose, Engel,
// Cramer and Cowley, 2010).
func rakeKeywords(corpus *text.Corpus, bag *wordbag.Bag) []bool {
	// A word scores its degree, the total length of its phrases, over its frequency.
	degree, frequency := make([]float64, len(bag.Names)), make([]float64, len(bag.Names))
	for phrase := range phrases(corpus, bag) {
		for _, term := range phrase {
			degree[term] += float64(len(phrase))
			frequency[term]++
		}
	}
	// A phrase scores the sum of its words.
	var scores []float64
	bestPhrase, seen := make([]float64, len(bag.Names)), map[string]bool{}
	var key []byte
	for phrase := range phrases(corpus, bag) {
		score := 0.0
		key = key[:0]
		for _, term := range phrase {
			score += degree[term] / frequency[term]
			key = binary.AppendUvarint(key, uint64(term))
		}
		if seen[string(key)] {
			continue
		}
		seen[string(key)], scores = true, append(scores, score)
		for _, term := range phrase {
			bestPhrase[term] = max(bestPhrase[term], score)
		}
	}
	// The key phrases are the best, a third as many as there are words, and their equals.
	slices.Sort(scores)
	isKeyword := make([]bool, len(bag.Names))
	for term, score := range bestPhrase {
		isKeyword[term] = score >= scores[max(0, len(scores)-max(1, len(bag.Names)/3))]
	}
	return isKeyword
}

// phrases yields each run of terms between stop words and punctuation.
func phrases(corpus *text.Corpus, bag *wordbag.Bag) iter.Seq[[]int32] {
	return func(yield func([]int32) bool) {
		var phrase []int32
		for _, sentence := range corpus.Sentences {
			words := corpus.TokensOf(sentence.Span)
			for i, word := range words {
				term := bag.TermOf[word]
				if term >= 0 {
					phrase = append(phrase, term)
				}
				if len(phrase) > 0 && (term < 0 || i == len(words)-1) {
					if !yield(phrase) {
						return
					}
					phrase = phrase[:0]
				}
			}
		}
	}
}
