// Package theme finds what a group of reviews talks about, and who says what.
//
// Discover names the themes of a corpus. A Matcher finds their mentions, and
// a ClauseJudge gives each the polarity of its clause. Which words make a mention
// follows from a theme's name alone, so a count means the same in every group
// and the counts of groups add up.
package theme

import (
	"context"
	"slices"
	"strings"
	"sync"

	"github.com/chorus/chorus/internal/opinion"
	"github.com/chorus/chorus/internal/text"
)

// A Theme is a name and the phrases that mention it.
type Theme struct {
	Name string
	// Language is where it was discovered; it is matched in any language.
	Language text.Language
	// Phrases are runs of lower-case tokens, matched by their stems.
	Phrases [][]string
	// Literal phrases count in every sense, as a user's own keywords do.
	Literal bool
}

// named returns the theme that a word, or a pair of words, stands for.
func named(language text.Language, words ...string) Theme {
	theme := Theme{Name: strings.Join(words, " "), Language: language, Phrases: [][]string{words}}
	if len(words) == 2 && isUnspaced(language) {
		theme.Name = overlapped(words[0], words[1])
	}
	if len(words) == 2 && isAttribute(words[1]) {
		words = words[:1] // "battery life" is all that is said of the battery
		theme.Phrases[0] = words
	}
	if family := families().phrases[familyNumber(text.Stem(strings.Join(words, "-"), text.English))]; family != nil {
		theme.Phrases = family
	}
	return theme
}

// ID follows from the name, as the words that mention a theme do.
func (t Theme) ID() opinion.ID { return opinion.NewID(opinion.Theme, t.Name) }

// A Matcher finds mentions of a list of themes. It is safe for concurrent use.
type Matcher struct {
	themes []Theme
	// patterns holds a map[string][]pattern, by first stem, for each language met.
	patterns sync.Map
}

type pattern struct {
	theme opinion.ID
	rest  []string
	// doer marks a word such as "manager", whose stem is also that of "manage".
	doer bool
	// checked marks a lone word that counts only in its theme's sense.
	checked bool
}

// NewMatcher returns a Matcher of themes.
func NewMatcher(themes []Theme) *Matcher { return &Matcher{themes: themes} }

func (m *Matcher) patternsIn(language text.Language) map[string][]pattern {
	if known, found := m.patterns.Load(language); found {
		return known.(map[string][]pattern)
	}
	byStem := map[string][]pattern{}
	for _, theme := range m.themes {
		for _, phrase := range theme.Phrases {
			stems := make([]string, len(phrase))
			for at, word := range phrase {
				stems[at] = text.Stem(word, language)
			}
			byStem[stems[0]] = append(byStem[stems[0]], pattern{
				theme: theme.ID(), rest: stems[1:], doer: language == text.English && isDoer(phrase[0]) && !isDoer(stems[0]),
				checked: len(phrase) == 1 && !theme.Literal,
			})
		}
	}
	m.patterns.Store(language, byStem)
	return byStem
}

// Match returns the mentions in a corpus, in the order of its tokens, with no polarity yet.
func (m *Matcher) Match(_ context.Context, corpus *text.Corpus, _ int) ([]opinion.Annotation, error) {
	opens, patterns := m.patternsByWord(corpus)
	var mentions []opinion.Annotation
	sentence := 0
	for at, word := range corpus.Tokens {
		if opens[word] == 0 {
			continue
		}
		for int(corpus.Sentences[sentence].To) <= at {
			sentence++
		}
		following, first := corpus.Tokens[at+1:corpus.Sentences[sentence].To], len(mentions)
		for _, p := range patterns[opens[word]] {
			repeats := len(mentions) > first && mentions[len(mentions)-1].Entry == p.theme
			if p.checked && meansOtherwise(corpus, corpus.Sentences[sentence], int32(at)) {
				continue
			}
			if !repeats && len(p.rest) <= len(following) && slices.EqualFunc(p.rest, following[:len(p.rest)],
				func(stem string, word int32) bool { return corpus.Words[word].Stem == stem }) {
				span := text.Span{From: int32(at), To: int32(at + 1 + len(p.rest))}
				mentions = append(mentions, opinion.Annotation{Entry: p.theme, Span: span, Sentence: int32(sentence), Polarity: opinion.Unknown})
			}
		}
	}
	return mentions, nil
}

// patternsByWord gives each word id an index into patterns; 0 opens none.
func (m *Matcher) patternsByWord(corpus *text.Corpus) (opens []int32, patterns [][]pattern) {
	opens, patterns = make([]int32, len(corpus.Words)), make([][]pattern, 1, 16)
	var language text.Language
	var byStem map[string][]pattern
	for id, word := range corpus.Words {
		if byStem == nil || word.Language != language {
			language, byStem = word.Language, m.patternsIn(word.Language)
		}
		for _, p := range byStem[word.Stem] {
			// A theme's word may be a function word in another language, as "fare" is in Italian.
			if p.doer && !isDoer(word.Text) || p.checked && word.Stop && language != text.English {
				continue
			}
			p.checked = p.checked && factsOf(word).role()&ambiguous != 0
			if opens[id] == 0 {
				opens[id], patterns = int32(len(patterns)), append(patterns, nil)
			}
			patterns[opens[id]] = append(patterns[opens[id]], p)
		}
	}
	return opens, patterns
}

func isDoer(word string) bool { return strings.HasSuffix(strings.TrimSuffix(word, "s"), "er") }
