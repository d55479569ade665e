package text

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/chorus/chorus/internal/lang"
	"github.com/chorus/chorus/internal/text/formula"
)

// Customers thank, address and quote businesses, so no one sign marks an
// owner's reply. Each has a weight, and a reply needs firmEvidence.
const (
	firmEvidence = 5

	// labelWeight is for "Response from the owner", and phraseWeight for each "thank you for your review".
	labelWeight, phraseWeight = 3, 2
	// gluedWeight is for a start with no space before it, from a writer who otherwise leaves one.
	gluedWeight = 3
	// salutationWeight is for "Dear Sam", and lineWeight for a start on a new line.
	salutationWeight, lineWeight = 2, 1
	// endWeight is for a last sentence that is the owner's too.
	endWeight = 1
)

const (
	// latestPhrase is the most tokens that stand before an owner's phrase in the reply's first sentence.
	latestPhrase = 12
	// near is how far, in sentences or in words, a sign is looked for.
	near = 4
)

var (
	isSalutation = lang.Set(lang.List{Subject: "asides", Name: "salutations"}.Words)
	isReporting  = lang.Set(lang.List{Subject: "asides", Name: "reporting"}.Words)
)

// ownersWords are what a sentence holds of an owner's phrases.
type ownersWords struct {
	phrases int
	// first is the token at which the first phrase starts.
	first int
	// label is the number of tokens in a label that opens the sentence.
	label int
}

func (s *scanner) ownersWordsIn(sentence Sentence) (found ownersWords) {
	tokens := s.tokens[sentence.From:sentence.To]
	for at := 0; at < len(tokens); at++ {
		if s.traits[tokens[at]]&cuesReply == 0 {
			continue
		}
		for length, label := range formula.ReplyPhrases(tokens[at:], func(form int32) string { return s.forms[form].text }) {
			switch {
			case label && (at > 0 || !s.endsLabel(tokens[length:])):
				continue
			case label:
				found.label = length
			default:
				if found.phrases++; found.phrases == 1 {
					found.first = at
				}
			}
			at += length - 1
			break
		}
	}
	return found
}

// endsLabel tells "Response from the owner: ..." from "Response from the owner was rude".
func (s *scanner) endsLabel(rest []int32) bool {
	return len(rest) == 0 || s.forms[rest[0]].kind != Letters && s.forms[rest[0]].text != ","
}

// setReplyAside sets aside the sentences from the first that is surely the owner's.
func (s *scanner) setReplyAside() {
	s.owners = append(s.owners[:0], ownersWords{})
	phrases := 0
	for _, sentence := range s.sentences[min(1, len(s.sentences)):] {
		s.owners = append(s.owners, s.ownersWordsIn(sentence))
		phrases += s.owners[len(s.owners)-1].phrases
	}
	// tries bounds the work on a text that is all such phrases.
	for index, tries := 1, near; index < len(s.sentences) && tries > 0; index++ {
		words := s.owners[index]
		if words.label > 0 || words.phrases > 0 && words.first <= latestPhrase {
			start := s.startOfReply(index)
			if tries--; s.evidenceOfReply(start, index, phrases) >= firmEvidence {
				s.setAsideFrom(start, Reply)
				return
			}
		}
		phrases -= words.phrases
	}
}

// startOfReply goes back from an owner's phrase to the salutation, if one plainly opens a new text.
func (s *scanner) startOfReply(index int) int {
	const farthest, longestSalutation = 2, 4
	for start := index; start >= max(1, index-farthest) && s.owners[index].label == 0; start-- {
		gap := s.gapBefore(start)
		if s.salutes(start) && (start == index || gap != " " || start == index-1 && s.sentences[start].Length <= longestSalutation) {
			return start
		}
	}
	return index
}

func (s *scanner) salutes(index int) bool {
	return isSalutation(s.forms[s.tokens[s.sentences[index].From]].text)
}

// evidenceOfReply weighs the signs that a reply runs from start to the end. Its
// first phrase or label is in the sentence at index, and it has so many phrases.
func (s *scanner) evidenceOfReply(start, index, phrases int) int {
	words, sentence := s.owners[index], s.sentences[index]
	evidence := phraseWeight * phrases
	gap := s.gapBefore(start)
	glued := strings.Trim(gap, "\x00") == "" && !lang.IsUnspaced(firstRune(s.text[s.sentences[start].Start:]))
	for earlier := 1; earlier < start && glued; earlier++ {
		glued = s.gapBefore(earlier) != "" || earlier+near < start
	}
	switch {
	case glued:
		evidence += gluedWeight
	case strings.Contains(gap, "\n"):
		evidence += lineWeight
	}
	if s.salutes(start) {
		evidence += salutationWeight
	}
	last := len(s.sentences) - 1
	if last > index && s.owners[last].phrases > 0 {
		evidence += endWeight
	}
	if words.label > 0 {
		evidence += labelWeight
		if words.label == int(sentence.To-sentence.From) && last > index && strings.Contains(s.gapBefore(index+1), "\n") {
			evidence += lineWeight // a line to itself
		}
	}
	quoted := s.isReported(start) && (!glued || s.isInQuotes(start)) ||
		phrases > 0 && s.reports(s.tokens[sentence.From:sentence.To][min(words.label, words.first):words.first]) ||
		strings.ContainsAny(s.text[sentence.Start:min(sentence.End, sentence.Start+longestWordBytes)], quoteMarks) && !glued
	if quoted {
		return 0
	}
	return evidence
}

const quoteMarks = `"“”„«»「」`

// isReported reports a sentence that the writer is quoting: "All they said was: ...".
func (s *scanner) isReported(index int) bool {
	if index == 0 {
		return false
	}
	before := s.sentences[index-1]
	leadIn := before.Span
	if end, _ := utf8.DecodeLastRuneInString(s.text[:before.End]); lang.Narrow(end) != ':' {
		leadIn.From = max(before.From, before.To-near)
	}
	return s.isInQuotes(index) || s.reports(s.tokens[leadIn.From:leadIn.To])
}

// isInQuotes reports whether a quotation is open at a sentence's first word.
func (s *scanner) isInQuotes(index int) bool {
	const farthest = 600
	start := int(s.sentences[index].Start)
	before := s.text[max(0, start-farthest):start]
	return strings.ContainsRune(quoteMarks, firstRune(s.text[start:])) ||
		strings.Count(before, `"`)%2 == 1 && strings.Contains(s.text[start:min(len(s.text), start+farthest)], `"`) ||
		strings.Count(before, "“") > strings.Count(before, "”")+strings.Count(before, "„") || strings.Count(before, "«") > strings.Count(before, "»")
}

func (s *scanner) reports(tokens []int32) bool {
	return slices.ContainsFunc(tokens, func(form int32) bool { return isReporting(s.forms[form].text) })
}
