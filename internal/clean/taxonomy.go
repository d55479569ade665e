package clean

import (
	"slices"

	"github.com/chorus/chorus/internal/text"
	"github.com/chorus/chorus/internal/wordnet"
)

// A meaning is a synset, or the term of a word that WordNet lacks.
type meaning struct {
	synset wordnet.Synset
	term   string
}

func (c *Cleaner) meaningOf(word *text.Word) meaning {
	if entry := entryOf(word); entry.Known() {
		return meaning{synset: entry.Synset}
	}
	return meaning{term: c.Term(word)}
}

// Taxonomy returns the meaning of each word of some sentences, and the parents
// of those meanings and of all above them. A meaning is numbered after its
// parents. A word that WordNet lacks has a meaning of its own, with no parents.
func (c *Cleaner) Taxonomy(corpus *text.Corpus, sentences []int) (meanings, parents [][]int32) {
	ids := map[meaning]int32{}
	var idOf func(meaning) int32
	idOf = func(m meaning) int32 {
		if id, known := ids[m]; known {
			return id
		}
		var above []int32
		for _, parent := range m.synset.Parents() {
			above = append(above, idOf(meaning{synset: parent}))
		}
		ids[m], parents = int32(len(parents)), append(parents, above)
		return ids[m]
	}
	meanings = make([][]int32, len(sentences))
	idOfWord := slices.Repeat([]int32{-1}, len(corpus.Words))
	for i, sentence := range sentences {
		for _, token := range corpus.TokensOf(corpus.Sentences[sentence].Span) {
			word := c.mend(corpus.Words[token])
			if word.Stop {
				continue
			}
			if idOfWord[token] < 0 {
				idOfWord[token] = idOf(c.meaningOf(word))
			}
			meanings[i] = append(meanings[i], idOfWord[token])
		}
	}
	return meanings, parents
}
