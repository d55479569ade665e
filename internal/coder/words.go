package coder

import (
	"cmp"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/chorus/chorus/internal/glossary"
	"github.com/chorus/chorus/internal/lang"
	"github.com/chorus/chorus/internal/model"
	"github.com/chorus/chorus/internal/point"
	"github.com/chorus/chorus/internal/text"
	"github.com/chorus/chorus/internal/theme"
	"github.com/chorus/chorus/internal/wordnet"
)

// A term is a word that a user wrote, and that is no stop word.
type term struct {
	word    *text.Word
	meaning model.Meaning
	gloss   glossary.Gloss
	// weight is about 1 for a word such as "screen", and less for one that says less.
	weight float32
}

func termOf(word *text.Word) term {
	var room [8]int32
	t, m := term{word: word, gloss: glossary.Of(word)}, model.Builtin()
	for _, piece := range m.Vocabulary.AppendWord(room[:0], word) {
		direction, weight := m.Direction(piece)
		t.meaning.Add(weight, &direction)
	}
	t.weight = t.meaning.Normalize()
	return t
}

// nearness is 1 for a form of the same word, nearly so for a synonym or a translation, and otherwise the cosine of their meanings.
func (t *term) nearness(other *term) float32 {
	if t.word.Stem == other.word.Stem && theme.IsFormOf(t.word.Text, other.word) {
		return 1
	}
	const ofSynonyms = 0.9
	near := t.meaning.Dot(&other.meaning)
	if t.gloss != 0 && other.gloss != 0 && (t.gloss == other.gloss || t.gloss.Concept() != 0 && t.gloss.Concept() == other.gloss.Concept()) {
		return max(near, ofSynonyms)
	}
	return near
}

// A weighed is a term's place in the lexicon, its share of a statement, and its chance of being a noun.
type weighed struct {
	term         int32
	weight, noun float32
}

// A lexicon is all the words that a book looks for, so that a word of the reviews is compared with them once.
type lexicon struct {
	terms []term
	// places has the terms by their text and language, and quotes has the quotes by their first word.
	places map[[2]string]int32
	quotes map[string][]*quote
	// known has the *facts of the words that were met lately, and size counts them.
	known sync.Map
	size  atomic.Int32
}

// facts are what a word of the reviews is to a book.
type facts struct {
	near   []nearTerm
	quotes []*quote
}

// A nearTerm is a term, and how far a word stands for it, from 0 to 1.
type nearTerm struct {
	term int32
	by   float32
}

// termsOf adds the terms of a span. Their shares add up to 1, less what some spare weight takes.
func (l *lexicon) termsOf(corpus *text.Corpus, span text.Span, spare float32) (terms []weighed) {
	if l.places == nil {
		l.places = map[[2]string]int32{}
	}
	total := spare
	for _, id := range corpus.TokensOf(span) {
		word := corpus.Words[id]
		if word.Stop {
			continue
		}
		key := [2]string{word.Text, string(word.Language)}
		place, known := l.places[key]
		if !known {
			place = int32(len(l.terms))
			l.places[key], l.terms = place, append(l.terms, termOf(word))
		}
		if !slices.ContainsFunc(terms, func(t weighed) bool { return t.term == place }) {
			weight := sqrt(l.terms[place].weight)
			terms, total = append(terms, weighed{place, weight, wordnet.Lookup(word.Text).NounShare}), total+weight
		}
	}
	for index := range terms {
		terms[index].weight /= max(total, 1e-9)
	}
	return terms
}

func (l *lexicon) factsOf(word *text.Word) *facts {
	const mostKnown, leastNear = 50_000, 0.3
	if known, found := l.known.Load(word); found {
		return known.(*facts)
	}
	f := &facts{quotes: l.quotes[word.Text]}
	if !word.Stop && len(l.terms) > 0 {
		own := termOf(word)
		for place := range l.terms {
			if near := l.terms[place].nearness(&own); near > leastNear {
				f.near = append(f.near, nearTerm{int32(place), (near - leastNear) / (1 - leastNear)})
			}
		}
	}
	if l.size.Add(1)%mostKnown == 0 {
		l.known.Clear()
	}
	l.known.Store(word, f)
	return f
}

var choicesIn = lang.Classes("points", map[string]uint8{"choices": 1})

// parts reports a mark or a word that stands between two things that a user asks for.
func parts(word *text.Word) bool {
	return point.Joins(word) || choicesIn(cmp.Or(word.Language, text.English))[word.Text] != 0
}

// partsOf returns the parts of a span that have a term.
func partsOf(corpus *text.Corpus, span text.Span) (all []text.Span) {
	for from := span.From; from < span.To; {
		to, hasTerm := from, false
		for ; to < span.To && !parts(corpus.Words[corpus.Tokens[to]]); to++ {
			hasTerm = hasTerm || !corpus.Words[corpus.Tokens[to]].Stop
		}
		if hasTerm {
			all = append(all, text.Span{From: from, To: to})
		}
		from = to + 1
	}
	return all
}
