package text

import (
	"strings"
	"unicode"
)

// A layout is what a document's line breaks mean.
type layout struct {
	// dialogue is set when each line is a speaker's turn.
	dialogue bool
	// wrapWidth is the column that the text was wrapped at, or 0.
	wrapWidth int
}

const (
	narrowestWrap = 35
	widestWrap    = 132
	longestLabel  = 24
)

func layoutOf(text string) layout {
	if strings.IndexByte(text, '\n') < 0 {
		return layout{}
	}
	var lines, turns, widest, previous int
	var firstSpeaker string
	var speaksAgain, runsOn bool
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		runsOn = runsOn || previous >= narrowestWrap && line != "" && isLower(line[0])
		if previous = len(line); line == "" {
			continue
		}
		lines, widest = lines+1, max(widest, len(line))
		if speaker := speakerOf(line); speaker != "" {
			speaksAgain = speaksAgain || speaker == firstSpeaker || speaker[0] == '#'
			if turns++; turns == 1 {
				firstSpeaker = speaker
			}
		}
	}
	found := layout{dialogue: speaksAgain && turns >= 2 && 5*turns >= 4*lines}
	if runsOn && widest <= widestWrap {
		found.wrapWidth = widest
	}
	return found
}

// speakerOf returns the label of a line such as "Agent: Hello", or "".
func speakerOf(line string) string {
	label, _, found := strings.Cut(line[:min(len(line), longestLabel)], ":")
	if !found || label == "" || strings.Count(label, " ") > 2 || sectionOf(label) != 0 || !isUpper(label[0]) && label[0] != '#' {
		return ""
	}
	return label
}

// lineBreak reads a run of line breaks, which ends the sentence unless the
// line was only wrapped.
func (s *scanner) lineBreak() {
	before := s.text[max(0, s.at-widestWrap-1):s.at]
	width := len(before) - strings.LastIndexAny(before, "\r\n") - 1
	next := strings.TrimLeftFunc(s.text[s.at:], func(r rune) bool { return r == filler || unicode.IsSpace(r) })
	gap := s.text[s.at : len(s.text)-len(next)]
	s.at += len(gap)
	switch {
	case strings.Count(gap, "\n") > 1:
		s.endSentence()
		if count := len(s.sentences); count > 0 && s.sentences[count-1].Flags&s.section != 0 {
			s.section = 0
		}
	case s.open.Length == 0 || !s.wrapped(width, next):
		s.endSentence()
	}
}

// wrapped reports whether next goes on with the line of the given width.
func (s *scanner) wrapped(width int, next string) bool {
	if s.layout.dialogue || !startsSpacedLetter(next) && (next == "" || !isDigit(next[0]) && next[0] != '$') {
		return false
	}
	if last := &s.forms[s.tokens[len(s.tokens)-1]]; last.text == "," || last.clues&unfinished != 0 {
		return !isOpener(leadingLetters(next)) || width >= narrowestWrap && s.layout.wrapWidth > 0
	}
	if s.layout.wrapWidth == 0 || width < narrowestWrap {
		return false
	}
	const raggedness = 8
	return isLower(next[0]) || width+len(leadingLetters(next))+raggedness > s.layout.wrapWidth
}

// heading reads the colon of "Pros:" or "Bad:", and reports whether it was one.
// The heading is no part of a sentence, but marks those that follow.
func (s *scanner) heading(colonSize int) bool {
	if s.lastWord.end != s.at || s.layout.dialogue {
		return false
	}
	start, after := s.lastWord.start, s.at+colonSize
	section := sectionOf(s.text[start:s.at])
	leads := s.open.Length == 1 || s.open.Length == 2 && strings.EqualFold(s.text[s.open.Start:start], "the ")
	switch {
	case section == 0:
		if leads {
			s.section = 0
		}
		return false
	case leads:
	case isUpper(s.text[start]):
		s.endBeforeLastWord()
	default:
		return false
	}
	s.dropOpen(after)
	s.section = section
	return true
}

func sectionOf(label string) Flags {
	switch clues := cluesOf(label); {
	case clues&prosHeading != 0:
		return UnderPros
	case clues&consHeading != 0:
		return UnderCons
	}
	return 0
}

// saysNothing reports whether the open sentence, which stands under a heading, denies that there is anything to list.
func (s *scanner) saysNothing() bool {
	const longest = 9
	tokens := s.tokens[s.open.From:]
	var all clues
	for _, form := range tokens {
		all |= s.forms[form].clues
	}
	return len(tokens) <= longest && all&exception == 0 && (all&nothing != 0 || all&noFault != 0 && s.section == UnderCons)
}
