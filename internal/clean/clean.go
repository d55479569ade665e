// Package clean decides which words count as the same when sentences are
// compared: by stem, lemma or meaning, with or without mended spelling. It
// never changes what is quoted.
package clean

import (
	"cmp"

	"github.com/chorus/chorus/internal/text"
	"github.com/chorus/chorus/internal/wordbag"
	"github.com/chorus/chorus/internal/wordnet"
)

// A Form is what a word is reduced to. Lemmas and synsets are English, and
// words of other languages keep their stems.
type Form string

// The forms. Synsets makes synonyms one term, named by the first of them to occur.
const (
	Stems   Form = "stems"
	Lemmas  Form = "lemmas"
	Words   Form = "words"
	Synsets Form = "synsets"
)

// A Cleaner reduces the words of one corpus to terms.
type Cleaner struct {
	form Form
	// mended is nil unless spelling is corrected.
	mended map[*text.Word]*text.Word
	names  map[wordnet.Synset]string
}

// New returns a Cleaner for the words of corpus. An empty form means Stems.
func New(corpus *text.Corpus, form Form, spelling bool) *Cleaner {
	c := &Cleaner{form: form}
	if spelling {
		c.mended = corrections(corpus)
	}
	if form == Synsets {
		c.names = map[wordnet.Synset]string{}
	}
	return c
}

// Term returns the term that a word stands for, or "" for a stop word.
func (c *Cleaner) Term(word *text.Word) string {
	word = c.mend(word)
	switch {
	case word.Stop:
		return ""
	case c.form == Words:
		return word.Text
	case c.form != Lemmas && c.form != Synsets || !mayBeEnglish(word):
		return wordbag.Stems(word)
	}
	entry := wordnet.Lookup(word.Text)
	if c.form == Lemmas || !entry.Known() {
		return cmp.Or(entry.Lemma, word.Text)
	}
	if c.names[entry.Synset] == "" {
		c.names[entry.Synset] = entry.Lemma
	}
	return c.names[entry.Synset]
}

var nounMemo = text.NewMemo()

// IsNoun reports whether a word is most often a noun. Words that WordNet lacks
// count, as they are mostly names, and so does all of another language.
func (c *Cleaner) IsNoun(word *text.Word) bool {
	return c.mend(word).Recall(nounMemo, func(word *text.Word) uint32 {
		if entry := entryOf(word); !word.Stop && word.Kind == text.Letters && (!entry.Known() || entry.Part == wordnet.Noun) {
			return 1
		}
		return 0
	}) == 1
}

func (c *Cleaner) mend(word *text.Word) *text.Word {
	if c.mended == nil {
		return word
	}
	return cmp.Or(c.mended[word], word)
}

func entryOf(word *text.Word) wordnet.Entry {
	if !mayBeEnglish(word) {
		return wordnet.Entry{}
	}
	return wordnet.Lookup(word.Text)
}

func mayBeEnglish(word *text.Word) bool { return word.Language == text.English || word.Language == "" }
