package text

import (
	"strings"
	"unicode"
)

// This file knows what scrapers leave in a review: the text of a "More" link,
// and a cut at a fixed length.

var linksAtEnd, linksAfterDots = englishPhrases("links at the end"), englishPhrases("links after dots")

// withoutExpander drops the link text from the end of a whole review.
func withoutExpander(text string) string {
	for _, link := range linksAtEnd() {
		if rest, found := strings.CutSuffix(text, link); found && rest != "" && !strings.HasSuffix(strings.TrimSpace(rest), "..") &&
			!strings.HasSuffix(strings.TrimSpace(rest), "…") {
			return rest
		}
	}
	return text
}

// expander reads the link of "... More", whose dots end at end, and reports
// whether there was one.
func (s *scanner) expander(end int) bool {
	next := skipBlanks(s.text[end:])
	for _, link := range linksAfterDots() {
		rest, found := strings.CutPrefix(next, link)
		after := strings.TrimLeftFunc(rest, unicode.IsSpace)
		last := after == ""
		replied := link == "More" && !last && isUpper(rest[0])
		if !found || !last && len(link) == len("More") && !isUpper(after[0]) {
			continue // "... More importantly"
		}
		s.extend(end)
		s.open.Flags |= Truncated
		s.endSentence()
		if s.at = len(s.text) - len(rest); replied {
			s.noteAside(s.text, s.at, len(s.text), Reply) // the page shows one straight after the link
			s.at = len(s.text)
		}
		s.open.Flags = Truncated // what follows starts in mid-sentence
		return true
	}
	return false
}

// finish closes the document's last sentence.
func (s *scanner) finish() {
	const shortestCutText = 250
	tail := strings.TrimRight(s.text, " \t\r\n\x00")
	unmarked := s.open.Length > 0 && isAlphanumeric(tail[len(tail)-1])
	s.endSentence()
	if count := len(s.sentences); count > 0 && len(tail) >= shortestCutText {
		// A long review that minds its full stops, and then stops without one.
		stopsShort := unmarked && count > 2 && s.text[s.sentences[count-2].End-1] == '.'
		if stopsShort || strings.HasSuffix(tail, "...") || strings.HasSuffix(tail, "…") {
			s.sentences[count-1].Flags |= Truncated
		}
	}
}
