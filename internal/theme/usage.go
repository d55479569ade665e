package theme

import (
	"cmp"
	"slices"
	"strings"

	"github.com/chorus/chorus/internal/text"
	"github.com/chorus/chorus/internal/wordnet"
)

// usage counts how the content words of a corpus are used.
type usage struct {
	corpus *text.Corpus
	roles  []role
	// termOf gives each word id its index in terms, or -1.
	termOf []int32
	terms  []term
}

// A term is the words of one language that share a stem or a family.
type term struct {
	// word is its most used form.
	word                    *text.Word
	documents, lastDocument int32
	uses, complaints        int32
	afterArticle, pointedAt int32
	beforeCopula, judged    int32
	score                   float64
	// before and after are its most frequent pairs with a word on that side.
	before, after partner
}

type partner struct {
	words [2]*text.Word
	uses  int32
}

func newUsage(corpus *text.Corpus, complains func(sentence int) bool) *usage {
	u := &usage{corpus: corpus, roles: make([]role, len(corpus.Words))}
	var names []string
	u.termOf, names = text.Terms(corpus, termName)
	u.terms = make([]term, len(names))
	for id, word := range corpus.Words {
		u.roles[id] = roleOf(word)
	}
	wordUses := make([]int32, len(corpus.Words))
	for index, sentence := range corpus.Sentences {
		u.count(corpus.TokensOf(sentence.Span), sentence.Document, complains(index), wordUses)
	}
	mostUses := make([]int32, len(u.terms))
	for id, word := range corpus.Words {
		if index := u.termOf[id]; index >= 0 {
			if t := &u.terms[index]; wordUses[id] > mostUses[index] || wordUses[id] == mostUses[index] && word.Text < t.word.Text {
				t.word, mostUses[index] = word, wordUses[id]
			}
		}
	}
	return u
}

func termName(word *text.Word) string {
	switch {
	case word.Stop || word.Kind != text.Letters:
		return ""
	case word.Language != text.English:
		return word.Stem + "/" + string(word.Language)
	}
	if family := familyOf(word.Stem); family != nil {
		return family[0][0]
	}
	return word.Stem
}

func (u *usage) count(tokens []int32, document int32, complaint bool, wordUses []int32) {
	var before role
	for at, word := range tokens {
		if index := u.termOf[word]; index >= 0 {
			var after role
			if at+1 < len(tokens) {
				after = u.roles[tokens[at+1]]
			}
			t := &u.terms[index]
			wordUses[word]++
			t.uses++
			t.documents += one(t.lastDocument != document+1)
			t.lastDocument = document + 1
			t.complaints += one(complaint)
			t.afterArticle += one(before&article != 0)
			t.pointedAt += one(before&demonstrative != 0)
			t.beforeCopula += one(after&copula != 0)
			t.judged += one(after&copula|before&verdict != 0)
		}
		before = u.roles[word]
	}
}

func one(yes bool) int32 {
	if yes {
		return 1
	}
	return 0
}

// findPartners sets before and after of the given terms.
func (u *usage) findPartners(terms []*term) {
	wanted := make([]bool, len(u.corpus.Words))
	for _, t := range terms {
		t.lastDocument = -1
	}
	for id, index := range u.termOf {
		// Pairs of characters overlap, so their neighbours make no phrase.
		wanted[id] = index >= 0 && u.terms[index].lastDocument < 0 && u.corpus.Words[id].Language != "zh" && u.corpus.Words[id].Language != "ja"
	}
	var pairs []uint64
	for _, sentence := range u.corpus.Sentences {
		tokens := u.corpus.TokensOf(sentence.Span)
		for at := 1; at < len(tokens); at++ {
			first, second := tokens[at-1], tokens[at]
			if (wanted[first] || wanted[second]) && u.termOf[first] >= 0 && u.termOf[second] >= 0 && u.roles[first] == 0 {
				pairs = append(pairs, uint64(first)<<32|uint64(second))
			}
		}
	}
	slices.Sort(pairs)
	for from, to := 0, 0; from < len(pairs); from = to {
		for to < len(pairs) && pairs[to] == pairs[from] {
			to++
		}
		first, second := int32(pairs[from]>>32), int32(pairs[from])
		found := partner{[2]*text.Word{u.corpus.Words[first], u.corpus.Words[second]}, int32(to - from)}
		if found.uses >= FewestDocuments && found.isName() {
			u.terms[u.termOf[first]].after.keepBetter(found)
			u.terms[u.termOf[second]].before.keepBetter(found)
		}
	}
}

func (p *partner) keepBetter(other partner) {
	if p.uses == 0 || cmp.Or(cmp.Compare(p.uses, other.uses),
		strings.Compare(other.words[0].Text, p.words[0].Text), strings.Compare(other.words[1].Text, p.words[1].Text)) < 0 {
		*p = other
	}
}

// isName rules out pairs that are a statement, such as "battery lasts" or "loves music".
func (p partner) isName() bool {
	if p.words[0].Language != text.English {
		return true
	}
	first, second := wordnet.Lookup(p.words[0].Text), wordnet.Lookup(p.words[1].Text)
	return (!second.Known() || second.NounShare >= 0.25) &&
		(!first.Known() || first.Part != wordnet.Adverb && (first.Part != wordnet.Verb || first.Parts&wordnet.Noun != 0 && !junkWords()[first.Lemma]))
}
