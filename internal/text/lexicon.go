package text

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/chorus/chorus/internal/wordnet"
)

// A lexicon remembers what has been worked out about each distinct token. It
// belongs to one goroutine at a time, so a look-up takes no lock.
type lexicon struct {
	extraStops map[string]bool

	formIDs map[string]int32
	forms   []form
	// traits and englishWords are indexed by form id. They are read for every
	// token, so they stand apart from forms to stay in the processor's cache.
	traits       []traits
	englishWords []int32
	// recent maps a short word's packed bytes to its form, ahead of formIDs.
	recent [1 << recentBits]struct {
		letters uint64
		form    int32
	}

	words        []*Word
	foreignWords map[foreignForm]int32
}

const recentBits = 13

// A form is a lower-case token whose language is not yet known.
type form struct {
	text   string
	kind   Kind
	clues  clues
	stopIn languageSet
	script languageSet
	// parts are the forms that a contraction stands for; the second may be noForm.
	parts [2]int32
}

const noForm = -1

type foreignForm struct {
	form     int32
	language languageID
}

// traits are the facts about a form that the scanner acts on.
type traits uint8

const (
	isWord traits = 1 << iota
	isEnglish
	isEnglishStop
	isContraction
	isSecondPerson
	isConjunction
	mayOpen
)

func newLexicon(extraStops map[string]bool) *lexicon {
	const usualForms = 4096
	return &lexicon{
		extraStops:   extraStops,
		formIDs:      make(map[string]int32, usualForms),
		forms:        make([]form, 0, usualForms),
		foreignWords: map[foreignForm]int32{},
	}
}

// shortForm returns the form of a token of up to eight bytes, packed from the low byte up.
func (l *lexicon) shortForm(letters uint64, kind Kind) int32 {
	slot := &l.recent[letters*0x9E3779B97F4A7C15>>(64-recentBits)]
	if slot.letters != letters {
		word := make([]byte, 0, 8)
		for rest := letters; rest != 0; rest >>= 8 {
			word = append(word, byte(rest))
		}
		slot.letters, slot.form = letters, l.formOf(word, kind)
	}
	return slot.form
}

func (l *lexicon) formOf(token []byte, kind Kind) int32 {
	if id, known := l.formIDs[string(token)]; known {
		return id
	}
	return l.addForm(string(token), kind)
}

func (l *lexicon) addForm(token string, kind Kind) int32 {
	added := form{text: token, kind: kind, parts: [2]int32{noForm, noForm}}
	var facts traits
	if first, second, found := expandContraction(token); found && kind == Letters {
		facts = isContraction
		added.parts[0] = l.formOf([]byte(first), Letters)
		if second != "" {
			added.parts[1] = l.formOf([]byte(second), Letters)
		}
	} else if kind == Letters {
		added.stopIn, added.script, added.clues = stopLanguages()[token], scriptOf(token), englishClues()[token]
		facts = traitsOf(token, added.stopIn, added.clues)
	}
	id := int32(len(l.forms))
	l.formIDs[token] = id
	l.forms, l.traits, l.englishWords = append(l.forms, added), append(l.traits, facts), append(l.englishWords, -1)
	return id
}

func traitsOf(word string, stopIn languageSet, clues clues) traits {
	facts := isWord
	if stopIn.has(englishID) {
		facts |= isEnglish | isEnglishStop
	} else if clues&newWord != 0 || wordnet.Lookup(word).Known() {
		facts |= isEnglish
	}
	if word == "you" || word == "your" {
		facts |= isSecondPerson
	}
	if clues&conjunction != 0 {
		facts |= isConjunction
	}
	if clues&opener != 0 {
		facts |= mayOpen
	}
	return facts
}

// scriptOf returns the language that a word's script gives away, if any.
func scriptOf(word string) languageSet {
	first, _ := utf8.DecodeRuneInString(word)
	if first < 0x370 {
		return 0
	}
	if strings.ContainsFunc(word, isKana) {
		return 1 << idOf("ja")
	}
	for _, script := range []struct {
		table    *unicode.RangeTable
		language Language
	}{
		{unicode.Han, "zh"}, {unicode.Cyrillic, "ru"}, {unicode.Arabic, "ar"}, {unicode.Devanagari, "hi"},
		{unicode.Hangul, "ko"}, {unicode.Thai, "th"}, {unicode.Tamil, "ta"}, {unicode.Greek, "el"}, {unicode.Hebrew, "he"},
	} {
		if unicode.Is(script.table, first) {
			return 1 << idOf(script.language)
		}
	}
	return 0
}

// wordOf returns the index in l.words of a form read in a language.
func (l *lexicon) wordOf(id int32, language languageID) int32 {
	if language == englishID {
		if l.englishWords[id] < 0 {
			l.englishWords[id] = l.addWord(id, language)
		}
		return l.englishWords[id]
	}
	word, known := l.foreignWords[foreignForm{id, language}]
	if !known {
		word = l.addWord(id, language)
		l.foreignWords[foreignForm{id, language}] = word
	}
	return word
}

func (l *lexicon) addWord(id int32, language languageID) int32 {
	form := &l.forms[id]
	word := &Word{Text: form.text, Stem: form.text, Language: languages[language].code, Kind: form.kind}
	switch form.kind {
	case Letters:
		word.Stem, word.Unlisted = language.stem(form.text), language == englishID && l.traits[id]&isEnglish == 0
		word.Stop = form.stopIn.has(language) || len(form.text) == 1 || isUnspacedStop(form.text) ||
			language == unknownID && form.stopIn.has(englishID)
	case Emoji, Punctuation:
		word.Stop = true
	case Number:
	}
	word.Stop = word.Stop || l.extraStops[word.Text] || l.extraStops[word.Stem]
	l.words = append(l.words, word)
	return int32(len(l.words) - 1)
}
