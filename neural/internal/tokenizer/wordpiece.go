package tokenizer

import (
	"errors"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

const (
	continuation = "##"
	// maxWordRunes is the length past which BERT takes a word as unknown.
	maxWordRunes = 100
)

type wordPiece struct {
	vocabulary
	unknown                           int32
	lowercase, stripAccents, splitHan bool
}

// ParseVocabulary reads BERT's vocab.txt. A nil stripAccents follows lowercase.
func ParseVocabulary(content []byte, lowercase bool, stripAccents *bool) (*Tokenizer, error) {
	var pieces []string
	for line := range strings.Lines(string(content)) {
		pieces = append(pieces, strings.TrimRight(line, "\r\n"))
	}
	return newWordPiece(pieces, lowercase, stripAccents)
}

func newWordPiece(pieces []string, lowercase bool, stripAccents *bool) (*Tokenizer, error) {
	w := &wordPiece{vocabulary: newVocabulary(pieces), lowercase: lowercase, stripAccents: lowercase, splitHan: true}
	if stripAccents != nil {
		w.stripAccents = *stripAccents
	}
	var ok bool
	if w.unknown, ok = w.ids["[UNK]"]; !ok {
		return nil, errors.New("the vocabulary has no [UNK]")
	}
	t, err := assemble(w, w.vocabulary, "[CLS]", "[SEP]")
	if err != nil {
		return nil, err
	}
	for _, piece := range []string{"[UNK]", "[PAD]", "[MASK]"} {
		if id, ok := w.ids[piece]; ok {
			t.special[id] = true
		}
	}
	return t, nil
}

// A word is what BERT cuts into pieces: normalised, with its bytes in the source.
type word struct {
	text       string
	start, end int
}

// words splits at white space, and around each punctuation mark and Han character.
func (w *wordPiece) words(text string) []word {
	var words []word
	var letters []byte
	var start, end int
	flush := func() {
		if len(letters) > 0 {
			words, letters = append(words, word{string(letters), start, end}), letters[:0]
		}
	}
	for at, original := range text {
		for _, r := range w.normalise(original) {
			alone := isPunctuation(r) || w.splitHan && isHan(r)
			if alone || r == ' ' {
				flush()
			}
			if len(letters) == 0 {
				start = at
			}
			if r != ' ' {
				letters, end = utf8.AppendRune(letters, r), at+utf8.RuneLen(original)
			}
			if alone {
				flush()
			}
		}
	}
	flush()
	return words
}

func (w *wordPiece) normalise(r rune) string {
	switch {
	case r == '\t' || r == '\n' || r == '\r':
		return " "
	case r == utf8.RuneError || unicode.In(r, unicode.Cc, unicode.Cf, unicode.Co):
		return ""
	case unicode.IsSpace(r):
		return " "
	}
	s := string(r)
	if w.stripAccents && r >= utf8.RuneSelf {
		s = strings.Map(func(part rune) rune {
			if unicode.Is(unicode.Mn, part) {
				return -1
			}
			return part
		}, norm.NFD.String(s))
	}
	if w.lowercase {
		s = strings.ToLower(s)
	}
	return s
}

func isPunctuation(r rune) bool {
	return unicode.IsPunct(r) || r < utf8.RuneSelf && unicode.IsSymbol(r)
}

// isHan keeps to the blocks that BERT was trained with, which are fewer than unicode.Han's.
func isHan(r rune) bool {
	return 0x3400 <= r && r <= 0x4DBF || 0x4E00 <= r && r <= 0x9FFF || 0xF900 <= r && r <= 0xFAFF ||
		0x20000 <= r && r <= 0x2A6DF || 0x2A700 <= r && r <= 0x2B81F || 0x2B920 <= r && r <= 0x2CEAF ||
		0x2F800 <= r && r <= 0x2FA1F
}

func (w *wordPiece) Encode(text string) []Token {
	var tokens []Token
	for _, word := range w.words(text) {
		tokens = w.appendPieces(tokens, word)
	}
	return tokens
}

// appendPieces takes the longest piece that matches, again and again.
func (w *wordPiece) appendPieces(tokens []Token, word word) []Token {
	before := len(tokens)
	unknown := Token{w.unknown, word.start, word.end}
	if utf8.RuneCountInString(word.text) > maxWordRunes {
		return append(tokens, unknown)
	}
	for rest, prefix := word.text, ""; rest != ""; prefix = continuation {
		end := len(rest)
		for ; end > 0; end-- {
			if id, ok := w.ids[prefix+rest[:end]]; ok {
				tokens = append(tokens, Token{id, word.start, word.end})
				break
			}
		}
		if end == 0 {
			return append(tokens[:before], unknown)
		}
		rest = rest[end:]
	}
	return tokens
}

func (*wordPiece) join(pieces []string) string {
	return strings.ReplaceAll(strings.Join(pieces, " "), " "+continuation, "")
}
