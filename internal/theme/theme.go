// Package theme finds what a group of reviews talks about, and who says what.
//
// Discover names the themes of a corpus. A Matcher finds their mentions, and
// Judge gives each the polarity of its clause. Which words make a mention
// follows from a theme's name alone, so a count means the same in every group
// and the counts of groups add up.
package theme

import (
	"slices"
	"strings"
	"sync"

	"github.com/chorus/chorus/internal/text"
)

// A Theme is a name and the phrases that mention it.
type Theme struct {
	Name string
	// Language is where it was discovered; it is matched in any language.
	Language text.Language
	// Phrases are runs of lower-case tokens, matched by their stems.
	Phrases [][]string
}

// named returns the theme that a word, or a pair of words, stands for.
func named(language text.Language, words ...string) Theme {
	theme := Theme{Name: strings.Join(words, " "), Language: language, Phrases: [][]string{words}}
	if len(words) == 2 && isAttribute(words[1]) {
		words = words[:1] // "battery life" is all that is said of the battery
		theme.Phrases[0] = words
	}
	if family := families().phrases[familyNumber(text.Stem(strings.Join(words, "-"), text.English))]; family != nil {
		theme.Phrases = family
	}
	return theme
}

// A Mention is one place where a sentence speaks of a theme.
type Mention struct {
	text.Span
	Sentence int32
	Theme    int32
	// Score and Side are set by Judge.
	Score float32
	Side  Side
}

// A Side is a polarity, or the lack of one.
type Side uint8

// The sides. Unknown is for text that cannot be read and has no rating.
const (
	Unknown Side = iota
	Neutral
	Positive
	Negative
)

// A Matcher finds mentions of a list of themes. It is safe for concurrent use.
type Matcher struct {
	Themes []Theme
	// patterns holds a map[string][]pattern, by first stem, for each language met.
	patterns sync.Map
}

type pattern struct {
	theme int32
	rest  []string
	// doer marks a word such as "manager", whose stem is also that of "manage".
	doer bool
}

// NewMatcher returns a Matcher of themes.
func NewMatcher(themes []Theme) *Matcher { return &Matcher{Themes: themes} }

func (m *Matcher) patternsIn(language text.Language) map[string][]pattern {
	if known, found := m.patterns.Load(language); found {
		return known.(map[string][]pattern)
	}
	byStem := map[string][]pattern{}
	for index, theme := range m.Themes {
		for _, phrase := range theme.Phrases {
			stems := make([]string, len(phrase))
			for at, word := range phrase {
				stems[at] = text.Stem(word, language)
			}
			byStem[stems[0]] = append(byStem[stems[0]], pattern{int32(index), stems[1:], language == text.English && isDoer(phrase[0]) && !isDoer(stems[0])})
		}
	}
	m.patterns.Store(language, byStem)
	return byStem
}

// Find returns the mentions in a corpus, in the order of its tokens. Themes
// are numbered through the matchers in turn.
func Find(corpus *text.Corpus, matchers ...*Matcher) []Mention {
	opens, patterns := patternsByWord(corpus, matchers)
	var mentions []Mention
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
			repeats := len(mentions) > first && mentions[len(mentions)-1].Theme == p.theme
			if !repeats && len(p.rest) <= len(following) && slices.EqualFunc(p.rest, following[:len(p.rest)],
				func(stem string, word int32) bool { return corpus.Words[word].Stem == stem }) {
				span := text.Span{From: int32(at), To: int32(at + 1 + len(p.rest))}
				mentions = append(mentions, Mention{Span: span, Sentence: int32(sentence), Theme: p.theme})
			}
		}
	}
	return mentions
}

// patternsByWord gives each word id an index into patterns; 0 opens none.
func patternsByWord(corpus *text.Corpus, matchers []*Matcher) (opens []int32, patterns [][]pattern) {
	opens, patterns = make([]int32, len(corpus.Words)), make([][]pattern, 1, 16)
	firstTheme := int32(0)
	for _, matcher := range matchers {
		var language text.Language
		var byStem map[string][]pattern
		for id, word := range corpus.Words {
			if byStem == nil || word.Language != language {
				language, byStem = word.Language, matcher.patternsIn(word.Language)
			}
			for _, p := range byStem[word.Stem] {
				if p.doer && !isDoer(word.Text) {
					continue
				}
				if opens[id] == 0 {
					opens[id], patterns = int32(len(patterns)), append(patterns, nil)
				}
				patterns[opens[id]] = append(patterns[opens[id]], pattern{theme: firstTheme + p.theme, rest: p.rest})
			}
		}
		firstTheme += int32(len(matcher.Themes))
	}
	return opens, patterns
}

// Counts are documents: all of them, and those that take each side.
type Counts struct{ All, Positive, Negative int }

// On returns the documents that take a side; for no side, all of them.
func (c Counts) On(side Side) int {
	switch side {
	case Positive:
		return c.Positive
	case Negative:
		return c.Negative
	default:
		return c.All
	}
}

func isDoer(word string) bool { return strings.HasSuffix(strings.TrimSuffix(word, "s"), "er") }
