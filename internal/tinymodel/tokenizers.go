package tinymodel

import (
	"slices"
	"strings"
	"unicode"
)

// Each tokenizer knows these words whole, and spells out the rest.
const (
	words   = "the is was and not very battery screen price good great bad poor lasts broke"
	letters = "abcdefghijklmnopqrstuvwxyz0123456789"
	marks   = ".,!?'#:"
)

func wordPieces() []string {
	pieces := strings.Fields("[PAD] [UNK] [CLS] [SEP] [MASK] ##ing ##er " + words)
	for _, letter := range letters {
		pieces = append(pieces, string(letter), "##"+string(letter))
	}
	return append(pieces, strings.Split(marks, "")...)
}

func controlTokens(names ...string) (tokens []object) {
	for id, name := range names {
		tokens = append(tokens, object{
			"id": id, "content": name, "special": true, "single_word": false, "lstrip": false, "rstrip": false, "normalized": false,
		})
	}
	return tokens
}

// bytePairs returns a tokenizer.json like BART's, and the size of its vocabulary.
func bytePairs() (tokenizer object, size int) {
	controls := []string{"<s>", "<pad>", "</s>", "<unk>"}
	pieces, standIn := slices.Clone(controls), rune(256)
	for value := range rune(256) {
		if !unicode.IsGraphic(value) || unicode.IsSpace(value) {
			value, standIn = standIn, standIn+1
		}
		pieces = append(pieces, string(value))
	}
	var merges []string
	for word := range strings.FieldsSeq(words) {
		piece := "Ġ"
		for _, letter := range word {
			if !slices.Contains(pieces, piece+string(letter)) {
				pieces, merges = append(pieces, piece+string(letter)), append(merges, piece+" "+string(letter))
			}
			piece += string(letter)
		}
	}
	ids := object{}
	for id, piece := range pieces {
		ids[piece] = id
	}
	byteLevel := object{"type": "ByteLevel", "add_prefix_space": false, "trim_offsets": true}
	return object{
		"added_tokens": controlTokens(controls...), "pre_tokenizer": byteLevel, "decoder": byteLevel,
		"model": object{"type": "BPE", "vocab": ids, "merges": merges},
	}, len(pieces)
}

// unigram returns a tokenizer.json like T5's, and the size of its vocabulary.
func unigram() (tokenizer object, size int) { return unigramAfter("<pad>", "</s>", "<unk>") }

func unigramAfter(controls ...string) (tokenizer object, size int) {
	pieces := slices.Concat(controls, []string{"▁", "ing", "er"}, strings.Fields("▁"+strings.ReplaceAll(words, " ", " ▁")), strings.Split(letters+marks, ""))
	var scored [][]any
	for id, piece := range pieces {
		score := 0.0
		if id >= len(controls) {
			score = -3 - float64(id)/64
		}
		scored = append(scored, []any{piece, score})
	}
	metaspace := object{"type": "Metaspace", "replacement": "▁", "add_prefix_space": true}
	return object{
		"added_tokens": controlTokens(controls...), "decoder": metaspace,
		"pre_tokenizer": object{"type": "Sequence", "pretokenizers": []object{{"type": "WhitespaceSplit"}, metaspace}},
		"model":         object{"type": "Unigram", "unk_id": slices.Index(controls, "<unk>"), "vocab": scored},
	}, len(pieces)
}
