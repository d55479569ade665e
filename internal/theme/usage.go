package theme

import "github.com/chorus/chorus/internal/text"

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
	owned, declined         int32
	score                   float64

	// inspect fills in the rest, for the terms that are shortlisted. before and after are its most frequent
	// pairs with a word on that side.
	shortlisted              bool
	before, after            partner
	midSentence, capitalized int32
}

func newUsage(corpus *text.Corpus, complains func(sentence int) bool) *usage {
	u := &usage{corpus: corpus, roles: make([]role, len(corpus.Words))}
	var names []string
	u.termOf, names = text.Terms(corpus, termName)
	u.terms = make([]term, len(names))
	for id, word := range corpus.Words {
		u.roles[id] = factsOf(word).role()
	}
	wordUses := make([]int32, len(corpus.Words))
	for index, sentence := range corpus.Sentences {
		u.count(sentence, complains(index), wordUses)
	}
	mostUses := make([]int32, len(u.terms))
	for id, word := range corpus.Words {
		if index := u.termOf[id]; index >= 0 && wordUses[id] > 0 {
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
	case word.Language != text.English && factsOf(word).role()&noNoun != 0:
		return ""
	case word.Language != text.English:
		return word.Stem + "/" + string(word.Language)
	}
	if family := factsOf(word).family(); family != nil {
		return family[0][0]
	}
	return word.Stem
}

func (u *usage) count(sentence text.Sentence, complaint bool, wordUses []int32) {
	tokens, document := u.corpus.TokensOf(sentence.Span), sentence.Document
	// Where nouns are declined, the form that stands before a verb is the one to name a theme by.
	subjectWeight := 3 * one(u.corpus.Documents[document].Language != text.English)
	var before role
	for at, word := range tokens {
		if index := u.termOf[word]; index >= 0 && (u.roles[word]&ambiguous == 0 || !meansOtherwise(u.corpus, sentence, sentence.From+int32(at))) {
			var after role
			if at+1 < len(tokens) {
				after = u.roles[tokens[at+1]]
			}
			t := &u.terms[index]
			wordUses[word] += 1 + subjectWeight*one(after&copula != 0)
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
