package theme

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/chorus/chorus/internal/glossary"
	"github.com/chorus/chorus/internal/lang"
	"github.com/chorus/chorus/internal/text"
	"github.com/chorus/chorus/internal/wordnet"
)

// FewestDocuments is how many documents it takes to make a theme.
const FewestDocuments = 3

// A Search says what Discover is to look for.
type Search struct {
	Count int
	// Spare is how many more complaints to return after those, for exact counts to choose among.
	Spare int
	// OwnNames are the names of what is under review, which are no themes.
	OwnNames []string
	// Known are themes that are shown anyway, and are not to be found again.
	Known []Theme
	// Complains reports whether a sentence is negative.
	Complains func(sentence int) bool
}

// ComplaintPlaces returns how many of count themes are to be the largest complaints.
func ComplaintPlaces(count int) int { return count * 3 / 8 }

// Discover returns up to search.Count themes, and after them the spare ones.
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
	defer usage.recycle()
	ownNames := nameWords(search.OwnNames)
	var nouns []*term
	for index := range usage.terms {
		if t := &usage.terms[index]; t.documents >= FewestDocuments && t.isNoun() && !t.namesProduct(ownNames) && !t.isSetting() {
			nouns = append(nouns, t)
		}
	}
	grievances := best(nouns, (*term).grievance, 2*search.Count)
	quotas := append(usage.quotasByLanguage(nouns, search.Count),
		quota{grievances, ComplaintPlaces(search.Count)},
		quota{best(nouns, (*term).weight, 3*search.Count+4), search.Count})
	for _, q := range quotas {
		for _, t := range q.terms {
			t.shortlisted = true
		}
	}
	usage.inspect()

	var themes []Theme
	take := func(q quota, most int) {
		for _, t := range q.terms {
			if q.count == 0 || len(themes) == most {
				break
			}
			if t.shortlisted {
				theme, stands := usage.themeOf(t, ownNames)
				overlaps := func(other Theme) bool { return usage.overlap(theme, other) }
				if t.shortlisted = false; stands && !slices.ContainsFunc(themes, overlaps) && !slices.ContainsFunc(search.Known, overlaps) && usage.isReviewed(t) {
					themes = append(themes, theme)
					q.count--
				}
			}
		}
	}
	for _, q := range quotas {
		take(q, search.Count)
	}
	take(quota{grievances, search.Spare}, search.Count+search.Spare)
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

// quotasByLanguage gives its share of the places to each language that the
// glossary cannot join with the largest, if a fair part of the documents use it.
func (u *usage) quotasByLanguage(terms []*term, count int) (quotas []quota) {
	const smallestShare = 20
	languages := slices.SortedFunc(maps.Keys(u.languages), func(a, b text.Language) int {
		return cmp.Or(u.languages[b]-u.languages[a], cmp.Compare(a, b))
	})
	for _, language := range languages[1:] {
		joined := slices.Contains(glossary.Languages, language) && slices.Contains(glossary.Languages, languages[0])
		if documents, all := u.languages[language], len(u.corpus.Documents); !joined && smallestShare*documents >= all && count > 1 {
			own, places := slices.DeleteFunc(slices.Clone(terms), func(t *term) bool { return t.word.Language != language }), max(1, count*documents/all)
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
	if isOftenPointedAt(t.word.Text) || isOftenPointedAt(factsOf(t.word).concept().String()) {
		pointedShare = 0.5
	}
	return ownNames[t.word.Stem] || ownNames[t.word.Text] || t.pointedAt >= 2 && float64(t.pointedAt-1) > pointedShare*float64(t.uses)
}

func (t *term) share(count int32) float64 { return float64(count) / float64(t.uses+1) }

// isNoun weighs the dictionary against how the group uses a term.
func (t *term) isNoun() bool {
	facts, language := nounFactsOf(t.word), t.word.Language
	switch kind := facts.nounKind(); {
	case kind == neverTheme, kind == measure && t.share(t.judged) < 0.2:
		return false
	case language == text.English && kind == adjective:
		return 2*t.share(t.beforeCopula)+facts.nounShare()/2 >= 0.45
	case language == text.English:
		return t.share(t.afterArticle+t.judged)+facts.nounShare()/2 >= 0.45
	case kind == adjective:
		return t.nounSigns() >= 1.75
	default:
		return t.nounSigns() >= 1-facts.nounShare()/2
	}
}

// nounSigns is how often a term stands as a noun does, where 1 is usual for one in its language.
func (t *term) nounSigns() float64 {
	switch language := t.word.Language; {
	case isUnspaced(language):
		return t.share(t.judged) / 0.12
	case language == lang.Korean:
		return t.share(t.declined) / 0.15
	case hasArticles(language):
		return t.share(t.afterArticle+t.judged) / 0.3
	case hasGrammar(language):
		return t.share(t.afterArticle+t.judged+t.declined) / 0.2
	}
	return 1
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

// grievance ranks a term as a complaint. The listed words name faults, which are
// seldom judged ("it broke"), so they stand as high as what is.
func (t *term) grievance() float64 {
	standing := t.standing()
	if factsOf(t.word).listed() {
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
	language, facts := t.word.Language, factsOf(t.word)
	// Brands and places are who is spoken of, not what is said.
	brand := 4*t.capitalized > t.midSentence && t.capitalized >= 3 && !facts.listed()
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
	if facts.listed() && language == text.English {
		if entry := wordnet.Lookup(t.word.Text); entry.Known() && entry.Part != wordnet.Noun {
			return inEnglish(facts.concept()), true // "price", not "expensive"
		}
	}
	if theme = named(language, nameOf(t.word)); facts.concept() != 0 && theme.concept() != facts.concept() {
		return u.renamed(t), true
	}
	return theme, true
}

func inEnglish(concept glossary.Gloss) Theme {
	return named(text.English, strings.Fields(concept.String())...)
}

// renamed names a term whose word means something else as a name, as the
// Italian "camera" does: by another form in that language, or else in English.
func (u *usage) renamed(t *term) Theme {
	var forms []int
	for id, word := range u.corpus.Words {
		if u.termOf[id] >= 0 && &u.terms[u.termOf[id]] == t && word.Language == t.word.Language && u.wordUses[id] > 0 {
			forms = append(forms, id)
		}
	}
	slices.SortFunc(forms, u.byFitness)
	for _, id := range forms {
		if theme := named(t.word.Language, nameOf(u.corpus.Words[id])); theme.concept() == factsOf(t.word).concept() {
			return theme
		}
	}
	return inEnglish(factsOf(t.word).concept())
}
