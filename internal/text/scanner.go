package text

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/chorus/chorus/internal/lang"
)

// A run of words is cut when it passes one of these, at its first pause after
// shortestPiece words if it has one.
const (
	longestSentence       = 60
	longestSentenceTokens = 200
	longestSentenceBytes  = 1500
	shortestPiece         = 14
	longestWordBytes      = 60
)

// A scanner splits one document at a time into sentences and tokens, in one
// pass. This file reads the tokens; boundary.go decides where sentences end.
type scanner struct {
	*lexicon
	// tokens holds form ids, and sentences index it.
	tokens    []int32
	sentences []Sentence
	asides    []Aside

	text   string
	at     int
	layout layout
	// open is the sentence being read. Its Start is negative between sentences.
	open Sentence
	// section is the heading that the sentences stand under.
	section Flags
	// pause is where to cut the open sentence if it runs on; zero if nowhere.
	pause int
	// lastWord bounds the latest word in text.
	lastWord struct{ start, end int }
	// seen gathers the traits of the document's words.
	seen traits
	// brackets are where those open that may hold a translator's marker.
	brackets []int
	// foreign holds the clues of the document's language, once that is known and is not English.
	foreign map[string]clues
	// listNumber is that of the last item of a numbered list.
	listNumber int

	owners []ownersWords
	lower  []byte
}

// split reads a document into sentences, and returns its language. It is read
// again in the rare case that what the first reading found changes the rules.
func (s *scanner) split(text string) lang.ID {
	start, end := 0, len(text)
	s.foreign = nil
	s.scan(text, start)
	if from, to, found := s.translatedPart(text); found {
		start, end = from, to
		s.scan(text[:end], start)
	}
	language := s.detectLanguage(s.tokens)
	if language != englishID && len(s.sentences) > 1 {
		if s.foreign = cluesIn(language.Code()); s.endsAtAbbreviation() {
			s.scan(text[:end], start)
		}
	}
	if end-start < len(text) {
		s.noteAside(text, 0, start, Translation)
		s.noteAside(text, end, len(text), Translation)
	}
	return language
}

func (s *scanner) scan(text string, start int) {
	s.tokens, s.sentences, s.asides = s.tokens[:0], s.sentences[:0], s.asides[:0]
	s.text, s.section, s.seen, s.brackets, s.listNumber = withoutExpander(text), 0, 0, s.brackets[:0], 0
	s.layout, s.open = layoutOf(s.text[min(start, len(s.text)):]), Sentence{}
	s.dropOpen(start)
	s.readTokens()
	s.finish()
}

func (s *scanner) readTokens() {
	for s.at < len(s.text) {
		switch b := s.text[s.at]; {
		case b == ' ':
			s.at++
			continue
		case isLetter(b):
			if !s.plainWords() {
				s.word()
			}
		case b == '.' && s.plainFullStop():
		case b == ',' && s.open.Start >= 0:
			s.clauseMark(",", 1)
		case isDigit(b):
			s.word()
		case b < utf8.RuneSelf:
			s.symbol(rune(b), 1)
		default:
			s.wideRune()
		}
		if s.open.Length > longestSentence || len(s.tokens)-int(s.open.From) > longestSentenceTokens ||
			s.open.Start >= 0 && s.at-int(s.open.Start) > longestSentenceBytes {
			s.cutRunOn()
		}
	}
}

// word reads any word or number in a script with spaces.
func (s *scanner) word() {
	if length := addressLength(s.text[s.at:]); length > 0 {
		s.extend(s.at + length)
		return
	}
	kind, lowerRun, end := Number, 0, s.at
	s.lower = s.lower[:0]
scan:
	for end < len(s.text) && len(s.lower) < longestWordBytes {
		r, size := utf8.DecodeRuneInString(s.text[end:])
		switch {
		case 'a' <= r && r <= 'z':
			s.lower, kind = append(s.lower, byte(r)), Letters
			lowerRun++
		case r == filler:
		case lang.IsWordRune(r) && !s.garbledAt(end):
			if lowerRun >= 3 && lowerRun == end-s.at && startsCapitalized(s.text[end:]) {
				// A lost line break, as in "for sureDear guest"; not "YouTube" or "iPad".
				s.addWord(s.formOf(s.lower, kind), end)
				s.endSentence()
				return
			}
			s.lower = utf8.AppendRune(s.lower, unicode.ToLower(r))
			if !unicode.IsDigit(r) {
				kind = Letters
			}
		case lang.IsApostrophe(r) && kind == Letters && startsSpacedLetter(s.text[end+size:]):
			s.lower = append(s.lower, '\'')
		case (r == '.' || r == ',' || r == ':') && isDigit(s.text[end-1]) && isDigit(s.byteAt(end+1)):
			s.lower = append(s.lower, byte(r))
		default:
			break scan
		}
		end += size
	}
	s.addWord(s.formOf(s.lower, kind), end)
}

// addWord takes the text up to end as one word.
func (s *scanner) addWord(form int32, end int) {
	traits := s.traits[form]
	if traits&mayOpen != 0 && isUpper(s.text[s.at]) && s.open.Length >= 2 && s.opensUnmarked(end) {
		s.endSentence()
	}
	if traits&isConjunction != 0 {
		s.markPause()
	}
	s.lastWord.start, s.lastWord.end = s.at, end
	s.extend(end)
	s.open.Length++
	s.addToken(form, traits)
}

func (s *scanner) addToken(form int32, traits traits) {
	if traits&isContraction == 0 {
		s.tokens, s.seen = append(s.tokens, form), s.seen|traits
		return
	}
	for _, part := range s.forms[form].parts {
		if part != noForm {
			s.addToken(part, s.traits[part])
		}
	}
}

// addMark adds a token of punctuation or an emoji, unless it repeats the last.
func (s *scanner) addMark(mark string, kind Kind) {
	key := packedToken{head: uint64(mark[0])}
	for at := 1; at < len(mark); at++ {
		key.head |= uint64(mark[at]) << (8 * at)
	}
	form := s.packedForm(key, kind)
	if count := len(s.tokens); count == int(s.open.From) || s.tokens[count-1] != form {
		s.tokens = append(s.tokens, form)
	}
}

// extend makes the text up to end part of the open sentence.
func (s *scanner) extend(end int) {
	if s.open.Start < 0 {
		s.open.Start = int32(s.at)
	}
	s.at, s.open.End = end, int32(end)
}

func (s *scanner) wideRune() {
	r, size := utf8.DecodeRuneInString(s.text[s.at:])
	switch {
	case s.garbledAt(s.at):
		s.open.Flags |= Garbled
		s.extend(s.at + size)
	case lang.IsUnspaced(r):
		s.unspacedRun()
	case lang.IsWordRune(r) && !unicode.IsMark(r):
		s.word()
	default:
		s.symbol(lang.Narrow(r), size)
	}
}

// symbol reads a character that is no part of a word.
func (s *scanner) symbol(r rune, size int) {
	rest := s.text[s.at:]
	switch {
	case r == '\n' || r == '\r':
		s.lineBreak()
	case r == filler || unicode.IsSpace(r) || unicode.In(r, unicode.Cf, unicode.Mn):
		s.at += size
	case r == '.' || r == '!' || r == '?' || r == '…':
		s.terminator()
	case emoticonLength(rest) > 0:
		s.emoji(strings.Replace(rest[:emoticonLength(rest)], "-", "", 1), emoticonLength(rest))
	case lang.IsEmoji(r):
		s.emoji(rest[:size], size)
	case r == ':' && s.heading(size):
	case s.open.Start < 0 && strings.ContainsRune("-*•·>+–—,;:)", r) && !isDigit(s.byteAt(s.at+size)):
		s.at += size // a bullet, or the remains of an earlier sentence
	case r == ')' && s.isListNumber():
		s.dropOpen(s.at + size)
	case r == ',' || r == ';' || r == ':' || r == '(' || r == ')':
		s.clauseMark(string(r), size)
	case r == '–' || r == '—' || r == '-' && (s.lastWord.end != s.at || !isAlphanumeric(s.byteAt(s.at+1))):
		s.clauseMark("-", size)
	case r == '@' && s.lastWord.end == s.at:
		s.extend(s.at + unbrokenLength(rest))
	default:
		if unicode.IsControl(r) && r >= 0x80 {
			s.open.Flags |= Garbled
		}
		s.extend(s.at + size)
	}
}

func (s *scanner) clauseMark(mark string, size int) {
	s.extend(s.at + size)
	s.addMark(mark, Punctuation)
	if mark != "(" {
		s.markPause()
	} else if !isLower(s.byteAt(s.at)) && !isDigit(s.byteAt(s.at)) {
		s.brackets = append(s.brackets, s.at-size)
	}
}

// garbledAt reports a character that was lost or decoded with the wrong table:
// U+FFFD, or the bytes of UTF-8 read as Windows-1252 or Mac Roman.
func (s *scanner) garbledAt(at int) bool {
	r, size := utf8.DecodeRuneInString(s.text[at:])
	next, _ := utf8.DecodeRuneInString(s.text[at+size:])
	return r == utf8.RuneError || r == '‚' && next == 'Ä' || r == 'ï' && next == '¿' || r == 'â' && next == '€' || r == 'ð' && next == 'Ÿ' ||
		(r == 'Ã' || r == 'Â') && 0x80 <= next && next <= 0xbf
}

// byteAt returns a space for a place outside the text.
func (s *scanner) byteAt(at int) byte {
	if uint(at) < uint(len(s.text)) {
		return s.text[at]
	}
	return ' '
}
