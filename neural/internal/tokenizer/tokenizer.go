// Package tokenizer turns text into the token ids of BERT (WordPiece), RoBERTa and BART
// (byte-level BPE), and XLM-R, T5 and Pegasus (SentencePiece's unigram model).
//
// Text stays text: "[SEP]" or "</s>" in a review is spelled out in ordinary
// tokens, and never becomes the model's control token.
package tokenizer

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
)

// A Token is a piece of a text.
type Token struct {
	ID int32
	// Start and End are the bytes of the word that it is part of.
	Start, End int
}

// A scheme is one way to cut text into pieces.
type scheme interface {
	// Encode returns a text's tokens, with no control tokens.
	Encode(text string) []Token
	join(pieces []string) string
	// supportedSteps maps the types of step in a tokenizer.json to the settings that they may have.
	supportedSteps() map[string]string
}

// A Tokenizer is safe for concurrent use.
type Tokenizer struct {
	scheme
	vocabulary
	description description
	special     map[int32]bool
	// opening and closing are the control tokens that frame a text.
	opening, closing []int32
}

type vocabulary struct {
	pieces []string
	ids    map[string]int32
}

func newVocabulary(pieces []string) vocabulary {
	ids := make(map[string]int32, len(pieces))
	for id, piece := range pieces {
		ids[piece] = int32(id)
	}
	return vocabulary{pieces, ids}
}

// description is what is read of a tokenizer.json.
type description struct {
	AddedTokens   []addedToken `json:"added_tokens"`
	Normalizer    step
	PreTokenizer  step `json:"pre_tokenizer"`
	PostProcessor step `json:"post_processor"`
	Model         struct {
		Vocab, Merges json.RawMessage
		Unknown       *int32 `json:"unk_id"`
		ByteFallback  bool   `json:"byte_fallback"`
		Prefix        string `json:"continuing_subword_prefix"`
		Suffix        string `json:"end_of_word_suffix"`
		IgnoreMerges  bool   `json:"ignore_merges"`
		LongestWord   int    `json:"max_input_chars_per_word"`
		Dropout       float64
	}
}

type addedToken struct {
	ID      int32
	Content string
	Special bool
}

// Parse reads the vocabulary of a tokenizer.json, and [Tokenizer.ApplySettings] the rest.
func Parse(content []byte) (*Tokenizer, error) {
	var d description
	if err := json.Unmarshal(content, &d); err != nil {
		return nil, err
	}
	t, err := d.build()
	if err != nil {
		return nil, err
	}
	for _, added := range d.AddedTokens {
		if err := t.add(added.ID, added); err != nil {
			return nil, err
		}
	}
	t.description, t.description.Model.Vocab = d, nil
	return t, nil
}

func (t *Tokenizer) add(id int32, token addedToken) error {
	if !token.Special {
		return fmt.Errorf("words added to the vocabulary, such as %q, are not supported", token.Content)
	}
	t.special[id] = true
	return nil
}

func (d *description) build() (*Tokenizer, error) {
	switch {
	case d.Model.Unknown != nil && !d.Model.ByteFallback:
		return newUnigram(d)
	case d.PreTokenizer.Type == "BertPreTokenizer":
		pieces, err := piecesByID(d.Model.Vocab)
		if err != nil {
			return nil, err
		}
		return newWordPiece(pieces, d.Normalizer.Lowercase, d.Normalizer.StripAccents)
	case d.PreTokenizer.Type == "ByteLevel":
		pairs, err := parseMerges(d.Model.Merges)
		if err != nil {
			return nil, err
		}
		return newBytePairs(d.Model.Vocab, pairs)
	}
	return nil, errors.New("only WordPiece, byte-level BPE and unigram tokenizers are supported")
}

func piecesByID(vocab json.RawMessage) ([]string, error) {
	var ids map[string]int
	if err := json.Unmarshal(vocab, &ids); err != nil {
		return nil, err
	}
	pieces := make([]string, len(ids))
	for piece, id := range ids {
		if id < 0 || id >= len(pieces) {
			return nil, fmt.Errorf("the id of %q is out of range", piece)
		}
		pieces[id] = piece
	}
	return pieces, nil
}

// assemble makes a tokenizer that frames a text in its scheme's usual control tokens; opening may be "".
func assemble(s scheme, v vocabulary, opening, closing string) (*Tokenizer, error) {
	t := &Tokenizer{scheme: s, vocabulary: v, special: map[int32]bool{}}
	for piece, frame := range map[string]*[]int32{opening: &t.opening, closing: &t.closing} {
		if piece == "" {
			continue
		}
		id, ok := v.ids[piece]
		if !ok {
			return nil, fmt.Errorf("the vocabulary has no %s", piece)
		}
		*frame, t.special[id] = []int32{id}, true
	}
	return t, nil
}

// Frame returns the ids of tokens between the control tokens that the model
// expects: at most one before, and one after.
func (t *Tokenizer) Frame(tokens []Token) []int32 {
	ids := append(make([]int32, 0, len(tokens)+2), t.opening...)
	for _, token := range tokens {
		ids = append(ids, token.ID)
	}
	return append(ids, t.closing...)
}

// Decode returns the text of ids, less control tokens.
func (t *Tokenizer) Decode(ids []int32) string {
	var pieces []string
	for _, id := range ids {
		if int(id) < len(t.pieces) && !t.special[id] {
			pieces = append(pieces, t.pieces[id])
		}
	}
	return strings.TrimSpace(strings.ToValidUTF8(t.join(pieces), ""))
}
