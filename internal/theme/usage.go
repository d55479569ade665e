package theme

import (
	"cmp"
	"slices"

	"github.com/chorus/chorus/internal/glossary"
	"github.com/chorus/chorus/internal/matrix"
	"github.com/chorus/chorus/internal/parallel"
	"github.com/chorus/chorus/internal/text"
	"github.com/chorus/chorus/internal/wordbag"
)

// usage counts how the content words of a corpus are used.
type usage struct {
	corpus *text.Corpus
	roles  []role
	// termOf gives each word id its index in terms, or -1.
	termOf []int32
	terms  []term
	// wordUses is indexed by word id, and languages counts the documents in each.
	wordUses  []int32
	languages map[text.Language]int
}

// A term is the words of any language that share a concept, or else those of one that share a stem.
type term struct {
	// word is the form that names it.
	word                    *text.Word
	documents, lastDocument int32
	uses, complaints        int32
	afterArticle, pointedAt int32
	beforeCopula, judged    int32
	owned, declined         int32
	score                   float64

	// inspect fills in the rest, for the terms that are shortlisted. before and after are its most frequent
	// pairs with a word on that side.
	shortlisted              bool
	before, after            partner
	midSentence, capitalized int32
}

// spareUsages saves each group from allocating its terms.
var spareUsages parallel.Spares[usage]

func (u *usage) recycle() {
	clear(u.terms)
	*u = usage{terms: u.terms[:0]}
	spareUsages.Put(u)
}

func newUsage(corpus *text.Corpus, complains func(sentence int) bool) *usage {
	u := spareUsages.Get()
	u.corpus, u.roles = corpus, make([]role, len(corpus.Words))
	termOf, terms := byTerm.Terms(corpus)
	u.termOf, u.terms = termOf, slices.Grow(u.terms, terms)[:terms]
	for id, word := range corpus.Words {
		u.roles[id] = factsOf(word).role()
	}
	u.wordUses, u.languages = matrix.Zeros[int32](len(corpus.Words)), map[text.Language]int{}
	for index, sentence := range corpus.Sentences {
		u.count(sentence, complains(index))
	}
	for _, document := range corpus.Documents {
		u.languages[document.Language]++
	}
	best := make([]int32, len(u.terms))
	for id, index := range u.termOf {
		if index >= 0 && u.wordUses[id] > 0 && (u.terms[index].word == nil || u.byFitness(id, int(best[index])) < 0) {
			u.terms[index].word, best[index] = corpus.Words[id], int32(id)
		}
	}
	return u
}

// byFitness orders two words of one term as its name: a usual word before a
// rare one, then that of the commoner language, then the more used.
func (u *usage) byFitness(a, b int) int {
	first, second := u.corpus.Words[a], u.corpus.Words[b]
	usual := func(id int) int32 { return one(10*u.fitness(id) >= u.terms[u.termOf[id]].uses) }
	return cmp.Or(int(usual(b)-usual(a)), u.languages[second.Language]-u.languages[first.Language], cmp.Compare(first.Language, second.Language),
		int(u.fitness(b)-u.fitness(a)), cmp.Compare(first.Text, second.Text))
}

// fitness is a word's uses, or an eighth of them for an adjective or a verb. In English the glossary has a noun for those.
func (u *usage) fitness(id int) int32 {
	word := u.corpus.Words[id]
	if word.Language != text.English && (factsOf(word).role()&noNoun != 0 || factsOf(word).gloss().Is(glossary.NoNoun)) {
		return u.wordUses[id] / 8
	}
	return u.wordUses[id]
}

var byTerm = wordbag.NewNaming(termName)

func termName(word *text.Word) string {
	switch facts := factsOf(word); {
	case word.Stop || word.Kind != text.Letters:
		return ""
	case facts.concept() != 0:
		return facts.concept().String()
	case word.Language == text.English:
		return word.Stem
	case facts.role()&noNoun != 0:
		return ""
	}
	return word.Stem + "/" + string(word.Language)
}

func (u *usage) count(sentence text.Sentence, complaint bool) {
	tokens, document := u.corpus.TokensOf(sentence.Span), sentence.Document
	// Where nouns are declined, the form that stands after an article or before a verb is the one to name a theme by.
	subjectWeight := 3 * one(u.corpus.Documents[document].Language != text.English)
	beforeName := article * role(one(subjectWeight > 0 && hasArticles(u.corpus.Documents[document].Language)))
	var before role
	for at, word := range tokens {
		if index := u.termOf[word]; index >= 0 && (u.roles[word]&ambiguous == 0 || !meansOtherwise(u.corpus, sentence, sentence.From+int32(at))) {
			var after role
			if at+1 < len(tokens) {
				after = u.roles[tokens[at+1]]
			}
			t := &u.terms[index]
			u.wordUses[word] += 1 + subjectWeight*one(after&copula|before&beforeName != 0)
			t.uses++
			t.documents += one(t.lastDocument != document+1)
			t.lastDocument = document + 1
			t.complaints += one(complaint)
			t.afterArticle += one(before&article != 0)
			t.pointedAt += one(before&demonstrative != 0)
			t.owned += one(before&owner != 0)
			t.declined += one(u.roles[word]&declined != 0)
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
