package text

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/chorus/chorus/internal/lang"
)

// terminator reads a run of . ! ? and whatever closes with it, and ends the
// sentence unless the run is an abbreviation's, or only a pause.
func (s *scanner) terminator() {
	start, end, dots, mark := s.at, s.at, 0, "..."
	for end < len(s.text) && end-start < longestWordBytes {
		r, size := utf8.DecodeRuneInString(s.text[end:])
		if r = lang.Narrow(r); r != '.' && r != '…' && r != '?' && r != '!' {
			break
		}
		switch {
		case r == '.':
			dots++
		case r == '…':
			dots += 3
		case mark != "?":
			mark = string(r)
		}
		end += size
	}
	switch {
	case s.open.Start < 0:
		s.at = end
		return
	case dots == 1 && mark == "..." && isDigit(s.byteAt(start-1)) && s.numbering(end):
		return
	case dots == 1 && s.isInNumber(start, end):
		s.extend(end)
		return
	case dots >= 3 && s.expander(end):
		return
	}
	isPeriod, wide := dots == 1 && mark == "...", s.text[start] >= utf8.RuneSelf && dots < 3
	if !isPeriod {
		s.addMark(mark, Punctuation)
	}
	closed := end + closersLength(s.text[end:])
	s.extend(closed)
	next := skipBlanks(s.text[closed:])
	continues := unicode.IsLower(firstRune(next)) || strings.HasPrefix(next, ",")
	switch {
	case s.layout.dialogue:
	case wide:
		s.endAsked(mark)
	case isPeriod && !s.periodEnds(start, closed):
	case !isPeriod && closed > end && continues: // (what a view!) from the roof
	case !isPeriod && mark == "..." && continues && s.open.Length < shortestPiece:
	default:
		s.endAsked(mark)
	}
}

// endAsked ends the sentence at its mark, with the emoji that trail it.
func (s *scanner) endAsked(mark string) {
	if mark == "?" {
		s.open.Flags |= Question
	}
	if next := skipBlanks(s.text[s.at:]); next != "" && (lang.IsEmoji(firstRune(next)) || emoticonLength(next) > 0) {
		s.open.Flags |= ended
		return
	}
	s.endSentence()
}

// ended marks an open sentence that waits only for its trailing emoji.
const ended Flags = 1 << 15

// closersLength measures the closing quotes and brackets that text starts with.
func closersLength(text string) int {
	if text == "" || text[0] == ' ' {
		return 0
	}
	window := text[:min(len(text), 24)]
	rest := strings.TrimLeft(window, "\"')]”’»」』）\x00")
	if rest != "" && isAlphanumeric(rest[0]) && strings.ContainsAny(window[:len(window)-len(rest)], `"'`) {
		return 0 // a straight quote that opens the next sentence
	}
	return len(window) - len(rest)
}

// periodEnds judges the single period at dot; the next sentence would start at after.
func (s *scanner) periodEnds(dot, after int) bool {
	if s.lastWord.end != dot || len(s.tokens) == int(s.open.From) {
		return !isDigit(s.byteAt(after)) // not ".5 inch"
	}
	next := skipBlanks(s.text[after:])
	glued := isAlphanumeric(s.byteAt(after))
	if glued && (cluesOf(leadingLetters(next))&nameSuffix != 0 || isInAddress(next)) {
		return false
	}
	switch clues := s.cluesAt(len(s.tokens) - 1); {
	// What is both, as "г." is, stands before a name and after a number.
	case clues&title != 0 && (clues&abbreviation == 0 || len(s.tokens) < 2 || s.forms[s.tokens[len(s.tokens)-2]].kind != Number):
		return s.opens(next)
	case clues&abbreviation != 0:
		return unicode.IsUpper(firstRune(next)) || unicode.Is(unicode.Lo, firstRune(next)) && s.foreign == nil
	case clues&beforeNumber != 0:
		return next == "" || !isDigit(next[0])
	}
	if letter, size := utf8.DecodeRuneInString(s.text[s.lastWord.start:dot]); s.lastWord.start+size == dot && unicode.In(letter, unicode.Lu, unicode.Ll) {
		// An initial or "a.m.", unless it is a size, as in "i took an m. it fits".
		following, size := utf8.DecodeRuneInString(s.text[after:])
		goesOn := unicode.IsLetter(following) && !unicode.IsLetter(firstRune(s.text[after+size:]))
		dotted := s.byteAt(s.lastWord.start-1) == '.'
		return !goesOn && (s.opens(next) || !dotted && !unicode.IsUpper(letter) || dotted && s.endsTime(next))
	}
	return true
}

// isInAddress reports text that goes on to an e-mail address's @, which a report could not mask if it were cut.
func isInAddress(text string) bool {
	text = text[:unbrokenLength(text[:min(len(text), longestWordBytes)])]
	return strings.Contains(text, "@") || strings.Contains(text, "%40") || strings.Contains(text, "(at)") || strings.Contains(text, "[at]")
}

// endsTime reports a capital after "6 a.m.", which starts a sentence unless it names a day or a time zone.
func (s *scanner) endsTime(next string) bool {
	count := len(s.tokens)
	return count-int(s.open.From) > 3 && s.forms[s.tokens[count-1]].text == "m" && s.forms[s.tokens[count-3]].kind == Number &&
		startsCapitalized(next) && !strings.HasSuffix(leadingLetters(next), "day")
}

// opensUnmarked reports whether the capitalized word up to end starts a
// sentence though no mark ended the last: "great food The staff were rude".
func (s *scanner) opensUnmarked(end int) bool {
	return s.lastWord.end+1 == s.at && s.text[s.at-1] == ' ' && end-s.at > 1 && !s.layout.dialogue && isLower(s.text[s.lastWord.start]) &&
		s.traits[s.tokens[len(s.tokens)-1]]&isEnglishStop == 0 && isLower(s.byteAt(end+1)) && isOpener(s.text[s.at:end])
}

// emoji reads one emoji, which people often use in place of a full stop.
func (s *scanner) emoji(face string, size int) {
	if !lang.IsSkinTone(firstRune(face)) {
		s.addMark(face, Emoji)
	}
	after := s.text[s.at+size:]
	rest := strings.TrimLeft(after[:min(len(after), 12)], "\ufe0f\u200d")
	s.extend(s.at + size + min(len(after), 12) - len(rest))
	next := skipBlanks(s.text[s.at:])
	if next == "" || s.layout.dialogue || lang.IsEmoji(firstRune(next)) {
		return
	}
	if s.open.Flags&ended != 0 || s.open.Length >= 2 && unicode.IsUpper(firstRune(next)) {
		s.endSentence()
	}
}

func (s *scanner) markPause() {
	if s.pause == 0 && s.open.Length >= shortestPiece {
		s.pause = s.at
	}
}

// cutRunOn ends a sentence that is too long. It goes back to the first pause
// and reads on from there, so no word is read more than a few times.
func (s *scanner) cutRunOn() {
	if pause, text := s.pause, s.text; pause > 0 && pause < s.at {
		s.dropOpen(int(s.open.Start))
		s.text = text[:pause]
		s.readTokens()
		s.text = text
	}
	s.open.Flags |= Fragment
	s.endSentence()
	s.open.Flags = Fragment
}

// dropOpen forgets the open sentence and reads on from at.
func (s *scanner) dropOpen(at int) {
	s.tokens = s.tokens[:s.open.From]
	s.open, s.pause, s.at = Sentence{From: s.open.From, Start: -1}, 0, at
	s.lastWord.start, s.lastWord.end = -1, -1
}

// endSentence keeps the open sentence if it has a word or an emoji.
func (s *scanner) endSentence() {
	says := s.open.Length > 0
	for _, form := range s.tokens[s.open.From:] {
		if says = says || s.forms[form].kind == Emoji; says {
			break
		}
	}
	if says {
		s.open.To = int32(len(s.tokens))
		s.open.Flags = s.open.Flags&^ended | s.section
		if s.section != 0 && s.saysNothing() {
			s.open.Flags |= SaysNothing
		}
		if s.layout.dialogue {
			s.open.Flags |= Turn
		}
		s.sentences = append(s.sentences, s.open)
		s.open.From = s.open.To
	}
	s.dropOpen(s.at)
}
