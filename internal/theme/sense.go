package theme

import (
	"slices"
	"strings"
	"sync"

	"github.com/chorus/chorus/internal/glossary"
	"github.com/chorus/chorus/internal/text"
)

// A sense says when an English word that has several means its theme. The lists
// in internal/lang explain each part.
type sense struct {
	// forms are the only ones that do, if any are listed.
	forms []string
	// cues are stems, one of which its document must have, if any are listed.
	cues map[string]bool
	// idioms are the phrases in which it does not.
	idioms []idiom
}

// An idiom is the words before and after one, each with its alternatives.
type idiom struct{ before, after [][]string }

// senses is indexed by stem.
var senses = sync.OnceValue(func() map[string]*sense {
	all := map[string]*sense{}
	of := func(word string) *sense {
		stem := text.Stem(word, text.English)
		if all[stem] == nil {
			all[stem] = &sense{}
		}
		return all[stem]
	}
	for word := range list("only as written").Words(text.English) {
		of(word).forms = append(of(word).forms, word)
	}
	for line := range list("cues").Lines(text.English) {
		word, cues, _ := strings.Cut(line, ":")
		of(word).cues = map[string]bool{}
		for cue := range strings.FieldsSeq(cues) {
			of(word).cues[cue] = true
		}
	}
	for line := range list("idioms").Lines(text.English) {
		word, phrases, _ := strings.Cut(line, ":")
		for phrase := range strings.SplitSeq(phrases, ",") {
			before, after, _ := strings.Cut(phrase, "_")
			of(word).idioms = append(of(word).idioms, idiom{alternatives(before), alternatives(after)})
		}
	}
	return all
})

func alternatives(phrase string) (words [][]string) {
	for word := range strings.FieldsSeq(phrase) {
		words = append(words, strings.Split(word, "|"))
	}
	return words
}

// meansOtherwise reports whether the token at a place in a sentence has another
// sense than its theme's: "can't wait" is no wait, and "Italian fare" no price.
func meansOtherwise(corpus *text.Corpus, sentence text.Sentence, at int32) bool {
	word := corpus.Words[corpus.Tokens[at]]
	if word.Language == "ja" {
		return at > sentence.From && glossary.EndsWord(corpus.Words[corpus.Tokens[at-1]].Text, word.Text)
	}
	sense := senses()[word.Stem]
	if sense == nil {
		return false
	}
	fits := func(words [][]string, from int32) bool {
		to := from + int32(len(words))
		return sentence.From <= from && to <= sentence.To && slices.EqualFunc(words, corpus.Tokens[from:to],
			func(choices []string, id int32) bool { return slices.Contains(choices, corpus.Words[id].Text) })
	}
	if sense.forms != nil && !slices.Contains(sense.forms, word.Text) ||
		slices.ContainsFunc(sense.idioms, func(i idiom) bool { return fits(i.before, at-int32(len(i.before))) && fits(i.after, at+1) }) {
		return true
	}
	const reach = 60 // tokens on either side, within the document
	document := corpus.Documents[sentence.Document]
	near := corpus.Tokens[max(at-reach, corpus.Sentences[document.From].From):min(at+reach, corpus.Sentences[document.To-1].To)]
	return sense.cues != nil && !slices.ContainsFunc(near, func(id int32) bool { return sense.cues[corpus.Words[id].Text] })
}
