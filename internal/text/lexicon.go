package text

import (
	"github.com/chorus/chorus/internal/lang"
	"github.com/chorus/chorus/internal/wordnet"
)

// A lexicon remembers what has been worked out about each distinct token. It
// belongs to one goroutine at a time, so a look-up takes no lock.
type lexicon struct {
	extraStops map[string]bool

	formIDs map[string]int32
	forms   []form
	// traits is indexed by form id. It is read for every token, so it stands
	// apart from forms to stay in the processor's cache.
	traits []traits
	// recent maps a short word's packed bytes to its form, ahead of formIDs.
	recent [1 << recentBits]struct {
		letters uint64
		form    int32
	}

	words []*Word
	// wordsByForm gives each form, in each language, its index in words plus one.
	wordsByForm [mostLanguages][]int32
}

const recentBits = 13

// A form is a lower-case token whose language is not yet known.
type form struct {
	text  string
	kind  Kind
	clues clues
	// hint is worked out only for a document that is not plainly English.
	hint *hint
	// parts are the forms that a contraction stands for; the second may be noForm.
	parts [2]int32
}

const noForm = -1

// traits are the facts about a form that the scanner acts on.
type traits uint16

const (
	isWord traits = 1 << iota
	isEnglish
	isEnglishStop
	isContraction
	isConjunction
	mayOpen
	// cuesReply marks the first word of one of an owner's phrases.
	cuesReply
	// inFormula holds once formulaKnown is set.
	inFormula
	formulaKnown
)

func newLexicon(extraStops map[string]bool) *lexicon {
	const usualForms = 4096
	return &lexicon{
		extraStops: extraStops,
		formIDs:    make(map[string]int32, usualForms),
		forms:      make([]form, 0, usualForms),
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
		added.clues = englishClues()[token]
		facts = traitsOf(token, added.clues)
	}
	id := int32(len(l.forms))
	l.formIDs[token] = id
	l.forms, l.traits = append(l.forms, added), append(l.traits, facts)
	return id
}

func traitsOf(word string, clues clues) traits {
	facts := isWord
	if stopsIn(English)[word] != 0 {
		facts |= isEnglish | isEnglishStop
	} else if clues&newWord != 0 || wordnet.Lookup(word).Known() {
		facts |= isEnglish
	}
	if replyPatterns()[word] != nil {
		facts |= cuesReply
	}
	if clues&conjunction != 0 {
		facts |= isConjunction
	}
	if clues&opener != 0 {
		facts |= mayOpen
	}
	return facts
}

// wordsIn returns a language's part of wordsByForm, with a place for every form.
func (l *lexicon) wordsIn(language languageID) []int32 {
	words := &l.wordsByForm[language]
	*words = append(*words, make([]int32, len(l.forms)-len(*words))...)
	return *words
}

var stopsIn = lang.Classes("stop", map[string]uint8{"words": 1})

// wordOf returns a form as it is read in a language.
func (l *lexicon) wordOf(id int32, language languageID) *Word {
	place := &l.wordsIn(language)[id]
	if *place == 0 {
		l.words = append(l.words, l.newWord(id, language))
		*place = int32(len(l.words))
	}
	return l.words[*place-1]
}

func (l *lexicon) newWord(id int32, language languageID) *Word {
	form, code := &l.forms[id], languages()[language]
	word := &Word{Text: form.text, Stem: form.text, Language: code, Kind: form.kind}
	switch form.kind {
	case Letters:
		word.Stem, word.Unlisted = Stem(form.text, code), code == English && l.traits[id]&isEnglish == 0
		word.Stop = len(form.text) == 1 || isUnspacedStop(form.text) || l.traits[id]&isEnglishStop != 0 && (code == English || code == "") ||
			code != English && (stopsIn(code)[form.text] != 0 || code == Korean && stopsIn(code)[word.Stem] != 0)
	case Emoji, Punctuation:
		word.Stop = true
	case Number:
	}
	word.Stop = word.Stop || l.extraStops[word.Text] || l.extraStops[word.Stem]
	return word
}
