package tokenizer

import (
	"encoding/json"
	"errors"
	"math"
	"slices"
	"strings"
	"unicode/utf8"
)

const (
	// wordMark opens a word's first piece.
	wordMark = "▁"
	// unknownPenalty puts an unknown character below the rarest piece.
	unknownPenalty = 10
)

// unigram cuts each word into its likeliest run of pieces.
type unigram struct {
	vocabulary
	scores       []float64
	longest      int
	unknown      int32
	unknownScore float64
	charsMap     charsMap
}

func newUnigram(d *description) (*Tokenizer, error) {
	var entries [][2]any
	if err := json.Unmarshal(d.Model.Vocab, &entries); err != nil {
		return nil, err
	}
	u := &unigram{unknown: *d.Model.Unknown, scores: make([]float64, len(entries))}
	if u.unknown < 0 || int(u.unknown) >= len(entries) {
		return nil, errors.New("unk_id is out of range")
	}
	pieces := make([]string, len(entries))
	for id, entry := range entries {
		pieces[id], _ = entry[0].(string)
		u.scores[id], _ = entry[1].(float64)
		u.longest = max(u.longest, len(pieces[id]))
	}
	u.vocabulary, u.unknownScore = newVocabulary(pieces), slices.Min(u.scores)-unknownPenalty
	for _, n := range d.Normalizer.flat() {
		if len(n.CharsMap) > 0 {
			u.charsMap = parseCharsMap(n.CharsMap)
		}
	}
	t, err := assemble(u, u.vocabulary, "", "</s>")
	for _, added := range d.AddedTokens {
		delete(u.ids, added.Content) // so that no text can spell a control token
	}
	return t, err
}

func (u *unigram) Encode(text string) []Token {
	var tokens []Token
	var letters []byte
	start := 0
	flush := func(end int) {
		if len(letters) > 0 {
			for _, id := range u.likeliest(wordMark + string(letters)) {
				tokens = append(tokens, Token{id, start, end})
			}
		}
		letters = letters[:0]
	}
	for at := 0; at < len(text); {
		replacement, size := u.charsMap.next(text[at:])
		for _, r := range replacement {
			if isSeparator(r) {
				flush(at)
				continue
			}
			if len(letters) == 0 {
				start = at
			}
			letters = utf8.AppendRune(letters, r)
		}
		at += size
	}
	flush(len(text))
	return tokens
}

func isSeparator(r rune) bool { return strings.TrimSpace(string(r)) == "" }

// likeliest is the Viterbi algorithm. Neighbouring unknown characters make one token.
func (u *unigram) likeliest(word string) []int32 {
	type path struct {
		score float64
		from  int
		id    int32
	}
	best := slices.Repeat([]path{{score: math.Inf(-1)}}, len(word)+1)
	best[0].score = 0
	for start := range word {
		_, size := utf8.DecodeRuneInString(word[start:])
		for end := start + size; end <= min(len(word), start+max(size, u.longest)); end++ {
			id, known := u.ids[word[start:end]]
			score := u.scores[id]
			if !known {
				if end > start+size {
					continue
				}
				id, score = u.unknown, u.unknownScore
			}
			if score += best[start].score; score > best[end].score {
				best[end] = path{score, start, id}
			}
		}
	}
	var ids []int32
	for end := len(word); end > 0; end = best[end].from {
		if id := best[end].id; id != u.unknown || len(ids) == 0 || ids[len(ids)-1] != id {
			ids = append(ids, id)
		}
	}
	slices.Reverse(ids)
	return ids
}

// join also turns Pegasus's line break, "<n>", into a space.
func (*unigram) join(pieces []string) string {
	return strings.NewReplacer(wordMark, " ", "<n>", " ").Replace(strings.Join(pieces, ""))
}
