package text

import (
	"math/bits"
	"slices"
	"sync"

	"github.com/blevesearch/snowballstem"
	"github.com/blevesearch/snowballstem/arabic"
	"github.com/blevesearch/snowballstem/danish"
	"github.com/blevesearch/snowballstem/dutch"
	"github.com/blevesearch/snowballstem/english"
	"github.com/blevesearch/snowballstem/finnish"
	"github.com/blevesearch/snowballstem/french"
	"github.com/blevesearch/snowballstem/german"
	"github.com/blevesearch/snowballstem/hungarian"
	"github.com/blevesearch/snowballstem/irish"
	"github.com/blevesearch/snowballstem/italian"
	"github.com/blevesearch/snowballstem/norwegian"
	"github.com/blevesearch/snowballstem/portuguese"
	"github.com/blevesearch/snowballstem/romanian"
	"github.com/blevesearch/snowballstem/russian"
	"github.com/blevesearch/snowballstem/spanish"
	"github.com/blevesearch/snowballstem/swedish"
	"github.com/blevesearch/snowballstem/tamil"
	"github.com/blevesearch/snowballstem/turkish"

	"github.com/chorus/chorus/internal/lang"
)

type languageTools struct {
	code Language
	stem func(*snowballstem.Env) bool
}

// languages are in order of how often reviews use them, which settles ties.
var languages = [...]languageTools{
	{English, english.Stem}, {"es", spanish.Stem}, {"fr", french.Stem}, {"de", german.Stem},
	{"it", italian.Stem}, {"pt", portuguese.Stem}, {"nl", dutch.Stem}, {"ru", russian.Stem},
	{"tr", turkish.Stem}, {"pl", nil}, {"sv", swedish.Stem}, {"da", danish.Stem},
	{"no", norwegian.Stem}, {"fi", finnish.Stem}, {"ro", romanian.Stem}, {"hu", hungarian.Stem},
	{"id", nil}, {"ar", arabic.Stem}, {"hi", nil}, {"ga", irish.Stem},
	{"ta", tamil.Stem}, {"zh", nil}, {"ja", nil}, {"ko", nil}, {"th", nil}, {"el", nil}, {"he", nil},
	{"", nil},
}

// A languageID is an index into languages.
type languageID uint8

const (
	englishID languageID = 0
	unknownID            = languageID(len(languages) - 1)
)

func idOf(code Language) languageID {
	if id := slices.IndexFunc(languages[:], func(l languageTools) bool { return l.code == code }); id >= 0 {
		return languageID(id)
	}
	return unknownID
}

// A languageSet has a bit for each languageID.
type languageSet uint32

func (s languageSet) has(id languageID) bool { return s>>id&1 != 0 }

// Stem returns the Snowball stem of a lower-case word, or the word itself in
// a language that has no stemmer.
func Stem(word string, language Language) string { return idOf(language).stem(word) }

func (id languageID) stem(word string) string {
	if languages[id].stem == nil {
		return word
	}
	if id == englishID && (word == "added" || word == "adding") {
		return "add" // this version of Snowball gives "ad", and so counts them as adverts
	}
	env := snowballstem.NewEnv(word)
	languages[id].stem(env)
	if env.Current() == "" {
		return word
	}
	return env.Current()
}

// stopLanguages gives each stop word the languages that it is one in.
var stopLanguages = sync.OnceValue(func() map[string]languageSet {
	sets := make(map[string]languageSet, 4096)
	for id, language := range languages {
		for word := range (lang.List{Subject: "stop", Name: "words"}).Words(language.code) {
			sets[word] |= 1 << id
		}
	}
	return sets
})

// detectLanguage weighs a document's words. A stop word speaks for each of its
// languages, a script for its own, and a word of the English dictionary half
// as loudly for English.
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
	var votes [len(languages)]int
	onlyEnglish := false
	for _, id := range forms {
		form := &l.forms[id]
		onlyEnglish = onlyEnglish || form.stopIn == 1<<englishID
		for set := form.stopIn | form.script; set != 0; set &= set - 1 {
			votes[bits.TrailingZeros32(uint32(set))] += 2
		}
		if l.traits[id]&isEnglish != 0 && !form.stopIn.has(englishID) {
			votes[englishID]++
		}
	}
	if japanese, chinese := idOf("ja"), idOf("zh"); 5*votes[japanese] > votes[chinese] {
		votes[japanese] += votes[chinese] // kanji are Han characters too
	}
	// "Handy kam defekt an" has two English words, but none that only English has.
	if 3*englishWords < 2*words && (!onlyEnglish || 3*englishWords < words) {
		votes[englishID] = 0
	}
	best := slices.Index(votes[:], slices.Max(votes[:]))
	if votes[best] == 0 || 3*votes[best] < words {
		return unknownID
	}
	return languageID(best)
}
