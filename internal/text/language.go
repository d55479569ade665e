package text

import (
	"cmp"
	"slices"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/chorus/chorus/internal/lang"
)

// A languageID is an index into languages.
type languageID uint8

const (
	englishID languageID = 0
	// mostLanguages has room for all of languages.
	mostLanguages = 64
	// spelled stands for whichever language a word's spelling points to.
	spelled languageID = mostLanguages - 1

	unknownID             = spelled - languageID(len(lettered))
	japaneseID, chineseID = unknownID + 1, unknownID + 2
)

// lettered are the languages that are known by their letters, and the unknown one.
var lettered = [...]Language{"", "ja", "zh", "ko", "hi", "th", "ta", "el", "he", "be", "kk", "az"}

// scripts are taken for one language each, in the order of lettered from Chinese on.
var scripts = [...]*unicode.RangeTable{unicode.Han, unicode.Hangul, unicode.Devanagari, unicode.Thai, unicode.Tamil, unicode.Greek, unicode.Hebrew}

// languages lists those that are known by their spelling, English first, and then lettered.
var languages = sync.OnceValue(func() []Language {
	all := make([]Language, mostLanguages)
	copy(all, lang.Spelled())
	copy(all[unknownID:], lettered[:])
	return all
})

// ownLetters gives the language of each letter that no language near it has.
var ownLetters = sync.OnceValue(func() map[rune]languageID {
	owners := map[rune]languageID{}
	for code, letter := range lang.All(lang.List{Subject: "stop", Name: "own letters"}.Words) {
		owners[firstRune(letter)] = languageID(slices.Index(languages(), code))
	}
	return owners
})

// A hint is what one form says of its document's language. It is zero until a
// document that is not plainly English asks.
type hint struct {
	// doubts is an index into the lexicon's, and is 0 for a word in a script of one language.
	doubts int32
	// script is the language that its script is taken for, or spelled.
	script languageID
	// owner is the language that one of its letters belongs to, or spelled.
	owner languageID
}

func (l *lexicon) newHint(word string) hint {
	found := hint{script: spelled, owner: spelled}
	// The last letter tells the script, as words such as "3일" and "wifi가" start in another.
	last, _ := utf8.DecodeLastRuneInString(word)
	switch {
	case isHangul(last):
		return hint{script: chineseID + 1, owner: spelled}
	case isKana(last):
		return hint{script: chineseID, owner: japaneseID}
	case last < 0x370 || unicode.In(last, unicode.Cyrillic, unicode.Arabic, unicode.Latin, unicode.Inherited):
		found.doubts, l.doubts = int32(len(l.doubts)), append(l.doubts, lang.DoubtsOf(word))
	default:
		found.script = unknownID
		if at := slices.IndexFunc(scripts[:], func(script *unicode.RangeTable) bool { return unicode.Is(script, last) }); at >= 0 {
			found.script = chineseID + languageID(at)
		}
	}
	for _, letter := range word {
		if isKana(letter) {
			found.owner = japaneseID
		} else if letter > 0x250 { // no accented Latin letter is one language's own
			found.owner = cmp.Or(ownLetters()[letter], found.owner)
		}
	}
	return found
}

// detectLanguage weighs a document's words. Most documents are plainly English,
// by the dictionary. For the rest the script decides, or else the spelling.
func (l *lexicon) detectLanguage(forms []int32) languageID {
	var words, englishWords int
	for _, id := range forms {
		traits := l.traits[id]
		words += int(traits & isWord)
		englishWords += int(traits & isEnglish / isEnglish)
	}
	if 5*englishWords >= 4*words && (words >= 8 || englishWords == words) {
		return englishID // also a document of only emoji or numbers
	}
	var doubts lang.Doubts
	var inScript, owned [mostLanguages]int16
	mostlyEnglish, hardlyEnglish := 2*englishWords >= words, 3*englishWords < words && words >= 8
	words = 0
	for _, id := range forms[:min(len(forms), lang.MostWords/2)] {
		if l.traits[id]&isWord != 0 {
			hint := &l.forms[id].hint
			if hint.script == englishID {
				*hint = l.newHint(l.forms[id].text)
			}
			doubts.Add(&l.doubts[hint.doubts])
			if l.traits[id]&isEnglishStop != 0 {
				doubts.Add(&l.doubts[hint.doubts]) // other languages borrow English nouns, and seldom these
			}
			inScript[hint.script]++
			owned[hint.owner]++
			words++
		}
	}
	// Writers in other scripts borrow Latin words, and seldom the other way about.
	best, count := mostOf(&inScript)
	if 3*count < words {
		best, count = bestSpelled(&doubts), int(inScript[spelled])
		fitsBadly := doubts.Of(int(best)) > usualDoubt*(count+2)
		if best == englishID && hardlyEnglish || fitsBadly && (best != englishID || !mostlyEnglish) {
			best = unknownID
		}
	}
	if owner, letters := mostOf(&owned); letters > 0 && 8*letters >= words {
		return owner
	}
	return best
}

// mostOf returns the lettered language with the highest count, and the count.
func mostOf(counts *[mostLanguages]int16) (best languageID, most int) {
	best = unknownID
	for id := unknownID; id < spelled; id++ {
		if int(counts[id]) > most {
			best, most = id, int(counts[id])
		}
	}
	return best, most
}

const (
	// commonLanguages is how many of languages, from the first, most reviews are in.
	commonLanguages = 11
	// The doubt that a review is not in English, and that it is not even in a common language.
	foreignDoubt, rareDoubt = 2 * lang.Nat, 5 * lang.Nat
	// usualDoubt is the most for each word of a text in a language that is known.
	usualDoubt = 5 * lang.Nat / 2
)

func bestSpelled(doubts *lang.Doubts) languageID {
	best, least := 0, doubts.Of(0)
	for id, count := 1, len(lang.Spelled()); id < count; id++ {
		doubt := doubts.Of(id) + foreignDoubt
		if id >= commonLanguages {
			doubt += rareDoubt - foreignDoubt
		}
		if doubt < least {
			best, least = id, doubt
		}
	}
	return languageID(best)
}
