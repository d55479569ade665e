package text

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/chorus/chorus/internal/lang"
	"github.com/chorus/chorus/internal/text/formula"
	"github.com/chorus/chorus/internal/wordnet"
)

// A lexicon remembers what has been worked out about each distinct token. It
// belongs to one goroutine at a time, so a look-up takes no lock.
type lexicon struct {
	extraStops map[string]bool

	formTable
	forms []form
	// traits is indexed by form id. It is read for every token, so it stands
	// apart from forms to stay in the processor's cache.
	traits     []traits
	identifier lang.Identifier

	// latest gives each form its word in the language that it was last read in,
	// and earlier holds the words that were displaced from there.
	latest  []reading
	earlier map[formIn]reading
	// free and letters are room for the next words, so that the commonest, which come first, lie together.
	free    []Word
	letters strings.Builder
}

// A reading is a form as a word of one language, and its id in the corpus that last used it.
type reading struct {
	word  *Word
	stamp stamp
	id    int32
}

// A stamp is the number of a corpus times lang.IDs, plus a language.
type stamp uint32

func (s stamp) language() lang.ID { return lang.ID(s % lang.IDs) }

type formIn struct {
	form     int32
	language lang.ID
}

// A form is a lower-case token whose language is not yet known.
type form struct {
	text  string
	kind  Kind
	clues clues
	hint  lang.Hint
	// parts are the forms that a contraction stands for; the second may be noForm.
	parts [2]int32
}

const noForm = -1

// traits are the facts about a form that the scanner acts on.
type traits uint16

const (
	isWord traits = 1 << iota
	isEnglish
	// isListed marks any word of the dictionary, and isEnglish those that speak for English.
	isListed
	isEnglishStop
	isContraction
	isConjunction
	mayOpen
	mayAbbreviate
	// cuesReply marks the first word of one of an owner's phrases.
	cuesReply
	// inFormula holds once formulaKnown is set.
	inFormula
	formulaKnown
)

func newLexicon(extraStops map[string]bool) *lexicon {
	const usualForms = 2048
	l := &lexicon{
		extraStops: extraStops,
		slots:      make([]slot, usualForms),
		long:       map[string]int32{},
		earlier:    map[formIn]reading{},
		forms:      make([]form, 0, usualForms),
	}
	clear(l.recent[:]) // as matrix.Zeros does
	return l
}

func (l *lexicon) keep(token []byte) string {
	if l.letters.Cap()-l.letters.Len() < len(token) {
		l.letters.Reset()
		l.letters.Grow(max(len(token), 4096))
	}
	l.letters.Write(token)
	return l.letters.String()[l.letters.Len()-len(token):]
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
	if len(l.forms) == cap(l.forms) { // append would copy five times as much
		l.forms, l.latest = slices.Grow(l.forms, len(l.forms)), slices.Grow(l.latest, len(l.forms))
	}
	l.forms, l.traits, l.latest = append(l.forms, added), append(l.traits, facts), append(l.latest, reading{})
	return id
}

func traitsOf(word string, clues clues) traits {
	facts := isWord
	if stopsIn(English)[word] != 0 {
		facts |= isListed | isEnglish | isEnglishStop
	} else if clues&newWord != 0 || utf8.RuneCountInString(word) == len(word) && wordnet.Has(word) {
		// The dictionary's rare short words are other languages' commonest: "pas", "de", "est".
		const short = 3
		if facts |= isListed; len(word) > short || clues&newWord != 0 || wordnet.Lookup(word).Frequency >= 1 {
			facts |= isEnglish
		}
	}
	if formula.OpensReplyPhrase(word) {
		facts |= cuesReply
	}
	if clues&conjunction != 0 {
		facts |= isConjunction
	}
	if clues&(title|abbreviation|beforeNumber) != 0 {
		facts |= mayAbbreviate
	}
	if clues&opener != 0 {
		facts |= mayOpen
	}
	return facts
}

const stopWord, spared uint8 = 1, 2

var stopsIn = lang.Classes("stop", map[string]uint8{"words": stopWord, "spared": spared})

// readIn makes a language the latest of a form.
func (l *lexicon) readIn(id int32, language lang.ID) {
	latest := &l.latest[id]
	if latest.word != nil {
		l.earlier[formIn{id, latest.stamp.language()}] = *latest
		*latest = l.earlier[formIn{id, language}]
	}
	if latest.word == nil {
		*latest = reading{word: l.newWord(id, language), stamp: stamp(language)}
	}
}

func (l *lexicon) newWord(id int32, language lang.ID) *Word {
	form, code := &l.forms[id], language.Code()
	if len(l.free) == 0 {
		l.free = make([]Word, 256)
	}
	word := &l.free[0]
	word.Text, word.Stem, word.Language, word.Kind, l.free = form.text, form.text, code, form.kind, l.free[1:]
	switch form.kind {
	case Letters:
		word.Stem, word.Unlisted = Stem(form.text, code), code == English && l.traits[id]&isListed == 0
		word.Stop = len(form.text) == 1 || l.traits[id]&isEnglishStop != 0 && (code == English || code == "") ||
			isUnspacedStop(form.text, code) || code != English && isForeignStop(word)
	case Emoji, Punctuation:
		word.Stop = true
	case Number:
	}
	word.Stop = word.Stop || l.extraStops[word.Text] || l.extraStops[word.Stem]
	return word
}

func isForeignStop(word *Word) bool {
	stops := stopsIn(word.Language)
	letter, size := utf8.DecodeRuneInString(word.Text)
	return size == len(word.Text) && unicode.IsLower(letter) || stops[word.Text]&stopWord != 0 || word.Language == lang.Korean && stops[word.Stem]&stopWord != 0
}
