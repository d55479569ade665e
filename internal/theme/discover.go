package theme

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/chorus/chorus/internal/lang"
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

// Discover returns up to search.Count themes.
//
// A theme is a noun, or a pair of words that is used as one. It ranks by its
// documents, and higher the more often it is judged ("the staff were ...",
// "poor battery") or complained of. Three places in eight go to the largest
// complaints, which a well-liked product would otherwise never show.
func Discover(corpus *text.Corpus, search Search) []Theme {
	if len(corpus.Documents) < FewestDocuments || search.Count == 0 {
		return nil
	}
	usage := newUsage(corpus, search.Complains)
	ownNames := nameWords(search.OwnNames)
	var nouns []*term
	for index := range usage.terms {
		if t := &usage.terms[index]; t.documents >= FewestDocuments && t.isNoun() && !t.namesProduct(ownNames) && !t.isSetting() {
			nouns = append(nouns, t)
		}
	}
	quotas := append(quotasByLanguage(nouns, corpus, search.Count),
		quota{best(nouns, (*term).grievance, 2*search.Count), search.Count * 3 / 8},
		quota{best(nouns, (*term).weight, 3*search.Count+4), search.Count})
	for _, q := range quotas {
		for _, t := range q.terms {
			t.shortlisted = true
		}
	}
	usage.inspect()

	var themes []Theme
	for _, q := range quotas {
		for _, t := range q.terms {
			if q.count == 0 || len(themes) == search.Count {
				break
			}
			if t.shortlisted {
				theme, stands := usage.themeOf(t, ownNames)
				if t.shortlisted = false; stands && !slices.ContainsFunc(themes, theme.overlaps) && !slices.ContainsFunc(search.Known, theme.overlaps) {
					themes = append(themes, theme)
					q.count--
				}
			}
		}
	}
	return themes
}

// A quota is count themes out of some terms, which are best first.
type quota struct {
	terms []*term
	count int
}

// best returns up to count of the terms that measure above 0, the highest first.
func best(terms []*term, measure func(*term) float64, count int) (highest []*term) {
	for _, t := range terms {
		if t.score = measure(t); t.score > 0 {
			highest = append(highest, t)
		}
	}
	slices.SortFunc(highest, func(a, b *term) int {
		if a.score != b.score {
			return cmp.Compare(b.score, a.score)
		}
		return cmp.Or(strings.Compare(a.word.Text, b.word.Text), cmp.Compare(a.word.Language, b.word.Language))
	})
	return highest[:min(len(highest), count)]
}

// quotasByLanguage gives each language but the largest its share of the
// places, if a fair part of the documents use it.
func quotasByLanguage(terms []*term, corpus *text.Corpus, count int) (quotas []quota) {
	const smallestShare = 20
	documents := map[text.Language]int{}
	for _, document := range corpus.Documents {
		documents[document.Language]++
	}
	languages := slices.SortedFunc(maps.Keys(documents), func(a, b text.Language) int {
		return cmp.Or(documents[b]-documents[a], cmp.Compare(a, b))
	})
	for _, language := range languages[1:] {
		if places := max(1, count*documents[language]/len(corpus.Documents)); smallestShare*documents[language] >= len(corpus.Documents) && count > 1 {
			own := slices.DeleteFunc(slices.Clone(terms), func(t *term) bool { return t.word.Language != language })
			quotas = append(quotas, quota{best(own, (*term).weight, 3*places), places})
		}
	}
	return quotas
}

// nameWords returns the stems of the leading words of each name. What follows
// a comma or "with" lists features, and those are themes.
func nameWords(names []string) map[string]bool {
	const longestName = 5
	stems := map[string]bool{}
	for _, name := range names {
		name = strings.ToLower(name)
		name, _, _ = strings.Cut(name, ",")
		name, _, _ = strings.Cut(name, "(")
		for _, lead := range featureLeads() {
			name, _, _ = strings.Cut(name, " "+lead+" ")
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
	if isOftenPointedAt(t.word.Text) {
		pointedShare = 0.5
	}
	return ownNames[t.word.Stem] || ownNames[t.word.Text] || t.pointedAt >= 2 && float64(t.pointedAt-1) > pointedShare*float64(t.uses)
}

func (t *term) share(count int32) float64 { return float64(count) / float64(t.uses+1) }

// isNoun weighs the dictionary against how the group uses a term.
func (t *term) isNoun() bool {
	facts, language := factsOf(t.word), t.word.Language
	switch kind := facts.nounKind(); {
	case kind == neverTheme, kind == measure && t.share(t.judged) < 0.2:
		return false
	case kind == adjective:
		return 2*t.share(t.beforeCopula)+facts.nounShare()/2 >= 0.45
	case language == text.English:
		return t.share(t.afterArticle+t.judged)+facts.nounShare()/2 >= 0.45
	case isUnspaced(language):
		return t.share(t.judged) >= 0.12
	case language == lang.Korean:
		return t.share(t.declined) >= 0.15
	case hasArticles(language):
		return t.share(t.afterArticle+t.judged) >= 0.3
	default:
		return !hasGrammar(language) || t.share(t.afterArticle+t.judged+t.declined) >= 0.2
	}
}

// isSetting reports what writers own and use the product with, as "my guitar"
// in reviews of a strap. It is seldom judged, and takes the side of whatever
// else its clause says. "My account" stays, since it is mostly complained of.
func (t *term) isSetting() bool {
	return t.share(t.owned) >= 0.15 && t.share(t.judged) < 0.08 && t.share(t.complaints) < 0.4
}

// standing is high for what people judge, and low for what they only mention.
func (t *term) standing() float64 { return 0.15 + min(t.share(t.judged), 0.4) }

func (t *term) weight() float64 {
	return float64(t.documents) * t.standing() * (1 + t.share(t.complaints))
}

// grievance ranks a term as a complaint. The families name faults, which are
// seldom judged ("it broke"), so they stand as high as what is.
func (t *term) grievance() float64 {
	standing := t.standing()
	if factsOf(t.word).family() != nil {
		standing = max(standing, 0.3)
	}
	if t.complaints < FewestDocuments {
		return 0
	}
	return float64(t.documents) * t.share(t.complaints) * math.Sqrt(t.share(t.complaints)) * standing
}

// themeOf names the theme of a term: with its partner where they mostly come
// together ("front desk", "hard drive"), else alone.
func (u *usage) themeOf(t *term, ownNames map[string]bool) (theme Theme, stands bool) {
	language, family := t.word.Language, factsOf(t.word).family()
	// Brands and places are who is spoken of, not what is said.
	brand := 4*t.capitalized > t.midSentence && t.capitalized >= 3 && family == nil
	if language == german && t.midSentence >= FewestDocuments && 2*t.capitalized < t.midSentence && u.capitalizesNouns() || language != german && brand {
		return Theme{}, false
	}
	for _, p := range []partner{t.after, t.before} {
		if p.uses < FewestDocuments {
			continue
		}
		first, second, needed := u.corpus.Words[p.first], u.corpus.Words[p.second], 0.5
		if p == t.after && isAttribute(second.Text) {
			needed = 0.2
		} else if isUnspaced(language) {
			needed = 0.85 // the pair is then part of a longer word
		}
		if float64(p.uses) >= needed*float64(t.uses) {
			ownName := u.terms[u.termOf[p.first]].namesProduct(ownNames) || ownNames[second.Stem]
			return named(language, first.Text, nameOf(second)), !ownName
		}
	}
	if entry := wordnet.Lookup(t.word.Text); family != nil && entry.Known() && entry.Part != wordnet.Noun {
		return named(language, family[0]...), true // "price", not "expensive"
	}
	return named(language, nameOf(t.word)), true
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
