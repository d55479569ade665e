package main

import (
	"cmp"
	_ "embed" // the lists
	"iter"
	"maps"
	"slices"
	"strings"

	"github.com/chorus/chorus/internal/glossary"
	"github.com/chorus/chorus/internal/lang"
	"github.com/chorus/chorus/internal/model"
	"github.com/chorus/chorus/internal/text"
	"github.com/chorus/chorus/internal/wordnet"
)

var (
	//go:embed synonyms.txt
	synonyms string
	//go:embed kinds.txt
	kinds string
	//go:embed words.tsv
	givenWords string
)

// english is the glosses while they are chosen. Its slices are indexed by gloss.
type english struct {
	entries  []glossary.Entry
	meanings []model.Meaning
	byKey    map[string]glossary.Gloss
}

var isGeneric = lang.Set(func(text.Language) iter.Seq[string] {
	return lang.List{Subject: "themes", Name: "generic"}.Words(text.English)
})

// newEnglish makes a gloss of each stem that the examples use enough, in its commonest form.
func newEnglish(examples []example) (*english, error) {
	const fewestUses, fewestOfOthers = 6, 20
	e := &english{make([]glossary.Entry, 1), make([]model.Meaning, 1), map[string]glossary.Gloss{}}
	for family := range linesOf(synonyms) {
		for _, word := range family {
			entry := &e.entries[e.add(word)]
			entry.Concept, entry.Traits = e.byKey[keyOf(family[0])], entry.Traits|glossary.Listed
		}
	}
	var texts []string
	for _, example := range examples {
		texts = append(texts, example.Text)
	}
	words, err := wordsOf(texts, text.English)
	uses, stops := map[string]int{}, map[string]bool{}
	for index, example := range examples {
		for _, word := range words[index] {
			if uses[word.Text]++; strings.HasPrefix(example.Source, "parallel") {
				uses[word.Text] += fewestUses
			}
			stops[word.Text] = word.Stop
		}
	}
	for _, word := range slices.SortedFunc(maps.Keys(uses), func(a, b string) int { return cmp.Or(uses[b]-uses[a], cmp.Compare(a, b)) }) {
		names := !stops[word] && mayNameTheme(word)
		if uses[word] >= fewestUses && (names || uses[word] >= fewestOfOthers) && e.byKey[keyOf(word)] == 0 && isOnePiece(word, text.English) && !isBorrowed(word) {
			if gloss := e.add(word); names {
				e.entries[gloss].Concept = gloss
			} else if known := wordnet.Lookup(word); stops[word] || isGeneric(word) || isGeneric(known.Lemma) || known.Part == wordnet.Adverb {
				e.entries[gloss].Traits |= glossary.Empty
			}
		}
	}
	e.joinSynonyms()
	e.placeKinds()
	return e, err
}

// isBorrowed reports a word such as "prix" or "carte", which English texts use but which must name what it does at home.
func isBorrowed(word string) bool {
	return wordnet.Lookup(word).Frequency < 1 && strings.Contains(givenCells, "\t"+word+"\t") && !strings.Contains(givenCells, "\n"+word+"\t")
}

var givenCells = strings.ReplaceAll(givenWords, "|", "\t")

func mayNameTheme(word string) bool {
	entry := wordnet.Lookup(word)
	if isGeneric(word) || isGeneric(entry.Lemma) || len(word) <= 2 || strings.ContainsAny(word, "0123456789'") {
		return false
	}
	return !entry.Known() || entry.NounShare >= 0.2 || wordnet.Lookup(entry.Lemma).NounShare >= 0.3
}

// linesOf yields the words and phrases of each line that is no comment.
func linesOf(list string) iter.Seq[[]string] {
	return func(yield func([]string) bool) {
		for line := range strings.Lines(list) {
			words := strings.Fields(line)
			for at := range words {
				words[at] = strings.ReplaceAll(words[at], "-", " ")
			}
			if !strings.HasPrefix(line, "#") && !yield(words) {
				return
			}
		}
	}
}

func keyOf(phrase string) string {
	words := strings.Fields(phrase)
	stems := make([]string, len(words))
	for at, word := range words {
		stems[at] = text.Stem(word, text.English)
	}
	if len(words) == 1 {
		return glossary.EnglishKey(words[0], stems[0])
	}
	return strings.Join(stems, " ")
}

// add returns the gloss of a word or phrase, which it makes if there is none.
func (e *english) add(phrase string) glossary.Gloss {
	key := keyOf(phrase)
	if e.byKey[key] == 0 {
		entry := glossary.Entry{Text: phrase, Keys: map[text.Language][]glossary.Key{text.English: {{Text: key}}}}
		if known := wordnet.Lookup(phrase); known.Known() && (known.Parts&wordnet.Noun == 0 || known.Part == wordnet.Adjective) {
			entry.Traits = glossary.NoNoun
		}
		e.byKey[key] = glossary.Gloss(len(e.entries))
		e.entries, e.meanings = append(e.entries, entry), append(e.meanings, meaningOf(phrase, text.English))
	}
	return e.byKey[key]
}

// concept returns the concept of a word, which it makes one if it has none.
func (e *english) concept(word string) glossary.Gloss {
	gloss := e.add(word)
	e.entries[gloss].Concept = cmp.Or(e.entries[gloss].Concept, gloss)
	return e.entries[gloss].Concept
}

const givenSource = "given"

// given returns a column of words.tsv as examples.
func (e *english) given(column int) (examples []example) {
	for line := range strings.Lines(givenWords) {
		if cells := strings.Split(strings.TrimSuffix(line, "\n"), "\t"); line[0] != '#' {
			e.concept(strings.ReplaceAll(cells[0], "-", " "))
			for word := range strings.SplitSeq(cells[column], "|") {
				examples = append(examples, example{Source: givenSource, Text: word, Original: cells[0]})
			}
		}
	}
	return examples
}

// joinSynonyms joins nouns whose first sense in WordNet is the same and whose
// vectors are near. The vectors alone would join "breakfast" and "lunch".
func (e *english) joinSynonyms() {
	const leastCosine = 0.7
	firsts := map[wordnet.Synset][]glossary.Gloss{}
	for index := range e.entries {
		entry, known := &e.entries[index], wordnet.Lookup(e.entries[index].Text)
		if entry.Concept == 0 || known.Part != wordnet.Noun || known.NounShare < 0.8 || entry.Traits != 0 || len(known.Lemma) <= 3 {
			continue
		}
		for _, first := range firsts[known.Synset] {
			if e.meanings[first].Dot(&e.meanings[index]) >= leastCosine {
				entry.Concept = e.entries[first].Concept
				break
			}
		}
		firsts[known.Synset] = append(firsts[known.Synset], glossary.Gloss(index))
	}
}

// placeKinds gives concepts their broader ones.
func (e *english) placeKinds() {
	placed := map[glossary.Gloss]bool{}
	for line := range linesOf(kinds) {
		var broad glossary.Gloss
		if name := strings.Trim(line[0], ": "); name != "" {
			broad = e.concept(name)
		}
		var narrow []glossary.Gloss
		var roots []wordnet.Synset
		for _, word := range line[1:] {
			if root, found := strings.CutPrefix(word, "*"); found {
				roots = append(roots, wordnet.Lookup(root).Synset)
			} else {
				narrow = append(narrow, e.concept(word))
			}
		}
		listed := len(narrow)
		for at, kind := range append(narrow, e.kindsOf(roots, narrow)...) {
			if !placed[kind] && kind != broad && (at < listed || !strings.Contains("\n"+kinds, "\n"+e.entries[kind].Text+":")) {
				placed[kind], e.entries[kind].Broader = true, broad
			}
		}
	}
}

// kindsOf returns the concepts under some roots. WordNet's first sense is often not the reviewer's, and it lacks many
// words, so the nearest vectors vote: a few confirm its word, and most stand in for it with a plant, an animal or an unknown word.
func (e *english) kindsOf(roots []wordnet.Synset, listed []glossary.Gloss) (found []glossary.Gloss) {
	const voters, confirming, deciding = 10, 2, 4
	under := make([]bool, len(e.entries))
	for index, entry := range e.entries {
		under[index] = isUnder(wordnet.Lookup(entry.Text).Synset, roots) || slices.Contains(listed, entry.Concept)
	}
	for index, entry := range e.entries {
		known, needed := wordnet.Lookup(entry.Text), deciding
		if under[index] {
			needed = confirming
		} else if known.Known() && (known.Part != wordnet.Noun || !slices.Contains([]wordnet.Category{wordnet.Plant, wordnet.Animal, wordnet.Food}, known.Category)) {
			continue
		}
		if len(roots) == 0 || entry.Concept != glossary.Gloss(index) {
			continue
		}
		for _, voter := range e.nearest(&e.meanings[index], voters+1)[1:] {
			if under[voter.gloss] {
				needed--
			}
		}
		if needed <= 0 {
			found = append(found, entry.Concept)
		}
	}
	return found
}

func isUnder(synset wordnet.Synset, roots []wordnet.Synset) bool {
	return slices.Contains(roots, synset) || len(roots) > 0 && slices.ContainsFunc(synset.Parents(), func(parent wordnet.Synset) bool { return isUnder(parent, roots) })
}

// A match is a gloss, and how well it fits.
type match struct {
	gloss glossary.Gloss
	score float32
}

// nearest returns the count glosses whose meanings are nearest, the nearest first.
func (e *english) nearest(meaning *model.Meaning, count int) []match {
	best := make([]match, count)
	for index := range e.meanings {
		if cosine := meaning.Dot(&e.meanings[index]); cosine > best[count-1].score {
			at := slices.IndexFunc(best, func(m match) bool { return cosine > m.score })
			best = slices.Insert(best[:count-1], at, match{glossary.Gloss(index), cosine})
		}
	}
	return best
}
