package text

import (
	"slices"
	"strings"
	"sync"
	"unicode"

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
)

// scripts are taken for one language each.
var scripts = [...]struct {
	table    *unicode.RangeTable
	language Language
}{
	{unicode.Han, "zh"}, {unicode.Hangul, "ko"}, {unicode.Devanagari, "hi"}, {unicode.Thai, "th"},
	{unicode.Tamil, "ta"}, {unicode.Greek, "el"}, {unicode.Hebrew, "he"},
}

// languages lists those that are known by their spelling, English first, then
// those known by their letters, and last the unknown one.
var languages = sync.OnceValue(func() []Language {
	return append(slices.Clone(lang.Spelled()), "ja", "zh", "ko", "hi", "th", "ta", "el", "he", "be", "kk", "az", "")
})

func idOf(code Language) languageID { return languageID(slices.Index(languages(), code)) }

// ownLetters gives the language of each letter that no language near it has.
var ownLetters = sync.OnceValue(func() map[rune]languageID {
	owners := map[rune]languageID{}
	for code, letter := range lang.All(lang.List{Subject: "stop", Name: "own letters"}.Words) {
		owners[firstRune(letter)] = idOf(code)
	}
	return owners
})

// A hint is what one form says of its document's language.
type hint struct {
	doubts lang.Doubts
	// script is the language that its script is taken for, or spelled.
	script languageID
	// owner is the language that one of its letters belongs to, or spelled.
	owner languageID
}

func hintOf(word string) hint {
	found, first := hint{script: spelled, owner: spelled}, firstRune(word)
	for _, letter := range word {
		if isKana(letter) {
			found.owner = idOf("ja")
		} else if letter > 0x250 { // no accented Latin letter is one language's own
			if owner, owned := ownLetters()[letter]; owned {
				found.owner = owner
			}
		}
	}
	if unicode.IsDigit(first) && strings.IndexFunc(word, isHangul) < 0 || unicode.In(first, unicode.Latin, unicode.Cyrillic, unicode.Arabic) {
		found.doubts = lang.DoubtsOf(word)
		return found
	}
	found.script = idOf("")
	last := []rune(word)[len([]rune(word))-1]
	for _, script := range scripts {
		if unicode.Is(script.table, last) || script.language == "zh" && isKana(last) {
			found.script = idOf(script.language)
		}
	}
	return found
}

func (l *lexicon) hintOf(form int32) *hint {
	if l.forms[form].hint == nil {
		l.forms[form].hint = new(hintOf(l.forms[form].text))
	}
	return l.forms[form].hint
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
			hint := l.hintOf(id)
			doubts.Add(&hint.doubts)
			if l.traits[id]&isEnglishStop != 0 {
				doubts.Add(&hint.doubts) // other languages borrow English nouns, and seldom these
			}
			inScript[hint.script]++
			owned[hint.owner]++
			words++
		}
	}
	// Writers in other scripts borrow Latin words, and seldom the other way about.
	best, count := mostOf(inScript[:spelled], words-int(inScript[spelled]))
	if 3*count < words {
		best, count = bestSpelled(&doubts), int(inScript[spelled])
		fitsBadly := doubts.Of(int(best)) > usualDoubt*(count+2)
		if best == englishID && hardlyEnglish || fitsBadly && (best != englishID || !mostlyEnglish) {
			best = idOf("")
		}
	}
	if owner, letters := mostOf(owned[:spelled], words-int(owned[spelled])); letters > 0 && 8*letters >= count && 8*letters >= words {
		return owner
	}
	return best
}

// mostOf returns the highest of counts that add up to total, and its language.
func mostOf(counts []int16, total int) (languageID, int) {
	if total == 0 {
		return idOf(""), 0
	}
	most := slices.Max(counts)
	return languageID(slices.Index(counts, most)), int(most)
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
	for id := 1; id < len(lang.Spelled()); id++ {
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
