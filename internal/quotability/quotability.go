// Package quotability judges how well sentences read when taken out of their documents.
package quotability

import (
	"encoding/binary"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/chorus/chorus/internal/lang"
	"github.com/chorus/chorus/internal/matrix"
	"github.com/chorus/chorus/internal/text"
)

// A Judge judges the sentences of one corpus. Goroutines may share it if they ask about different ones.
type Judge struct {
	corpus *text.Corpus
	cues   []cue
	// known holds the verdicts so far, since quotes and summaries ask about the same sentences.
	known []float64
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
	// A degree opens "So comfortable", and a contrast follows "The" in "The other problem".
	degree
	contrast
	// An addition ends a sentence that adds to something unseen, or is the end of a phrase that does.
	addition
)

var (
	cuesIn = lang.Classes("quotes", map[string]cue{
		"connectives": connective, "pointers": pointer, "personal": personal, "back references": backReference, "crude": crude,
		"degrees": degree, "contrasts": contrast,
	})
	additions = sync.OnceValue(func() []string {
		return slices.Collect(lang.List{Subject: "quotes", Name: "additions"}.Phrases(text.English))
	})
	cueMemo = text.NewMemo()
)

func cueOf(word *text.Word) uint32 {
	found := cuesIn(text.English)[word.Text]
	switch {
	case found != 0:
	case word.Kind == text.Punctuation || word.Kind == text.Emoji:
		found = mark
	case !word.Stop:
		found = content
	}
	if word.Unlisted {
		found |= misspelt
	}
	for _, phrase := range additions() {
		if phrase[strings.LastIndexByte(phrase, ' ')+1:] == word.Text {
			found |= addition
		}
	}
	return uint32(found)
}

// New returns the judge of a corpus's sentences.
func New(corpus *text.Corpus) *Judge {
	q := &Judge{corpus, make([]cue, len(corpus.Words)), matrix.Zeros[float64](len(corpus.Sentences))}
	uses := make([]uint8, len(corpus.Words))
	for _, word := range corpus.Tokens {
		uses[word] = min(uses[word]+1, 2)
	}
	for id, found := range corpus.RecallWords(cueMemo, cueOf) {
		q.cues[id] = cue(found) &^ (misspelt * cue(uses[id]/2))
	}
	return q
}

// textsAhead is how many sentences early a text is fetched, as most are judged in order.
const textsAhead = 8

// Of returns 1 for a sentence that stands alone, less for each thing that a
// reader would stumble on, and 0 for one that is cut short or garbled.
func (q *Judge) Of(index int) float64 {
	if q.known[index] == 0 {
		q.corpus.PrefetchText(index + textsAhead)
		q.known[index] = q.judge(q.corpus.Sentences[index])
	}
	return q.known[index]
}

func (q *Judge) judge(sentence text.Sentence) float64 {
	if sentence.Flags&(text.Truncated|text.Garbled) != 0 {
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
	if sentence.Flags&text.Turn != 0 {
		return quality // a dialogue is all questions, answers and pronouns
	}
	opening := q.cues[tokens[0]]
	graded := len(tokens) > 1 && q.cues[tokens[1]] == content && opening&degree != 0
	doubt(10*contentWords < 3*len(tokens), 0.85) // "It is not that it is what it is"
	doubt(opening&(connective|pointer|mark) != 0 && !graded, 0.5)
	doubt(len(tokens) > 1 && q.cues[tokens[1]]&contrast != 0, 0.6)
	doubt(q.endsLeaning(tokens), 0.75)
	doubt(all&misspelt != 0, 0.85)
	doubt(all&backReference != 0, 0.6)
	doubt(personalWords > 0, 1/(1+0.06*float64(personalWords)))
	doubt(sentence.Length < 4, 0.6)
	doubt(sentence.Length > 35, 35/float64(sentence.Length))
	doubt(sentence.Flags&text.Question != 0, 0.5)
	doubt(sentence.Flags&text.Fragment != 0, 0.5)
	// Without its heading, "The parking." says nothing.
	doubt(sentence.Flags&(text.UnderPros|text.UnderCons) != 0 && sentence.Length < 6, 0.6)
	source := q.corpus.Documents[sentence.Document].Text[sentence.Start:sentence.End]
	doubt(isUntidy(source), 0.75)
	doubt(source[0]-'a' < 26 || source[len(source)-1]|0x20-'a' < 26, 0.92)
	return quality
}

// endsLeaning reports an ending such as "too" or "as well", which adds to something unseen.
func (q *Judge) endsLeaning(tokens []int32) bool {
	last := len(tokens) - 1
	for last > 0 && q.cues[tokens[last]] == mark {
		last--
	}
	if q.cues[tokens[last]]&addition == 0 {
		return false
	}
	word, before := q.corpus.Words[tokens[last]].Text, q.corpus.Words[tokens[max(last-1, 0)]].Text
	return slices.Contains(additions(), word) || slices.Contains(additions(), before+" "+word)
}

// isUntidy reports shouting, a link, or a bracket or quote that the sentence does not close.
func isUntidy(sentence string) bool {
	const sampled = 24
	var kinds uint32
	opening := sentence[:min(len(sentence), sampled)]
	for at := range len(opening) {
		kinds += kindOfByte[opening[at]]
	}
	first, _ := utf8.DecodeRuneInString(sentence)
	if 2*int(kinds%untidyMark) > len(opening) || unicode.IsPunct(first) && first != '"' || strings.HasSuffix(sentence, "..") || strings.HasSuffix(sentence, ":") {
		return true
	}
	return (kinds >= untidyMark || hasUntidyMark(sentence, len(opening))) &&
		(strings.Count(sentence, "(") != strings.Count(sentence, ")") || strings.Count(sentence, `"`)%2 == 1 || strings.Contains(sentence, "://"))
}

// Most sentences have no untidyMark, and need no closer look.
const capital, untidyMark = 1, 1 << 8

var kindOfByte = func() [256]uint32 {
	kinds := [256]uint32{'(': untidyMark, ')': untidyMark, '"': untidyMark, ':': untidyMark}
	for letter := 'A'; letter <= 'Z'; letter++ {
		kinds[letter] = capital
	}
	return kinds
}()

// hasUntidyMark looks at eight bytes at a time, from a place that is either the end or past the first eight.
func hasUntidyMark(sentence string, from int) bool {
	const ones, highBits = 0x0101010101010101, 0x8080808080808080
	var zeros uint64
	for ; from < len(sentence); from += 8 {
		at := min(from, len(sentence)-8)
		eight := binary.LittleEndian.Uint64([]byte(sentence[at : at+8]))
		brackets, quotes, colons := (eight|ones)^')'*ones, eight^'"'*ones, eight^':'*ones
		zeros |= (brackets-ones)&^brackets | (quotes-ones)&^quotes | (colons-ones)&^colons
	}
	return zeros&highBits != 0
}
