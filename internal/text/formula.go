package text

import (
	"bytes"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/chorus/chorus/internal/lang"
)

// A formula is a sentence that is wholly made of listed phrases, in any order:
// "I have no further comments at this time". One word more and it is an
// opinion: "I have no further use for it". Its value is the lists that its
// phrases are from, which internal/lang/data/en/asides.txt explains.
type formula uint16

const (
	blank formula = 1 << iota
	denial
	answer
	filling
	thanks
	closing
	greeting
	courtesy
	posting
	notice
	translatedMark
	originalMark
)

func (f formula) kind() AsideKind {
	switch f &^= filling; {
	case f&(blank|denial|answer) != 0:
		if f&^(blank|denial|answer|thanks) == 0 && (f&blank != 0 || f&denial != 0 && f&answer != 0) {
			return NonAnswer
		}
	case f&(posting|notice) != 0:
		return Automated
	case f&translatedMark != 0:
		return Translation
	case f&(thanks|closing|greeting) != 0:
		return SignOff
	}
	return 0
}

// formulaPhrases holds the phrases of all languages together, as a word or two
// seldom tell which they are in. Each word of a phrase is a key too.
var formulaPhrases = sync.OnceValue(func() map[string]formula {
	const usualKeys = 3500
	phrases := make(map[string]formula, usualKeys)
	var folded []byte
	for index, name := range []string{
		"blanks", "denials", "answers", "fillers", "thanks", "closings", "greetings", "courtesies", "postings", "notices", "translated", "original",
	} {
		for _, phrase := range lang.All(lang.List{Subject: "asides", Name: name}.Phrases) {
			if folded = fold(folded[:0], phrase); string(folded) != phrase {
				phrase = string(folded)
			}
			phrases[phrase] = 1 << index
			for word := range strings.SplitSeq(phrase, " ") {
				phrases[word] |= 0
			}
		}
	}
	return phrases
})

// fold appends the words of a text in lower case, without accents, and with one
// space between. Where spaces are absent or loosely used, each character is a word.
func fold(folded []byte, text string) []byte {
	parted := false
	for at, r := range text {
		alone := false
		switch {
		case r == filler || 0x300 <= r && r < 0x370:
			continue
		case r < utf8.RuneSelf && isAlphanumeric(byte(r)):
			r |= 0x20
		case r < utf8.RuneSelf || !unicode.In(r, unicode.L, unicode.M, unicode.N) || r >= 0xfe00 && r <= 0xfe0f:
			parted = true
			continue
		case r > 0x500:
			alone = isHangul(r) || isUnspaced(r)
		default:
			if parts := norm.NFD.PropertiesString(text[at:]).Decomposition(); parts != nil {
				r, _ = utf8.DecodeRune(parts)
			}
			if r = unicode.ToLower(r); r == 'ı' {
				r = 'i'
			}
		}
		if (parted || alone) && len(folded) > 0 {
			folded = append(folded, ' ')
		}
		folded, parted = utf8.AppendRune(folded, r), alone
	}
	return folded
}

// mayBeFormula reports a form that some listed phrase holds.
func (s *scanner) mayBeFormula(form int32) bool {
	if s.traits[form]&formulaKnown == 0 {
		s.lookUpInFormulas(form)
	}
	return s.traits[form]&inFormula != 0
}

func (s *scanner) lookUpInFormulas(form int32) {
	s.lower = fold(s.lower[:0], s.forms[form].text)
	s.traits[form] |= formulaKnown
	for word := range bytes.FieldsSeq(s.lower) {
		if _, listed := formulaPhrases()[string(word)]; !listed {
			return
		}
	}
	s.traits[form] |= inFormula
}

const (
	longestFormula, longestPhraseBytes = 18, 80
	// longestName is the most words that name someone after "Regards" or "Dear".
	longestName = 3
)

// formulaIn returns the formula that a sentence is, or 0.
func (s *scanner) formulaIn(tokens []int32, source string) formula {
	listed := 0
	for listed < len(tokens) && s.mayBeFormula(tokens[listed]) {
		listed++
	}
	unlisted := len(tokens) - listed
	if listed == 0 || unlisted > longestName+1 ||
		unlisted > 0 && !unicode.IsUpper(firstRune(source[strings.LastIndexByte(source, ' ')+1:])) {
		return 0
	}
	parts, rest := s.tile(source)
	if rest > 0 {
		words := strings.Fields(source)
		name := max(len(words)-rest, 0)
		// "Thanks Uber" is praise, and "Thanks, Sam" a signature.
		signed := parts&closing != 0 || rest == 1 && name > 0 && (strings.HasSuffix(words[name-1], ",") || parts&greeting != 0 && strings.HasSuffix(source, ","))
		if !signed || parts.kind() != SignOff || !isName(strings.Join(words[name:], " "), longestName) {
			return 0
		}
	}
	if parts.kind() == 0 {
		return 0
	}
	return parts
}

// tile covers a text with listed phrases, the longest first. It returns their
// lists, and the number of words from the first that none covers.
func (s *scanner) tile(text string) (parts formula, rest int) {
	s.lower = fold(s.lower[:0], text)
	phrases := formulaPhrases()
	for words := s.lower; len(words) > 0; {
		end := min(len(words), longestPhraseBytes)
		for end < len(words) && words[end] != ' ' {
			end++
		}
		for end > 0 && phrases[string(words[:end])] == 0 {
			end = bytes.LastIndexByte(words[:end], ' ')
		}
		if end <= 0 {
			return parts, bytes.Count(words, []byte(" ")) + 1
		}
		parts, words = parts|phrases[string(words[:end])], words[min(end+1, len(words)):]
	}
	return parts, 0
}
