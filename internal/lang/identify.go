package lang

import (
	"cmp"
	"slices"
	"sync"
	"unicode"
	"unicode/utf8"
)

// An ID is a language in six bits. English is 0.
type ID uint8

const (
	// IDs is more than any ID.
	IDs = 64
	// bySpelling stands for whichever language a word's spelling points to.
	bySpelling ID = IDs - 1

	unknownID                       = bySpelling - ID(len(lettered))
	japaneseID, chineseID, koreanID = unknownID + 1, unknownID + 2, unknownID + 3
)

// lettered are the languages that are known by their letters, and the unknown one.
var lettered = [...]Code{"", "ja", "zh", "ko", "hi", "th", "ta", "el", "he", "be", "kk", "az"}

// scripts are taken for one language each, in the order of lettered from Chinese on.
var scripts = [...]*unicode.RangeTable{unicode.Han, unicode.Hangul, unicode.Devanagari, unicode.Thai, unicode.Tamil, unicode.Greek, unicode.Hebrew}

// codes is indexed by ID: the languages that are known by their spelling, and at the end lettered.
var codes = sync.OnceValue(func() []Code {
	all := make([]Code, IDs)
	copy(all, spelled())
	copy(all[unknownID:], lettered[:])
	return all
})

// Code is empty for a language that is not known.
func (id ID) Code() Code { return codes()[id] }

// ownLetters gives the language of each letter that no language near it has.
var ownLetters = sync.OnceValue(func() map[rune]ID {
	owners := map[rune]ID{}
	for code, letter := range All(List{"stop", "own letters"}.Words) {
		owners[[]rune(letter)[0]] = ID(slices.Index(codes(), code))
	}
	return owners
})

// A Hint remembers what one word says of its text's language. It starts as zero.
type Hint struct {
	// doubts is an index into the Identifier's, plus one, and is 0 for a word in a script of one language.
	doubts int32
	// script is the language that its script is taken for, and owner the one
	// that some letter of it belongs to. Either may be bySpelling.
	script, owner ID
}

// An Identifier tells the language of one text after another, by the script of
// its words or else their spelling. Its zero value is ready for the first.
type Identifier struct {
	// spellings holds the doubts of all the words that it has given hints.
	spellings []doubts

	sum             doubts
	inScript, owned [IDs]int16
	words           int
}

// MostWords is how many words of a text can be added.
const MostWords = 0xffff / mostDoubt / 2

// Add counts in a lower-case word. An English function word weighs double, as
// other languages borrow English nouns, and seldom those.
func (i *Identifier) Add(word string, hint *Hint, isEnglishStop bool) {
	if *hint == (Hint{}) {
		*hint = i.hintOf(word)
	}
	if hint.doubts > 0 {
		if i.sum.add(&i.spellings[hint.doubts-1]); isEnglishStop {
			i.sum.add(&i.spellings[hint.doubts-1])
		}
	}
	i.inScript[hint.script]++
	i.owned[hint.owner]++
	i.words++
}

func (i *Identifier) hintOf(word string) Hint {
	hint := Hint{script: bySpelling, owner: bySpelling}
	// The last letter tells the script, as words such as "3일" and "wifi가" start in another.
	switch last, _ := utf8.DecodeLastRuneInString(word); {
	case IsHangul(last):
		return Hint{script: koreanID, owner: bySpelling}
	case isKana(last):
		return Hint{script: chineseID, owner: japaneseID}
	case last < 0x370 || unicode.In(last, unicode.Cyrillic, unicode.Arabic, unicode.Latin, unicode.Inherited):
		if len(i.spellings) == cap(i.spellings) {
			i.spellings = slices.Grow(i.spellings, len(i.spellings)) // append would copy five times as much
		}
		i.spellings = append(i.spellings, doubtsOf(word))
		hint.doubts = int32(len(i.spellings))
	default:
		hint.script = unknownID
		if at := slices.IndexFunc(scripts[:], func(script *unicode.RangeTable) bool { return unicode.Is(script, last) }); at >= 0 {
			hint.script = chineseID + ID(at)
		}
	}
	for _, letter := range word {
		if isKana(letter) {
			hint.owner = japaneseID
		} else if letter > 0x250 { // no accented Latin letter is one language's own
			hint.owner = cmp.Or(ownLetters()[letter], hint.owner)
		}
	}
	return hint
}

const (
	// commonLanguages is how many IDs, from the first, most reviews are in.
	commonLanguages = 11
	// The doubt that a review is not in English, and that it is not even in a common language.
	foreignDoubt, rareDoubt = 2 * nat, 5 * nat
	// usualDoubt is the most for each word of a text in a language that is known.
	usualDoubt = 5 * nat / 2
)

// Decide returns the language of the words added since it was last called. Of
// all the text's words, the English dictionary has englishWords.
func (i *Identifier) Decide(words, englishWords int) ID {
	defer func() { *i = Identifier{spellings: i.spellings} }()
	if owner, count := mostOf(&i.owned); count > 0 && 8*count >= i.words {
		return owner
	}
	// Writers in other scripts borrow Latin words, and seldom the other way about.
	if script, count := mostOf(&i.inScript); 3*count >= i.words {
		return script
	}
	best, least := 0, i.sum.of(0)
	for id, count := 1, len(spelled()); id < count; id++ {
		doubt := i.sum.of(id) + foreignDoubt
		if id >= commonLanguages {
			doubt += rareDoubt - foreignDoubt
		}
		if doubt < least {
			best, least = id, doubt
		}
	}
	fitsBadly := i.sum.of(best) > usualDoubt*(int(i.inScript[bySpelling])+2)
	if best == 0 {
		fitsBadly = fitsBadly && 2*englishWords < words || 3*englishWords < words && words >= 8
	}
	if fitsBadly {
		return unknownID
	}
	return ID(best)
}

// mostOf returns the lettered language with the highest count, and the count.
func mostOf(counts *[IDs]int16) (best ID, most int) {
	best = unknownID
	for id := unknownID; id < bySpelling; id++ {
		if int(counts[id]) > most {
			best, most = id, int(counts[id])
		}
	}
	return best, most
}
