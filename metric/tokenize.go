package metric

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Tokenize splits text as rouge-score does. A word is a run of a-z and 0-9
// after lower-casing, so "café" is "caf" and "don’t" is two words; those of
// four characters or more are stemmed. A line is a sentence.
//
// When words in other scripts than Latin are a quarter of the text or more,
// they count too: a character at a time in scripts written without spaces,
// such as Chinese. Fewer are dropped, as rouge-score drops them, so that a
// stray "ツ" does not move a score on English text.
func (s *Scorer) Tokenize(text string) Text {
	tokens, _ := s.tokenize(text)
	return tokens
}

// tokenize also reports whether words in other scripts were counted.
func (s *Scorer) tokenize(text string) (Text, bool) {
	tokens, others := s.scan(text, true)
	if others > 0 && 4*others < tokens.Len() {
		tokens, others = s.scan(text, false)
	}
	return tokens, others > 0
}

// scan returns the words of text, and how many are in other scripts than Latin.
func (s *Scorer) scan(text string, otherScripts bool) (tokens Text, others int) {
	tokens.words = make([]int32, 0, len(text)/4+1)
	for at := 0; at < len(text); {
		if id, size := s.shortWord(text[at:]); size > 0 {
			tokens.words, at = append(tokens.words, id), at+size
			continue
		}
		if word, end := latinWord(s.word[:0], text, at); len(word) > 0 {
			tokens.words = append(tokens.words, s.stemID(word))
			s.word, at = word, end
			continue
		}
		r, size := utf8.DecodeRuneInString(text[at:])
		switch {
		case r == '\n':
			tokens.endLine()
		case otherScripts && inOtherScript(r):
			s.word, size = otherWord(s.word[:0], text[at:])
			tokens.words = append(tokens.words, s.id(string(s.word)))
			others++
		}
		at += size
	}
	tokens.endLine()
	return tokens, others
}

// A recentWord is a word of up to eight bytes, packed into a number, and its id.
type recentWord struct {
	letters uint64
	id      int32
}

const recentBits = 13

// shortWord reads a short ASCII word and the space after it, if text starts
// with one. Most words are such, and a small cache spares them the map.
func (s *Scorer) shortWord(text string) (id int32, size int) {
	var letters uint64
	for size < len(text) && isAlphanumeric(text[size]) {
		letters, size = letters<<8|uint64(text[size]|0x20), size+1
	}
	if size == 0 || size > 8 || size < len(text) && text[size] >= utf8.RuneSelf {
		return 0, 0
	}
	if s.recent == nil {
		s.recent = new([1 << recentBits]recentWord)
	}
	recent := &s.recent[letters*goldenRatio>>(64-recentBits)]
	if recent.letters != letters {
		s.word, _ = latinWord(s.word[:0], text, 0)
		*recent = recentWord{letters, s.stemID(s.word)}
	}
	if size < len(text) && text[size] == ' ' {
		size++
	}
	return recent.id, size
}

func isAlphanumeric(c byte) bool { return (c|0x20)-'a' < 26 || c-'0' < 10 }

// The only two characters outside ASCII whose lower case is inside it. In
// Python the first becomes "i" and a combining dot, which ends the word.
const (
	dottedCapitalI = "\u0130"
	kelvinSign     = "\u212a"
)

// latinWord appends the lower case of the word that starts at text[at], if any.
func latinWord(word []byte, text string, at int) (_ []byte, end int) {
	for at < len(text) {
		switch c := text[at]; {
		case isAlphanumeric(c):
			word, at = append(word, c|0x20), at+1
		case c < utf8.RuneSelf:
			return word, at
		case strings.HasPrefix(text[at:], kelvinSign):
			word, at = append(word, 'k'), at+len(kelvinSign)
		case strings.HasPrefix(text[at:], dottedCapitalI):
			return append(word, 'i'), at + len(dottedCapitalI)
		default:
			return word, at
		}
	}
	return word, at
}

func (s *Scorer) stemID(word []byte) int32 {
	id, known := s.spellings[string(word)]
	if !known {
		if s.spellings == nil {
			s.spellings = map[string]int32{}
		}
		spelling := string(word)
		stem := spelling
		if !s.Unstemmed && len(word) > 3 {
			stem = porter(spelling)
		}
		id = s.id(stem)
		s.spellings[spelling] = id
	}
	return id
}

// otherWord appends the case-folded word at the start of text, with its marks.
func otherWord(word []byte, text string) (_ []byte, size int) {
	alone := false
	for at, r := range text {
		if at == 0 {
			alone = unspaced(r)
		} else if !unicode.IsMark(r) && (alone || !inOtherScript(r) || unspaced(r)) {
			return word, at
		}
		// Going by way of the capital makes the two Greek sigmas one.
		word = utf8.AppendRune(word, unicode.ToLower(unicode.ToUpper(r)))
	}
	return word, len(text)
}

// Below these there is no need to search the Unicode tables.
const (
	firstGreek = 0x370
	firstThai  = 0xe00
)

func inOtherScript(r rune) bool {
	return r >= firstGreek && (unicode.IsLetter(r) || unicode.IsDigit(r)) && !unicode.In(r, unicode.Latin, unicode.Common)
}

// unspaced reports whether r's script leaves no space between words.
func unspaced(r rune) bool {
	return r >= firstThai && unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana,
		unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar, unicode.Tibetan)
}

// pythonSpace is the white space of Python's str.split.
func pythonSpace(r rune) bool { return unicode.IsSpace(r) || '\x1c' <= r && r <= '\x1f' }
