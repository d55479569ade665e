package theme

import (
	"context"
	"slices"
	"sort"
	"sync"

	"github.com/chorus/chorus/internal/glossary"
	"github.com/chorus/chorus/internal/matrix"
	"github.com/chorus/chorus/internal/opinion"
	"github.com/chorus/chorus/internal/parallel"
	"github.com/chorus/chorus/internal/text"
	"github.com/chorus/chorus/internal/wordbag"
)

// A Matcher finds mentions of a list of themes. It is safe for concurrent use.
type Matcher struct {
	themes []Theme
	wanted []wanted
	// patterns holds the *openings of each language met.
	patterns sync.Map
}

// wanted is one of a theme's concepts.
type wanted struct {
	concept glossary.Gloss
	theme   opinion.ID
}

type pattern struct {
	theme opinion.ID
	rest  []string
	// typed has the words of a user's phrase.
	typed []string
	// doer marks a word such as "manager", whose stem is also that of "manage".
	doer bool
	// checked marks a lone word that counts only in its theme's sense.
	checked bool
	// glossed marks a theme whose concepts decide for the words that have one.
	glossed bool
}

// openings are the patterns of one language, by their first stem.
type openings struct {
	byStem map[string][]pattern
	// hashes spares most words the map. Zero is always in it, for those that ByStem leaves out.
	hashes [1024]bool
}

func (o *openings) add(stem string, p pattern) {
	o.byStem[stem], o.hashes[int(wordbag.HashOf(stem))%len(o.hashes)] = append(o.byStem[stem], p), true
}

func (o *openings) of(word *text.Word, stemHash uint32) []pattern {
	if !o.hashes[int(stemHash)%len(o.hashes)] {
		return nil
	}
	return o.byStem[word.Stem]
}

// NewMatcher returns a Matcher of themes.
func NewMatcher(themes []Theme) *Matcher {
	m := &Matcher{themes: themes, wanted: make([]wanted, 0, len(themes))}
	for _, theme := range themes {
		for _, concept := range theme.Concepts {
			m.wanted = append(m.wanted, wanted{concept, theme.ID()})
		}
	}
	return m
}

func (m *Matcher) patternsIn(language text.Language) *openings {
	if known, found := m.patterns.Load(language); found {
		return known.(*openings)
	}
	byStem := &openings{map[string][]pattern{}, [1024]bool{0: true}}
	for _, theme := range m.themes {
		for _, phrase := range theme.Phrases {
			stems := make([]string, len(phrase))
			for at, word := range phrase {
				stems[at] = text.Stem(word, language)
			}
			var typed []string
			if theme.Typed {
				typed = phrase
			}
			byStem.add(stems[0], pattern{
				theme: theme.ID(), typed: typed, rest: stems[1:], doer: language == text.English && glossary.IsDoer(phrase[0]) && !glossary.IsDoer(stems[0]),
				checked: len(phrase) == 1 && !theme.Literal, glossed: theme.Concepts != nil,
			})
		}
	}
	for _, w := range m.wanted {
		for _, stems := range w.concept.Phrases(language) {
			byStem.add(stems[0], pattern{theme: w.theme, rest: stems[1:]})
		}
	}
	m.patterns.Store(language, byStem)
	return byStem
}

// Match returns the mentions in a corpus, in the order of its tokens, with no polarity yet.
func (m *Matcher) Match(_ context.Context, corpus *text.Corpus, workers int) ([]opinion.Annotation, error) {
	const chunkTokens = 1 << 16
	opens, patterns := m.patternsByWord(corpus)
	parts := make([][]opinion.Annotation, parallel.Count(len(corpus.Tokens), chunkTokens))
	parallel.Chunks(len(corpus.Tokens), chunkTokens, workers, func(chunk, from, to int) {
		parts[chunk] = mentionsBetween(corpus, from, to, opens, patterns)
	})
	if len(parts) == 1 {
		return parts[0], nil
	}
	return slices.Concat(parts...), nil
}

// mentionsBetween returns those that start at the tokens in [from, to).
func mentionsBetween(corpus *text.Corpus, from, to int, opens []int32, patterns [][]pattern) []opinion.Annotation {
	const usualGap = 20
	mentions := make([]opinion.Annotation, 0, (to-from)/usualGap)
	sentence := sort.Search(len(corpus.Sentences), func(index int) bool { return int(corpus.Sentences[index].To) > from })
	for at := from; at < to; at++ {
		word := corpus.Tokens[at]
		if opens[word] == 0 {
			continue
		}
		for int(corpus.Sentences[sentence].To) <= at {
			sentence++
		}
		following, first := corpus.Tokens[at+1:corpus.Sentences[sentence].To], len(mentions)
		for _, p := range patterns[opens[word]] {
			repeats := slices.ContainsFunc(mentions[first:], func(m opinion.Annotation) bool { return m.Entry == p.theme })
			if p.checked && meansOtherwise(corpus, corpus.Sentences[sentence], int32(at)) {
				continue
			}
			if !repeats && len(p.rest) <= len(following) && slices.EqualFunc(p.rest, following[:len(p.rest)],
				func(stem string, word int32) bool { return corpus.Words[word].Stem == stem }) && p.isTypedAs(corpus, following) {
				span := text.Span{From: int32(at), To: int32(at + 1 + len(p.rest))}
				mentions = append(mentions, opinion.Annotation{Entry: p.theme, Span: span, Sentence: int32(sentence), Polarity: opinion.Unknown})
			}
		}
	}
	return mentions
}

// isTypedAs reports whether the words after a user's first, which have the right stems, are forms of theirs.
func (p *pattern) isTypedAs(corpus *text.Corpus, following []int32) bool {
	for at := 1; at < len(p.typed); at++ {
		if !IsFormOf(p.typed[at], corpus.Words[following[at-1]]) {
			return false
		}
	}
	return true
}

// patternsByWord gives each word id an index into patterns; 0 opens none.
func (m *Matcher) patternsByWord(corpus *text.Corpus) (opens []int32, patterns [][]pattern) {
	opens, patterns = matrix.Zeros[int32](len(corpus.Words)), make([][]pattern, 1, 16)
	var language text.Language
	var byStem *openings
	allFacts, stems := corpus.RecallWords(factsMemo, workOutFacts), wordbag.ByStem.Hashes(corpus)
	for id, word := range corpus.Words {
		if byStem == nil || word.Language != language {
			language, byStem = word.Language, m.patternsIn(word.Language)
		}
		facts := facts(allFacts[id])
		add := func(p pattern) {
			p.checked = p.checked && facts.role()&ambiguous != 0
			if opens[id] == 0 {
				opens[id], patterns = int32(len(patterns)), append(patterns, nil)
			}
			patterns[opens[id]] = append(patterns[opens[id]], p)
		}
		for _, p := range byStem.of(word, stems[id]) {
			// A theme's word may be a function word in another language, as "fare" is in Italian, or name something else.
			otherwise := p.checked && (facts.concept() != 0 && p.glossed || word.Stop && language != text.English)
			if !otherwise && (!p.doer || glossary.IsDoer(word.Text)) && (p.typed == nil || IsFormOf(p.typed[0], word)) {
				add(p)
			}
		}
		for concept := facts.concept(); concept != 0; concept = concept.Broader() {
			for _, w := range m.wanted {
				if w.concept == concept {
					add(pattern{theme: w.theme, checked: true})
				}
			}
		}
	}
	return opens, patterns
}
