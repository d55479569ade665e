package model

import (
	"encoding/binary"
	"math/bits"
	"sync/atomic"
	"unicode/utf8"
)

// characterBytes is the size of all but the rarest Chinese and Japanese characters.
const characterBytes = 3

// A runIndex spares most of the searches that splitting a run of characters would take.
type runIndex struct {
	// lengths has, by a hash of two characters, a bit for each number of characters that a piece which starts with them may have.
	lengths [1 << 16]uint8
	// alone has the piece of each character that has been met.
	alone [1 << 16]atomic.Int32
}

func (x *runIndex) lengthsOf(text []byte) *uint8 {
	pair := uint64(binary.LittleEndian.Uint32(text)) | uint64(binary.LittleEndian.Uint16(text[4:]))<<32
	return &x.lengths[pair*0x9E3779B97F4A7C15>>48]
}

func newRunIndex(keys []byte) *runIndex {
	x := new(runIndex)
	for at := 1; at < len(keys); at += 1 + int(keys[at]) + 4 {
		key := keys[at+1 : min(len(keys), at+1+int(keys[at]))]
		if characters := len(key) / characterBytes; characters >= 2 && characters <= longestUnspaced && key[0] >= 0xe3 {
			*x.lengthsOf(key) |= 1 << (characters - 1)
		}
	}
	return x
}

// longestInRun is longest for a run whose characters are all of characterBytes. It returns the piece's number of them.
func (v *Vocabulary) longestInRun(x *runIndex, run []byte) (piece int32, characters int) {
	if left := len(run) / characterBytes; left >= 2 {
		for may := *x.lengthsOf(run) & uint8(uint(1)<<min(left, longestUnspaced)-1); may != 0; may &^= 1 << (characters - 1) {
			characters = bits.Len8(may)
			if _, piece = v.search(run[:characters*characterBytes]); piece != Unknown {
				return piece, characters
			}
		}
	}
	character, _ := utf8.DecodeRune(run)
	alone := &x.alone[uint16(character)]
	if piece = alone.Load(); piece == 0 {
		_, piece = v.search(run[:characterBytes])
		alone.Store(piece)
	}
	return piece, 1
}

// overlapping returns how many of the first tokens are pairs of characters from one run.
func (s *Spelling) overlapping(tokens []int32) (count int) {
	for count = 1; count < len(tokens); count++ {
		before, after := s.corpus.Words[tokens[count-1]].Text, s.corpus.Words[tokens[count]].Text
		if len(before) != 2*characterBytes || len(after) != 2*characterBytes || before[characterBytes:] != after[:characterBytes] {
			break
		}
	}
	return count
}

// appendRun puts overlapping pairs of characters together again, and splits that where the pieces part.
func (s *Spelling) appendRun(pieces []int32, places []Range, tokens []int32) ([]int32, []Range) {
	var room [192]byte
	run := append(room[:0], s.corpus.Words[tokens[0]].Text...)
	for _, token := range tokens[1:] {
		pair := s.corpus.Words[token].Text
		run = append(run, pair[3], pair[4], pair[5])
	}
	var pieceRoom [64]int32
	pieceAt, index, usual := pieceRoom[:0], s.vocabulary.runIndex(), isOfUsualCharacters(run)
	for len(run) > 0 {
		var piece int32
		var size, characters int
		if usual {
			piece, characters = s.vocabulary.longestInRun(index, run)
			size = characters * characterBytes
		} else {
			piece, size = s.vocabulary.longest("", string(run), longestUnspaced)
			characters = utf8.RuneCount(run[:size])
		}
		for range characters {
			pieceAt = append(pieceAt, int32(len(pieces)))
		}
		pieces, run = append(pieces, piece), run[size:]
	}
	for at := range tokens {
		places = append(places, Range{pieceAt[at], pieceAt[at+len(pieceAt)-len(tokens)] + 1})
	}
	return pieces, places
}

// isOfUsualCharacters reports a text that has only characters from U+3000 to U+FFFF.
func isOfUsualCharacters(text []byte) bool {
	for len(text) >= characterBytes && 0xe3 <= text[0] && text[0] <= 0xef {
		text = text[characterBytes:]
	}
	return len(text) == 0
}
