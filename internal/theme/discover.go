package theme

import (
	"cmp"
	"slices"
	"strings"

	"github.com/chorus/chorus/internal/text"
	"github.com/chorus/chorus/internal/wordnet"
)

// FewestDocuments is how many documents it takes to make a theme.
const FewestDocuments = 3

// A Search says what Discover is to look for.
type Search struct {
	Count int
	// OwnNames are the names of what is under review, which are no themes.
	OwnNames []string
	// Known are themes that are shown anyway, and are not to be found again.
	Known []Theme
	// Complains reports whether a sentence is negative.
	Complains func(sentence int) bool
}

// Discover returns up to search.Count themes, the most telling first.
//
// A theme is a noun, or a pair of words that is used as one. It ranks by its
// documents, and higher the more often it is judged ("the staff were ...",
// "poor battery") or complained of.
func Discover(corpus *text.Corpus, search Search) []Theme {
	if len(corpus.Documents) < FewestDocuments || search.Count == 0 {
		return nil
	}
	usage := newUsage(corpus, search.Complains)
	ownNames := nameWords(search.OwnNames)
	var ranked []*term
	for index := range usage.terms {
		if t := &usage.terms[index]; t.documents >= FewestDocuments {
			if t.score = t.weight(); t.score > 0 && !t.namesProduct(ownNames) {
				ranked = append(ranked, t)
			}
		}
	}
	slices.SortFunc(ranked, byScore)
	ranked = leadersFirst(ranked, corpus, search.Count)
	ranked = ranked[:min(len(ranked), 3*search.Count+4)]
	usage.inspect(ranked)

	var themes []Theme
	for _, t := range ranked {
		theme, stands := usage.themeOf(t, ownNames)
		if stands && len(themes) < search.Count && !slices.ContainsFunc(themes, theme.overlaps) && !slices.ContainsFunc(search.Known, theme.overlaps) {
			themes = append(themes, theme)
		}
	}
	return themes
}

func byScore(a, b *term) int {
	return cmp.Or(cmp.Compare(b.score, a.score), strings.Compare(a.word.Text, b.word.Text), cmp.Compare(a.word.Language, b.word.Language))
}

// leadersFirst moves up the best terms of each language that a fair share of
// the documents use, so that the largest language does not take every place.
func leadersFirst(ranked []*term, corpus *text.Corpus, count int) []*term {
	documents := map[text.Language]int{}
	for _, document := range corpus.Documents {
		documents[document.Language]++
	}
	const smallestShare = 20
	var leaders, others []*term
	taken := map[text.Language]int{}
	for _, t := range ranked {
		language := t.word.Language
		share := documents[language]
		if smallestShare*share >= len(corpus.Documents) && taken[language] < max(1, count*share/len(corpus.Documents)) {
			taken[language]++
			leaders = append(leaders, t)
		} else {
			others = append(others, t)
		}
	}
	return append(leaders, others...)
}

// nameWords returns the stems of the leading words of each name. What follows
// a comma or "with" lists features, and those are themes.
func nameWords(names []string) map[string]bool {
	const longestName = 5
	stems := map[string]bool{}
	for _, name := range names {
		name = strings.ToLower(name)
		for _, separator := range []string{",", "(", " with ", " for "} {
			name, _, _ = strings.Cut(name, separator)
		}
		words := strings.FieldsFunc(name, func(r rune) bool { return strings.ContainsRune(" -_/'’\"®™.&:–", r) })
		for _, word := range words[:min(len(words), longestName)] {
			stems[word], stems[text.Stem(word, text.English)] = true, true
		}
	}
	return stems
}

// namesProduct reports a word for the thing under review. It is in the
// product's name, or often pointed at: "this hotel", "these earbuds".
func (t *term) namesProduct(ownNames map[string]bool) bool {
	pointedShare := 0.08
	if t.word.Text == "price" || t.word.Text == "size" || t.word.Text == "color" {
		pointedShare = 0.5 // "at this price"
	}
	return ownNames[t.word.Stem] || ownNames[t.word.Text] || t.pointedAt >= 2 && float64(t.pointedAt-1) > pointedShare*float64(t.uses)
}

// weight scores a term as a theme; 0 rules it out.
func (t *term) weight() float64 {
	share := func(count int32) float64 { return float64(count) / float64(t.uses+1) }
	facts, language := factsOf(t.word), t.word.Language
	var isNoun bool
	switch kind := facts.nounKind(); {
	case kind == junkWord, kind == measure && share(t.judged) < 0.2:
	case kind == adjective:
		isNoun = 2*share(t.beforeCopula)+facts.nounShare()/2 >= 0.45
	case language == text.English:
		isNoun = share(t.afterArticle+t.judged)+facts.nounShare()/2 >= 0.45
	case language == "zh" || language == "ja":
		isNoun = share(t.judged) >= 0.12
	default:
		isNoun = !hasGrammar(language) || share(t.afterArticle+t.judged) >= 0.3
	}
	if !isNoun {
		return 0
	}
	return float64(t.documents) * (0.15 + min(share(t.judged), 0.4)) * (1 + share(t.complaints))
}

// themeOf names the theme of a term: with its partner where they mostly come
// together ("front desk", "hard drive"), else alone.
func (u *usage) themeOf(t *term, ownNames map[string]bool) (theme Theme, stands bool) {
	language, family := t.word.Language, factsOf(t.word).family()
	// Brands and places are who is spoken of, not what is said. German
	// capitalizes every noun.
	if 4*t.capitalized > t.midSentence && t.capitalized >= 3 && language != "de" && family == nil {
		return Theme{}, false
	}
	for _, p := range []partner{t.after, t.before} {
		if p.uses < FewestDocuments {
			continue
		}
		first, second, needed := u.corpus.Words[p.first], u.corpus.Words[p.second], 0.5
		if p == t.after && isAttribute(second.Text) {
			needed = 0.2
		}
		if float64(p.uses) >= needed*float64(t.uses) {
			ownName := u.terms[u.termOf[p.first]].namesProduct(ownNames) || ownNames[second.Stem]
			return named(language, first.Text, second.Text), !ownName
		}
	}
	if family != nil && wordnet.Lookup(t.word.Text).Part == wordnet.Adjective {
		return named(language, family[0]...), true // "price", not "expensive"
	}
	return named(language, t.word.Text), true
}

// overlaps reports whether two themes would count many of the same mentions.
func (t Theme) overlaps(other Theme) bool {
	return strings.EqualFold(t.Name, other.Name) || t.holds(other) || other.holds(t)
}

// holds reports whether a word that alone marks t is in other's name or first phrase.
func (t Theme) holds(other Theme) bool {
	language := cmp.Or(t.Language, other.Language)
	words := append(strings.Fields(strings.ToLower(other.Name)), other.Phrases[0]...)
	return slices.ContainsFunc(t.Phrases, func(key []string) bool {
		return len(key) == 1 && slices.ContainsFunc(words, func(word string) bool {
			return word == key[0] || word[0] == key[0][0] && text.Stem(word, language) == text.Stem(key[0], language)
		})
	})
}
