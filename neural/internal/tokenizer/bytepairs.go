package tokenizer

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// maxWordBytes cuts endless words, since merging takes time quadratic in a word's length.
const maxWordBytes = 1024

type merge struct{ rank, id int32 }

// bytePairs is GPT-2's encoding: bytes, merged pair by pair in a learned order.
type bytePairs struct {
	word    *regexp.Regexp
	idOf    [256]int32
	byteOf  map[rune]byte
	mergeOf map[[2]int32]merge
}

// ParseBytePairs reads a vocab.json and a merges.txt.
func ParseBytePairs(vocab json.RawMessage, merges string) (*Tokenizer, error) {
	var pairs [][2]string
	for line := range strings.Lines(merges) {
		if pair := strings.Fields(line); len(pair) == 2 && !strings.HasPrefix(line, "#version") {
			pairs = append(pairs, [2]string(pair))
		}
	}
	t, err := newBytePairs(vocab, pairs)
	if err != nil {
		return nil, err
	}
	for _, control := range []string{"<pad>", "<unk>", "<mask>"} {
		if id, ok := t.ids[control]; ok {
			t.special[id] = true
		}
	}
	return t, nil
}

func newBytePairs(vocab json.RawMessage, pairs [][2]string) (*Tokenizer, error) {
	pieces, err := piecesByID(vocab)
	if err != nil {
		return nil, err
	}
	v := newVocabulary(pieces)
	const space = `\s\v\x{85}\pZ`
	b := &bytePairs{
		word:   regexp.MustCompile(`^(?:'(?:[stmd]|re|ve|ll)| ?\pL+| ?\pN+| ?[^` + space + `\pL\pN]+|[` + space + `]+)`),
		byteOf: map[rune]byte{}, mergeOf: map[[2]int32]merge{},
	}
	// The vocabulary spells a visible byte as itself, and the others as U+0100 and up.
	standIn := rune(256)
	for value := range rune(256) {
		r := value
		if !unicode.IsPrint(r) || r == ' ' {
			r, standIn = standIn, standIn+1
		}
		b.idOf[value], b.byteOf[r] = v.ids[string(r)], byte(value)
	}
	for rank, pair := range pairs {
		id, ok := v.ids[pair[0]+pair[1]]
		if !ok {
			return nil, fmt.Errorf("the merge %q is not in the vocabulary", pair)
		}
		b.mergeOf[[2]int32{v.ids[pair[0]], v.ids[pair[1]]}] = merge{int32(rank), id}
	}
	return assemble(b, v, "<s>", "</s>")
}

// parseMerges reads both forms that the format has: "a b" and ["a", "b"].
func parseMerges(content json.RawMessage) ([][2]string, error) {
	var lines []string
	var pairs [][2]string
	if json.Unmarshal(content, &lines) != nil {
		err := json.Unmarshal(content, &pairs)
		return pairs, err
	}
	for _, line := range lines {
		left, right, _ := strings.Cut(line, " ")
		pairs = append(pairs, [2]string{left, right})
	}
	return pairs, nil
}

func (b *bytePairs) Encode(text string) []Token {
	var tokens []Token
	for start := 0; start < len(text); {
		word := b.word.FindString(text[start:min(len(text), start+maxWordBytes)])
		// A run of white space leaves its last character to the next word.
		if last, size := utf8.DecodeLastRuneInString(word); unicode.IsSpace(last) && size < len(word) && start+len(word) < len(text) {
			word = word[:len(word)-size]
		}
		end := start + len(word)
		if len(word) > 1 && word[0] == ' ' {
			start++ // the space is in the pieces, but no part of the word
		}
		for _, id := range b.merged(word) {
			tokens = append(tokens, Token{id, start, end})
		}
		start = end
	}
	return tokens
}

func (b *bytePairs) merged(word string) []int32 {
	ids := make([]int32, len(word))
	for i := range ids {
		ids[i] = b.idOf[word[i]]
	}
	for {
		at, best := -1, merge{}
		for i := range len(ids) - 1 {
			if m, ok := b.mergeOf[[2]int32{ids[i], ids[i+1]}]; ok && (at < 0 || m.rank < best.rank) {
				at, best = i, m
			}
		}
		if at < 0 {
			return ids
		}
		ids = slices.Replace(ids, at, at+2, best.id)
	}
}

func (b *bytePairs) join(pieces []string) string {
	var text []byte
	for _, r := range strings.Join(pieces, "") {
		text = append(text, b.byteOf[r])
	}
	return string(text)
}
