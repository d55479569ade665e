package theme

import (
	"strings"

	"github.com/chorus/chorus/internal/text"
	"github.com/chorus/chorus/internal/wordnet"
)

// facts are what is known of a word whatever the group, packed into its memo.
type facts uint32

var factsMemo = text.NewMemo()

func factsOf(word *text.Word) facts { return facts(word.Recall(factsMemo, workOutFacts)) }

func workOutFacts(word *text.Word) uint32 {
	packed := uint32(roleOf(word))
	if !word.Stop && word.Kind == text.Letters {
		family := 0
		if word.Language == text.English {
			family = familyNumber(word.Stem)
		}
		kind, share := nounKindOf(word, family > 0)
		packed |= uint32(kind)<<10 | uint32(share*100)<<12 | uint32(family)<<20
	}
	return packed
}

func (f facts) role() role         { return role(f) }
func (f facts) nounKind() nounKind { return nounKind(f >> 10 & 3) }

// nounShare is how likely the dictionary makes it that the word is a noun.
func (f facts) nounShare() float64 { return float64(f>>12&0xff) / 100 }

// family returns the phrases that mean the same as the word, or nil.
func (f facts) family() [][]string { return families().phrases[f>>20] }

// A nounKind says what it takes for a word to be a theme.
type nounKind uint8

const (
	// A plain word must be used as a noun.
	plain nounKind = iota
	// A measure, such as "wait" or "portion", must also often be judged.
	measure
	// An adjective, such as "light", must stand before a copula.
	adjective
	// A generic noun, or a word that is no noun, is never one.
	neverTheme
)

func nounKindOf(word *text.Word, inFamily bool) (kind nounKind, nounShare float32) {
	generic := genericIn(word.Language)
	if generic[word.Text] || generic[word.Stem] || word.Language == "" {
		return neverTheme, 0
	}
	if word.Language != text.English {
		return plain, 0
	}
	switch entry := wordnet.Lookup(word.Text); {
	case inFamily:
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
