package clean

import (
	"github.com/chorus/chorus/internal/text"
	"github.com/chorus/chorus/internal/wordnet"
)

// A meaning is a synset, or the term of a word that WordNet lacks.
type meaning struct {
	synset wordnet.Synset
	term   string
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
	for i, sentence := range sentences {
		for _, token := range corpus.TokensOf(corpus.Sentences[sentence].Span) {
			word := c.mend(corpus.Words[token])
			if word.Stop {
				continue
			}
			m := meaning{synset: entryOf(word).Synset}
			if m.synset == 0 {
				m.term = c.Term(word)
			}
			meanings[i] = append(meanings[i], idOf(m))
		}
	}
	return meanings, parents
}
