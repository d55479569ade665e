// Package grounding finds the sentences that bear out a generated one.
//
// The test is lexical. A claim is borne out if a few sentences between them
// hold four in five of its content words, and all of its numbers, with each
// word negated or not as the claim has it. It catches invented names, facts and
// figures, and a dropped "not". A claim may also rearrange the authors' own words
// to mean something else, so the caller says which sentences agree with it.
package grounding

import (
	"maps"
	"slices"

	"github.com/chorus/chorus/internal/lang"
	"github.com/chorus/chorus/internal/text"
)

const (
	// share is the part of a claim's terms that must be found.
	share = 0.8
	// mostParts is the most sentences that a claim may be pieced together from.
	mostParts = 3
)

// A term is a content word. It is negated if it is the first after a "not" in its clause.
type term struct {
	stem            string
	negated, number bool
}

var isNegation = lang.Set(lang.List{Subject: "summaries", Name: "negations"}.Words)

type terms map[term]bool

func termsOf(corpus *text.Corpus, sentence int) terms {
	found, negated := terms{}, false
	for _, id := range corpus.TokensOf(corpus.Sentences[sentence].Span) {
		switch word := corpus.Words[id]; {
		case isNegation(word.Text):
			negated = true
		case word.Kind == text.Punctuation:
			negated = false
		case !word.Stop || word.Kind == text.Number:
			// One stemmer for all, since a short claim may be taken for another language than its sources.
			found[term{text.Stem(word.Text, text.English), negated, word.Kind == text.Number}], negated = true, false
		}
	}
	return found
}

// A Checker checks claims against the sentences that a model read.
type Checker struct {
	read  []int
	terms []terms
}

// NewChecker returns a Checker of some sentences of a corpus.
func NewChecker(corpus *text.Corpus, read []int) *Checker {
	c := &Checker{read: read, terms: make([]terms, len(read))}
	for i, sentence := range read {
		c.terms[i] = termsOf(corpus, sentence)
	}
	return c
}

// Support returns the sentences that bear out a sentence of claims, the one
// that does most first, or nil if it is not borne out by those that agree with it.
func (c *Checker) Support(claims *text.Corpus, sentence int, agrees func(sentence int) bool) []int {
	var agreeing Checker
	for i, read := range c.read {
		if agrees(read) {
			agreeing.read, agreeing.terms = append(agreeing.read, read), append(agreeing.terms, c.terms[i])
		}
	}
	return agreeing.support(termsOf(claims, sentence))
}

func (c *Checker) support(claim terms) []int {
	if len(claim) == 0 {
		return nil
	}
	missing := maps.Clone(claim)
	var parts []int
	for len(parts) < mostParts {
		best := c.mostHelpful(claim, missing)
		if best < 0 {
			break
		}
		parts = append(parts, best)
		maps.DeleteFunc(missing, func(t term, _ bool) bool { return c.terms[best][t] })
	}
	if float64(len(claim)-len(missing)) < share*float64(len(claim)) || c.contradicts(parts, missing) {
		return nil
	}
	for i := range c.read { // others that say all of it on their own
		if shared(c.terms[i], claim) == len(claim) && !slices.Contains(parts, i) {
			parts = append(parts, i)
		}
	}
	for place, i := range parts {
		parts[place] = c.read[i]
	}
	return parts
}

// mostHelpful returns the sentence with the most of what is missing, or -1.
// One shared word is chance, unless the claim has no more.
func (c *Checker) mostHelpful(claim, missing terms) int {
	best, most := -1, 0
	for i, has := range c.terms {
		if gain := shared(has, missing); gain > most && shared(has, claim) >= min(2, len(claim)) {
			best, most = i, gain
		}
	}
	return best
}

// contradicts reports whether a term that was not found is one that cannot be let go.
func (c *Checker) contradicts(parts []int, missing terms) bool {
	for t := range missing {
		denied := func(part int) bool { return c.terms[part][term{t.stem, true, t.number}] }
		if t.number || t.negated || slices.ContainsFunc(parts, denied) {
			return true
		}
	}
	return false
}

func shared(has, wanted terms) (count int) {
	for t := range wanted {
		if has[t] {
			count++
		}
	}
	return count
}
