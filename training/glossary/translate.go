package main

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/chorus/chorus/internal/glossary"
	"github.com/chorus/chorus/internal/model"
	"github.com/chorus/chorus/internal/text"
)

// A candidate is a word or phrase of another language, and the English that is seen with it.
type candidate struct {
	form, stem string
	meaning    model.Meaning
	// uses counts its examples, and translated those that have an original.
	uses, translated float32
	// with counts the originals that hold each gloss, and links those in which the gloss is what it translates.
	with, links map[glossary.Gloss]float32
	// listed marks one from a list of words, and given is its gloss if words.tsv settles that.
	listed bool
	given  glossary.Gloss
}

// A pair is the words of a translation and of its original, and how many sentences it is worth.
type pair struct {
	candidates []*candidate
	glosses    []glossary.Gloss
	weight     float32
}

// listWeight is the weight of an entry in a list of translated words.
const listWeight = 4

// translate glosses the words of one language's examples. A stem stands for its forms if they nearly all agree.
func (e *english) translate(language text.Language, examples []example) error {
	const agreement, rare, common = 0.75, 3, 20
	candidates, pairs, err := e.candidates(language, examples)
	e.link(pairs)
	byStem := map[string][]*candidate{}
	for _, form := range slices.Sorted(maps.Keys(candidates)) {
		byStem[candidates[form].stem] = append(byStem[candidates[form].stem], candidates[form])
	}
	for _, stem := range slices.Sorted(maps.Keys(byStem)) {
		forms := byStem[stem]
		slices.SortStableFunc(forms, func(a, b *candidate) int { return cmp.Compare(b.uses, a.uses) })
		// A word that names no theme is worth its room only if it is common.
		add := func(gloss glossary.Gloss, key glossary.Key, uses float32) {
			if gloss != 0 && (e.entries[gloss].Concept != 0 && uses >= rare || uses >= common && !strings.Contains(stem, " ")) {
				e.entries[gloss].Keys[language] = append(e.entries[gloss].Keys[language], key)
			}
		}
		var glosses []glossary.Gloss
		var all, agreeing float32
		for _, c := range forms {
			gloss := e.glossOf(c, language)
			glosses, all = append(glosses, gloss), all+c.uses
			if e.entries[gloss].Concept == e.entries[glosses[0]].Concept && (gloss != 0 || e.entries[glosses[0]].Concept == 0) ||
				gloss == 0 && c.meaning.Dot(&forms[0].meaning) >= 0.6 {
				agreeing += c.uses
			}
		}
		stands := glosses[0] != 0 && agreeing >= agreement*all || strings.Contains(stem, " ")
		if stands {
			add(glosses[0], glossary.Key{Text: stem}, all)
		}
		for at, c := range forms {
			unlike := c.given != 0 && c.meaning.Dot(&e.meanings[c.given]) < 0.5
			if !stands || (unlike || e.entries[glosses[at]].Concept != e.entries[glosses[0]].Concept) && !strings.Contains(stem, " ") {
				add(glosses[at], glossary.Key{Text: c.form, Exact: true}, c.uses)
			}
		}
	}
	return err
}

func (e *english) candidates(language text.Language, examples []example) (all map[string]*candidate, pairs []pair, err error) {
	var texts, originals []string
	for _, example := range examples {
		texts, originals = append(texts, example.Text), append(originals, example.Original)
	}
	words, err := wordsOf(texts, language)
	if err != nil {
		return nil, nil, err
	}
	originalWords, err := wordsOf(originals, text.English)
	if err != nil {
		return nil, nil, err
	}
	all = map[string]*candidate{}
	for index, example := range examples {
		forms, p := formsOf(words[index]), pair{glosses: e.glossesOf(originalWords[index]), weight: 1}
		whole := e.byKey[keyOf(strings.ToLower(strings.ReplaceAll(example.Original, "-", " ")))]
		listed := whole != 0 && len(words[index]) > 0 && (example.Source == "parallel-words" || example.Source == givenSource)
		if listed {
			form, stem := phraseOf(words[index])
			forms, p = map[string]string{form: stem}, pair{glosses: []glossary.Gloss{whole}, weight: listWeight}
		}
		for _, form := range slices.Sorted(maps.Keys(forms)) {
			if all[form] == nil {
				all[form] = &candidate{
					form: form, stem: forms[form], meaning: meaningOf(form, language),
					with: map[glossary.Gloss]float32{}, links: map[glossary.Gloss]float32{},
				}
			}
			c := all[form]
			if listed && example.Source == givenSource {
				c.given = whole
			}
			if c.uses, c.listed = c.uses+p.weight, c.listed || listed; example.Original != "" {
				c.translated += p.weight
			}
			for _, gloss := range p.glosses {
				c.with[gloss] += p.weight
			}
			p.candidates = append(p.candidates, c)
		}
		pairs = append(pairs, p)
	}
	return all, pairs, nil
}

// link pairs off the words of each translation with its original's, the likeliest first
// (Melamed, 2000). So a word is not taken for the translation of what its neighbour translates.
func (e *english) link(pairs []pair) {
	type link struct {
		match
		word *candidate
	}
	for _, p := range pairs {
		var links []link
		for _, c := range p.candidates {
			for _, gloss := range p.glosses {
				links = append(links, link{match{gloss, c.meaning.Dot(&e.meanings[gloss]) + c.with[gloss]/(c.translated+3)/2}, c})
			}
		}
		slices.SortStableFunc(links, func(a, b link) int { return cmp.Compare(b.score, a.score) })
		for len(links) > 0 {
			best := links[0]
			best.word.links[best.gloss] += p.weight
			links = slices.DeleteFunc(links, func(l link) bool { return l.gloss == best.gloss || l.word == best.word })
		}
	}
}

// formsOf returns the stem of each word, and of each run of three or four Chinese or Japanese characters that the model knows as one.
func formsOf(words []*text.Word) map[string]string {
	forms := map[string]string{}
	for at, word := range words {
		if form, stem := glossary.FormOf(word); form != "" && (!word.Stop || at <= 0 || !glossary.EndsWord(words[at-1].Text, word.Text)) {
			forms[form] = stem
		}
		for end := at + 1; end < min(at+3, len(words)) && glossary.Overlap(words[end-1].Text, words[end].Text); end++ {
			if form, stem := phraseOf(words[at : end+1]); isOnePiece(form, word.Language) && !slices.ContainsFunc(words[at:end+1], func(w *text.Word) bool { return w.Stop }) {
				forms[form] = stem
			}
		}
	}
	return forms
}

func phraseOf(words []*text.Word) (form, stem string) {
	var texts, stems []string
	for _, word := range words {
		texts, stems = append(texts, word.Text), append(stems, word.Stem)
	}
	return glossary.Join(texts), strings.Join(stems, " ")
}

// glossesOf returns the distinct glosses of English words, and of pairs of them.
func (e *english) glossesOf(words []*text.Word) (glosses []glossary.Gloss) {
	for at, word := range words {
		glosses = append(glosses, e.byKey[glossary.EnglishKey(word.Text, word.Stem)])
		if at > 0 {
			glosses = append(glosses, e.byKey[words[at-1].Stem+" "+word.Stem])
		}
	}
	slices.Sort(glosses)
	return slices.DeleteFunc(slices.Compact(glosses), func(gloss glossary.Gloss) bool { return gloss == 0 })
}

// glossOf returns the English that a word means, or zero if that is in doubt. Where there are translations, they and the
// vectors must agree, for the vectors also put near each other words that are only related. Without, it takes a clear nearest.
func (e *english) glossOf(c *candidate, language text.Language) glossary.Gloss {
	const leastCosine, leastShare, leastSum, leastAlone, leastLead = 0.45, 0.35, 1.15, 0.75, 0.06
	if c.given != 0 {
		return c.given
	}
	known := isOnePiece(c.form, language)
	// A pair of characters that the model does not know most often straddles two words.
	if c.uses < 2 || !known && !c.listed && model.IsUnspaced(c.form) && c.uses < 20 {
		return 0
	}
	sense := func(gloss glossary.Gloss) glossary.Gloss { return cmp.Or(e.entries[gloss].Concept, gloss) }
	links := map[glossary.Gloss]float32{}
	for gloss, count := range c.links {
		links[sense(gloss)] += count
	}
	var best match
	for _, gloss := range slices.Sorted(maps.Keys(c.links)) {
		cosine, share := c.meaning.Dot(&e.meanings[gloss]), links[sense(gloss)]/(c.translated+1)
		if cosine >= leastCosine && share >= leastShare && cosine+share > max(best.score, leastSum) {
			best = match{gloss, cosine + share}
		}
	}
	if best.gloss != 0 || !known {
		return best.gloss
	}
	near := e.nearest(&c.meaning, 4)
	rival := slices.IndexFunc(near, func(m match) bool { return sense(m.gloss) != sense(near[0].gloss) })
	if near[0].score < leastAlone || rival > 0 && near[0].score-near[rival].score < leastLead || c.translated >= 4 && links[sense(near[0].gloss)] < c.translated/5 {
		return 0
	}
	return near[0].gloss
}
