package text

import (
	"slices"
	"strings"
	"unicode"
)

// This file knows what scrapers leave in a review: the text of a "More" link,
// a cut at a fixed length, and the owner's reply run on to the end.

var linksAtEnd, linksAfterDots = englishPhrases("sentences", "links at the end"), englishPhrases("sentences", "links after dots")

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
	if s.seen&isSecondPerson != 0 && !s.layout.dialogue {
		s.dropReply()
	}
}

// dropReply drops the sentences from the first that is surely the owner's.
func (s *scanner) dropReply() {
	for first := 1; first < len(s.sentences); first++ {
		tokens := s.tokens[s.sentences[first].From:s.sentences[first].To]
		if !s.answersReview(tokens) {
			continue
		}
		for earlier := max(1, first-2); earlier < first; earlier++ {
			if isGreeting(s.forms[s.tokens[s.sentences[earlier].From]].text) {
				first = earlier
			}
		}
		s.tokens, s.sentences = s.tokens[:s.sentences[first].From], s.sentences[:first]
	}
}

func isGreeting(word string) bool {
	return word == "dear" || word == "hello" || word == "hi" || word == "greetings"
}

// answersReview reports a sentence that thanks the reader for a review or a
// visit, or is glad or sorry about one. Reviewers thank and address businesses
// too ("Dear Uber", "thank you for your help"), so it takes both halves.
func (s *scanner) answersReview(tokens []int32) bool {
	if !slices.ContainsFunc(tokens, func(form int32) bool { return s.traits[form]&isSecondPerson != 0 }) {
		return false
	}
	word := func(at int) string {
		if at < len(tokens) {
			return s.forms[tokens[at]].text
		}
		return ""
	}
	courteous := false
	for at := range tokens {
		switch word(at) {
		case "thank", "thanks", "sorry", "apologize", "apologise", "apologies", "appreciate", "glad", "pleased", "delighted", "thrilled":
			courteous = true
		case "your":
			if courteous && (isReviewNoun(word(at+1)) || isReviewNoun(word(at+2)) || word(at+1) == "kind" && word(at+2) == "words") {
				return true
			}
		case "you":
			if courteous && word(at+1) == "enjoyed" {
				return true
			}
		case "for":
			if courteous && (word(at+1) == "choosing" || word(at+1) == "staying" ||
				word(at+1) == "taking" && slices.ContainsFunc([]string{word(at + 4), word(at + 5)}, isReviewVerb)) {
				return true
			}
		}
	}
	return false
}

func isReviewNoun(word string) bool {
	switch word {
	case "review", "feedback", "comments", "stay", "visit", "experience", "rating", "patronage", "compliments":
		return true
	}
	return false
}

func isReviewVerb(word string) bool {
	switch word {
	case "review", "share", "write", "post", "leave", "provide", "complete", "comment", "rate", "give", "tell", "let":
		return true
	}
	return false
}
