package theme

import (
	"cmp"
	"slices"
	"strings"

	"github.com/chorus/chorus/internal/glossary"
	"github.com/chorus/chorus/internal/lang"
	"github.com/chorus/chorus/internal/text"
	"github.com/chorus/chorus/internal/wordnet"
)

// A partner is a pair of neighbouring terms, in its most used word ids.
type partner struct {
	first, second int32
	uses          int32
}

// mostCases is how many uses of a term are looked at for a capital letter.
const mostCases = 24

// inspect works out what is too costly to know of every term: the pairs that
// the shortlisted ones stand in, and whether they are written as names.
func (u *usage) inspect() {
	shortlisted := make([]bool, len(u.corpus.Words))
	for id, index := range u.termOf {
		// Kana show where a Japanese word ends. In Chinese only the glossary does, so a word that it knows is whole.
		shortlisted[id] = index >= 0 && u.terms[index].shortlisted && u.corpus.Words[id].Language == u.terms[index].word.Language &&
			(u.corpus.Words[id].Language != "zh" || factsOf(u.corpus.Words[id]).gloss() == 0)
	}
	uses := map[[2]int32]int32{}
	for _, sentence := range u.corpus.Sentences {
		tokens := u.corpus.TokensOf(sentence.Span)
		for at := 1; at < len(tokens); at++ {
			first, second := tokens[at-1], tokens[at]
			if !shortlisted[first] && !shortlisted[second] {
				continue
			}
			if u.termOf[first] >= 0 && u.termOf[second] >= 0 && u.roles[first]&^(ambiguous|declined) == 0 && !carriesParticle(u.corpus.Words[first]) {
				uses[[2]int32{first, second}]++
			}
			if shortlisted[second] {
				u.noteCase(sentence, second)
			}
		}
	}
	u.keepBestPartners(uses)
}

func (u *usage) noteCase(sentence text.Sentence, word int32) {
	t, lower := &u.terms[u.termOf[word]], u.corpus.Words[word].Text
	if t.midSentence < mostCases && ('a' <= lower[0] && lower[0] <= 'z' || u.corpus.Words[word].Language == german) {
		source := u.corpus.Documents[sentence.Document].Text[sentence.Start:sentence.End]
		t.midSentence++
		t.capitalized += one(!strings.Contains(source, lower) && !strings.Contains(source, strings.ToUpper(lower))) // "ANC" is no brand
	}
}

// keepBestPartners adds up the forms of each pair ("noise cancelling", "noise
// cancellation"), and gives each term its most used pair on either side.
func (u *usage) keepBestPartners(uses map[[2]int32]int32) {
	var forms []partner
	for words, count := range uses {
		if count > 1 {
			forms = append(forms, partner{words[0], words[1], count})
		}
	}
	slices.SortFunc(forms, u.byUses)
	var pairs []partner
	places := map[[2]int32]int{}
	for _, form := range forms {
		terms := [2]int32{u.termOf[form.first], u.termOf[form.second]}
		if place, known := places[terms]; known {
			pairs[place].uses += form.uses
		} else {
			places[terms], pairs = len(pairs), append(pairs, form)
		}
	}
	slices.SortFunc(pairs, u.byUses)
	for _, pair := range pairs {
		after, before := &u.terms[u.termOf[pair.first]].after, &u.terms[u.termOf[pair.second]].before
		if pair.uses >= FewestDocuments && (after.uses == 0 || before.uses == 0) && isName(u.corpus.Words[pair.first], u.corpus.Words[pair.second]) {
			*after, *before = cmp.Or(*after, pair), cmp.Or(*before, pair)
		}
	}
}

func (u *usage) byUses(a, b partner) int {
	if a.uses != b.uses {
		return cmp.Compare(b.uses, a.uses)
	}
	words := u.corpus.Words
	return cmp.Or(cmp.Compare(words[a.first].Text, words[b.first].Text), cmp.Compare(words[a.second].Text, words[b.second].Text),
		cmp.Compare(words[a.first].Language, words[b.first].Language))
}

func carriesParticle(word *text.Word) bool {
	return word.Language == lang.Korean && word.Text != word.Stem
}

// nameOf returns a word as it stands in a theme's name.
func nameOf(word *text.Word) string {
	if carriesParticle(word) {
		return word.Stem
	}
	return word.Text
}

// isName rules out pairs that are a statement, such as "battery lasts" or "loves music".
func isName(firstWord, secondWord *text.Word) bool {
	if firstWord.Language != text.English {
		return !isUnspaced(firstWord.Language) || glossary.Overlap(firstWord.Text, secondWord.Text)
	}
	first, second := wordnet.Lookup(firstWord.Text), wordnet.Lookup(secondWord.Text)
	verb := first.Part == wordnet.Verb && (first.Parts&wordnet.Noun == 0 || genericIn(text.English)[first.Lemma])
	return first.Part != wordnet.Adverb && !verb && (!second.Known() || second.NounShare >= 0.25 || strings.HasSuffix(secondWord.Text, "ing"))
}

// capitalizesNouns reports whether the German documents keep their capitals, as some exports do not.
func (u *usage) capitalizesNouns() bool {
	return slices.ContainsFunc(u.terms, func(t term) bool { return t.capitalized >= FewestDocuments && t.word.Language == german })
}
