package theme

import (
	"strings"

	"github.com/chorus/chorus/internal/glossary"
	"github.com/chorus/chorus/internal/text"
	"github.com/chorus/chorus/internal/wordnet"
)

// facts are what is known of a word whatever the group, packed into its memo.
type facts uint32

var factsMemo = text.NewMemo()

func factsOf(word *text.Word) facts { return facts(word.Recall(factsMemo, workOutFacts)) }

func workOutFacts(word *text.Word) uint32 { return uint32(roleOf(word)) | uint32(glossary.Of(word))<<8 }

func (f facts) role() role { return role(f) }

func (f facts) gloss() glossary.Gloss { return glossary.Gloss(f >> 8) }

// concept is what the word means in any language, or zero.
func (f facts) concept() glossary.Gloss { return f.gloss().Concept() }

// listed reports a word for what is a theme in any field, such as a price or a fault.
func (f facts) listed() bool { return f.gloss().Is(glossary.Listed) }

// nounFacts have a memo of their own, as most words are too rare to be asked for them.
type nounFacts uint32

var nounMemo = text.NewMemo()

func nounFactsOf(word *text.Word) nounFacts {
	return nounFacts(word.Recall(nounMemo, workOutNounFacts))
}

func workOutNounFacts(word *text.Word) uint32 {
	if word.Stop || word.Kind != text.Letters {
		return 0
	}
	kind, share := nounKindOf(word, factsOf(word).gloss())
	return uint32(kind) | uint32(share*100)<<8
}

func (f nounFacts) nounKind() nounKind { return nounKind(f) }

// nounShare is how likely the dictionary makes it that the word is a noun.
func (f nounFacts) nounShare() float64 { return float64(f>>8) / 100 }

// A nounKind says what it takes for a word to be a theme.
type nounKind uint8

const (
	// A plain word must be used as a noun.
	plain nounKind = iota
	// A measure, such as "wait" or "portion", must also often be judged.
	measure
	// An adjective, such as "light", must stand before a copula. So is marked what translates no noun.
	adjective
	// A generic noun, or a word that is no noun, is never one.
	neverTheme
)

func nounKindOf(word *text.Word, gloss glossary.Gloss) (kind nounKind, nounShare float32) {
	generic := genericIn(word.Language)
	if generic[word.Text] || generic[word.Stem] || word.Language == "" {
		return neverTheme, 0
	}
	if word.Language != text.English {
		return foreignKind(gloss)
	}
	switch entry := wordnet.Lookup(word.Text); {
	case gloss.Is(glossary.Listed):
		return plain, 1
	case len(word.Text) <= 2 || strings.ContainsAny(word.Text, "0123456789"):
		return neverTheme, 0 // initials, or a model's number
	case !entry.Known():
		return plain, 0.4
	case entry.Parts&wordnet.Noun == 0 || generic[entry.Lemma]:
		return neverTheme, 0
	case entry.Category == wordnet.Time || entry.Category == wordnet.Quantity:
		return measure, entry.NounShare
	case entry.Part == wordnet.Adjective:
		return adjective, entry.NounShare
	default:
		return plain, entry.NounShare
	}
}

// foreignKind judges a word that is not English by its gloss: what translates "because" or "thing" is no theme.
func foreignKind(gloss glossary.Gloss) (kind nounKind, nounShare float32) {
	switch {
	case gloss == 0:
		return plain, 0
	case gloss.Is(glossary.Empty):
		return neverTheme, 0
	case gloss.Concept() == 0:
		return adjective, 0
	}
	return nounKindOf(&text.Word{Text: gloss.String(), Language: text.English}, gloss)
}
