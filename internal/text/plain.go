package text

import (
	"encoding/binary"
	"math/bits"
)

// This file is the scanner's inner loop. Most of a text is words of ASCII
// letters with one space between, which it reads eight bytes at a time.

const ones, highBits, caseBits = 0x0101010101010101, 0x8080808080808080, 0x2020202020202020

// eightBytes returns the bytes of text from at, packed from the low byte up, with zeros past its end.
func eightBytes(text string, at int) uint64 {
	from := min(at, len(text)-8)
	return binary.LittleEndian.Uint64([]byte(text[from:from+8])) >> (8 * uint(at-from))
}

// leadingWord returns the ASCII letters that raw starts with, in lower case,
// their number, and the case bits of those that were capitals.
func leadingWord(raw uint64) (lower uint64, length int, capitals uint64) {
	lower = raw&^highBits | caseBits
	others := (lower+(0x80-'a')*ones)&^(lower+(0x7f-'z')*ones)&^raw&highBits ^ highBits
	mask := (others&-others)>>7 - 1
	return lower & mask, bits.TrailingZeros64(others) / 8, ^raw & caseBits & mask
}

// endsWord reports a byte after letters that can be no part of their word, nor make it a web address.
func endsWord(b byte) bool {
	return b < 0x80 && b != filler && b != '\'' && b != '`' && b != ':' && !isAlphanumeric(b)
}

// plainWords reads words of up to sixteen ASCII letters for as long as each is
// followed by a space. It reports false if the first needs more care.
func (s *scanner) plainWords() bool {
	text, at, tokens, seen := s.text, s.at, s.tokens, s.seen
	if len(text) < 8 {
		return false
	}
	if s.open.Start < 0 {
		s.open.Start = int32(at)
	}
	// The loop stops where readTokens would cut a run of words.
	room := min(longestSentence-int(s.open.Length), longestSentenceTokens-(len(tokens)-int(s.open.From)))
	limit := min(len(text)-1, int(s.open.Start)+longestSentenceBytes)
	words, start, end, special := 0, 0, 0, int32(noForm)
	for {
		var key packedToken
		var length int
		var capitals uint64
		if key.head, length, capitals = leadingWord(eightBytes(text, at)); length == 8 {
			tail, more, laterCapitals := leadingWord(eightBytes(text, at+8))
			key.tail, length, capitals = tail, length+more, capitals|min(laterCapitals, 1)<<8
		}
		next := byte(' ')
		if at+length < len(text) {
			next = text[at+length]
		}
		if next != ' ' && !endsWord(next) || capitals > 0xff {
			break
		}
		slot := s.recentSlot(key)
		if slot.key != key {
			s.recall(key, Letters)
		}
		if slot.traits&isContraction != 0 || capitals != 0 && slot.traits&mayOpen != 0 && words+int(s.open.Length) >= 2 {
			special = slot.form
			break
		}
		if s.pause == 0 && words+int(s.open.Length) >= shortestPiece && slot.traits&isConjunction != 0 {
			s.pause = at
		}
		tokens, seen, start, end = append(tokens, slot.form), seen|slot.traits, at, at+length
		if words++; next != ' ' || words > room || end >= limit || !isLetter(text[end+1]) {
			break
		}
		at = end + 1
	}
	if words > 0 {
		s.tokens, s.seen, s.open.Length = tokens, seen, s.open.Length+uint16(words)
		s.lastWord.start, s.lastWord.end, s.at, s.open.End = start, end, end, int32(end)
	}
	if special != noForm {
		s.at = at
		s.addWord(special, at+len(s.forms[special].text))
	}
	return words > 0 || special != noForm
}

// plainFullStop ends the sentence at the usual full stop: one that follows an
// ordinary word, and has only a space before the next. It reports whether this is one.
func (s *scanner) plainFullStop() bool {
	after := s.at + 1
	if s.lastWord.end != s.at || s.at-s.lastWord.start < 2 || !isLetter(s.text[s.at-1]) || s.layout.dialogue || s.foreign != nil ||
		s.traits[s.tokens[len(s.tokens)-1]]&mayAbbreviate != 0 ||
		after < len(s.text) && (s.text[after] != ' ' || !isLetter(s.byteAt(after+1))) {
		return false
	}
	s.extend(after)
	s.endSentence()
	return true
}
