package text

import (
	"strings"
	"unicode"
)

// Quotability judges how well sentences read when taken out of their documents.
type Quotability struct {
	corpus *Corpus
	cues   []cue
}

// A cue is what an English word says about a sentence that holds it.
type cue uint16

const (
	// A connective at the start leans on the sentence before.
	connective cue = 1 << iota
	// A pointer near the start refers to something named earlier.
	pointer
	// A backReference anywhere refers to the review, or to an earlier part of it.
	backReference
	// A personal word tells of the writer and their circle, not of the product.
	personal
	// A crude word is not for a report that will be passed on.
	crude
	// A misspelt word is one that neither the dictionary nor another sentence has.
	misspelt
	content
	mark
)

func cueOf(word *Word) cue {
	switch word.Text {
	case "and", "but", "or", "so", "also", "plus", "however", "then", "yet", "though", "otherwise", "because", "which", "anyway", "besides",
		"instead", "again", "still", "now", "finally", "second", "secondly", "lastly", "another", "other", "except", "therefore", "well", "oh", "yes",
		"sure", "last", "next", "unfortunately", "thus", "hence", "update", "coming":
		return connective
	case "he", "she", "him", "her", "his":
		return pointer | personal
	case "that", "those", "both", "them", "same", "either", "neither":
		return pointer
	case "previously", "aforementioned", "mentioned", "reviewer", "reviewers", "reviews", "review", "reviewed", "latter", "edit", "unk", "stars", "star":
		return backReference
	case "i", "me", "my", "we", "us", "our", "myself":
		return personal
	case "fuck", "fucking", "fucked", "shit", "shitty", "bullshit", "bitch", "asshole":
		return crude
	}
	switch {
	case word.Kind == Punctuation || word.Kind == Emoji:
		return mark
	case !word.Stop:
		return content
	}
	return 0
}

// NewQuotability returns the judge of a corpus's sentences.
func NewQuotability(corpus *Corpus) *Quotability {
	q := &Quotability{corpus, make([]cue, len(corpus.Words))}
	uses := make([]uint8, len(corpus.Words))
	for _, word := range corpus.Tokens {
		uses[word] = min(uses[word]+1, 2)
	}
	for id, word := range corpus.Words {
		if q.cues[id] = cue(word.Recall(quotabilityMemo, func(w *Word) uint32 { return uint32(cueOf(w)) })); word.Unlisted && uses[id] == 1 {
			q.cues[id] |= misspelt
		}
	}
	return q
}

// Of returns 1 for a sentence that stands alone, less for each thing that a
// reader would stumble on, and 0 for one that is cut short or garbled.
func (q *Quotability) Of(index int) float64 {
	sentence := q.corpus.Sentences[index]
	if sentence.Flags&(Truncated|Garbled) != 0 {
		return 0
	}
	tokens := q.corpus.TokensOf(sentence.Span)
	var all cue
	var contentWords, personalWords int
	for _, word := range tokens {
		all |= q.cues[word]
		contentWords += int(q.cues[word] & content / content)
		personalWords += int(q.cues[word] & personal / personal)
	}
	quality := 1.0
	doubt := func(holds bool, factor float64) {
		if holds {
			quality *= factor
		}
	}
	doubt(contentWords < 2, 0.4)
	doubt(all&crude != 0, 0.3)
	if sentence.Flags&Turn != 0 {
		return quality // a dialogue is all questions, answers and pronouns
	}
	opening := q.cues[tokens[0]]
	// "So comfortable" and "Well made" open with a word of degree.
	degree := len(tokens) > 1 && q.cues[tokens[1]] == content && (q.corpus.Words[tokens[0]].Text == "so" || q.corpus.Words[tokens[0]].Text == "well")
	doubt(10*contentWords < 3*len(tokens), 0.85) // "It is not that it is what it is"
	doubt(opening&(connective|pointer|mark) != 0 && !degree, 0.5)
	doubt(len(tokens) > 1 && q.corpus.Words[tokens[1]].Text == "other", 0.6) // "The other problem"
	doubt(q.endsLeaning(tokens), 0.75)
	doubt(all&misspelt != 0, 0.85)
	doubt(all&backReference != 0, 0.6)
	doubt(personalWords > 0, 1/(1+0.06*float64(personalWords)))
	doubt(sentence.Length < 4, 0.6)
	doubt(sentence.Length > 35, 35/float64(sentence.Length))
	doubt(sentence.Flags&Question != 0, 0.5)
	doubt(sentence.Flags&Fragment != 0, 0.5)
	// Without its heading, "The parking." says nothing.
	doubt(sentence.Flags&(UnderPros|UnderCons) != 0 && sentence.Length < 6, 0.6)
	source := q.corpus.Documents[sentence.Document].Text[sentence.Start:sentence.End]
	doubt(isUntidy(source), 0.75)
	doubt(isLower(source[0]) || isLetter(source[len(source)-1]), 0.92)
	return quality
}

// endsLeaning reports an ending such as "too" or "as well", which adds to something unseen.
func (q *Quotability) endsLeaning(tokens []int32) bool {
	last := len(tokens) - 1
	for last > 0 && q.cues[tokens[last]] == mark {
		last--
	}
	switch q.corpus.Words[tokens[last]].Text {
	case "too", "either", "though", "also", "however", "instead":
		return true
	case "well":
		return last > 0 && q.corpus.Words[tokens[last-1]].Text == "as"
	}
	return false
}

// isUntidy reports shouting, a link, or a bracket or quote that the sentence does not close.
func isUntidy(sentence string) bool {
	capitals := 0
	const sampled = 24
	opening := sentence[:min(len(sentence), sampled)]
	for at := range len(opening) {
		if isUpper(opening[at]) {
			capitals++
		}
	}
	unclosed := strings.Count(sentence, "(") != strings.Count(sentence, ")") || strings.Count(sentence, `"`)%2 == 1
	first := firstRune(sentence)
	return 2*capitals > len(opening) || unclosed || unicode.IsPunct(first) && first != '"' ||
		strings.Contains(sentence, "://") || strings.HasSuffix(sentence, "..") || strings.HasSuffix(sentence, ":")
}
