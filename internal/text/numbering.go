package text

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// isListNumber reports whether the open sentence is only the "2" of "2." or "2)".
func (s *scanner) isListNumber() bool {
	return s.open.Length == 1 && s.lastWord.end == s.at && s.at-int(s.open.Start) <= 2 && isDigit(s.text[s.open.Start]) &&
		isDigit(s.text[s.at-1]) && startsSpacedLetter(skipBlanks(s.text[min(s.at+1, len(s.text)):]))
}

// numbering reads the full stop, which runs to end, of an item's number or an
// ordinal ("im 2. Stock"), and reports whether it was one.
func (s *scanner) numbering(end int) bool {
	next := skipBlanks(s.text[end:])
	if s.lastWord.end != s.at || s.at-s.lastWord.start > 2 || !isDigit(s.text[s.lastWord.start]) || !startsSpacedLetter(next) {
		return false
	}
	number, _ := strconv.Atoi(s.text[s.lastWord.start:s.at])
	last := len(s.tokens) - 1
	switch {
	case s.foreignCluesOf(next)&afterOrdinal != 0, last > int(s.open.From) && s.cluesAt(last-1)&beforeOrdinal != 0 && !s.opens(next):
		s.extend(end)
	case s.isListNumber():
		s.listNumber = number
		s.dropOpen(end)
	case s.byteAt(s.lastWord.start-1) != ' ' || last <= int(s.open.From):
		return false
	case number == 1 && listsSecond(next, s.forms[s.tokens[last-1]].kind == Punctuation):
		s.listNumber = number
		s.extend(end)
	case number > 1 && number == s.listNumber+1:
		s.listNumber = number
		s.endBeforeLastWord()
		s.dropOpen(end)
	default:
		return false
	}
	return true
}

// listsSecond reports a second item not far into text. Unless a mark led into
// the first, "2." must not look like the end of "My son is 2."
func listsSecond(text string, introduced bool) bool {
	const farthest = 400
	before, after, _ := strings.Cut(text[:min(len(text), farthest)], "2.")
	item, after := strings.TrimRight(before, " "), skipBlanks(after)
	return item != "" && (item != before || strings.HasSuffix(item, "\n")) && startsSpacedLetter(after) &&
		(introduced || !isAlphanumeric(item[len(item)-1]) || !strings.Contains(item, ". "))
}

// endBeforeLastWord ends the open sentence without its last word.
func (s *scanner) endBeforeLastWord() {
	s.tokens, s.open.Length = s.tokens[:len(s.tokens)-1], s.open.Length-1
	s.open.End = int32(len(strings.TrimRight(s.text[:s.lastWord.start], " \t\r\n\x00")))
	s.endSentence()
}

// isInNumber reports a full stop between digits that are not ASCII, as in "０３．５５５５".
func (s *scanner) isInNumber(start, end int) bool {
	if s.byteAt(end) < utf8.RuneSelf || strings.HasPrefix(s.text[start:], "。") {
		return false
	}
	before, _ := utf8.DecodeLastRuneInString(s.text[:start])
	return unicode.IsDigit(before) && unicode.IsDigit(firstRune(s.text[end:]))
}
