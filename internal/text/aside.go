package text

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/chorus/chorus/internal/lang"
	"github.com/chorus/chorus/internal/text/formula"
	"github.com/chorus/chorus/internal/text/markup"
)

// An Aside is a part of a document that is not its writer's opinion. It is in
// no sentence, so it takes no side, makes no theme and is never quoted.
type Aside struct {
	Document int32
	// Start and End are its bytes in the document's text.
	Start, End int32
	Kind       AsideKind
}

// An AsideKind is why some text is set aside.
type AsideKind uint8

// The kinds of aside.
const (
	// Reply is the owner's answer, which a scraper ran on to the review.
	Reply AsideKind = iota + 1
	// NonAnswer is "No comment" and the like.
	NonAnswer
	// SignOff is a greeting, thanks or a signature.
	SignOff
	// Translation is a translator's marker, or the same review in a second language.
	Translation
	// Automated is what a platform wrote.
	Automated
	// AsideKinds is one more than the last kind.
	AsideKinds
)

func (k AsideKind) String() string {
	return [AsideKinds]string{"", "reply", "non_answer", "sign_off", "translation", "automated"}[k]
}

// AsidesOf returns what was set aside in a document, in the order of its text.
func (c *Corpus) AsidesOf(document int) []Aside {
	before := func(document int) int {
		at, _ := slices.BinarySearchFunc(c.Asides, int32(document), func(a Aside, d int32) int { return cmp.Compare(a.Document, d) })
		return at
	}
	return c.Asides[before(document):before(document+1)]
}

// TextOf returns an aside as it was written, with white space and markup tidied.
func (c *Corpus) TextOf(aside Aside) string {
	return markup.Tidy(c.Documents[aside.Document].Text[aside.Start:aside.End])
}

// noteAside records the text between two bytes, less the white space around it.
func (s *scanner) noteAside(text string, start, end int, kind AsideKind) {
	blank := func(r rune) bool { return r == filler || unicode.IsSpace(r) }
	end = start + len(strings.TrimRightFunc(text[start:end], blank))
	if start = end - len(strings.TrimLeftFunc(text[start:end], blank)); start < end {
		s.asides = append(s.asides, Aside{Start: int32(start), End: int32(end), Kind: kind})
	}
}

// setAsides takes what is no opinion out of the document's sentences.
func (s *scanner) setAsides() {
	if s.layout.dialogue {
		return
	}
	if s.seen&cuesReply != 0 {
		s.setReplyAside()
	}
	s.setFormulasAside()
	s.setLastClauseAside()
	if len(s.asides) > 1 {
		slices.SortFunc(s.asides, func(a, b Aside) int { return cmp.Compare(a.Start, b.Start) })
	}
}

// setAsideFrom sets aside the sentences from first to the last, as one.
func (s *scanner) setAsideFrom(first int, kind AsideKind) {
	s.noteAside(s.text, int(s.sentences[first].Start), int(s.sentences[len(s.sentences)-1].End), kind)
	s.tokens, s.sentences = s.tokens[:s.sentences[first].From], s.sentences[:first]
}

const (
	// longestPosting is the most sentences that a platform's posting has.
	longestPosting = 3
	// longestSignature is the most lines that follow "Regards", and the most words in each.
	longestSignature = 4
)

// setFormulasAside sets aside the sentences that are nothing but set phrases.
func (s *scanner) setFormulasAside() {
	var kinds []AsideKind
	onlyThanks := true
	for index := 0; index < len(s.sentences); index++ {
		parts := s.formulaAt(index)
		if onlyThanks = onlyThanks && parts&^(formula.Filling|formula.Courtesy) == formula.Thanks; parts == 0 {
			continue
		}
		if kinds == nil {
			kinds = make([]AsideKind, len(s.sentences))
		}
		switch kind := kindOf(parts); {
		case parts&formula.Posting != 0 && len(s.sentences) <= longestPosting && !s.isReported(index):
			s.setAsideFrom(0, Automated)
			return
		case parts&formula.Posting != 0, kind == NonAnswer && !s.isWholeAnswer(index, kinds), index > 0 && s.isInQuotes(index):
		case kind == SignOff && (parts&formula.Closing != 0 || s.text[s.sentences[index].End-1] == ',') && parts&formula.Greeting == 0 && s.isSignature(index+1):
			for ; index < len(kinds); index++ {
				kinds[index] = SignOff
			}
		default:
			kinds[index] = kind
		}
	}
	if kinds != nil && !onlyThanks { // a review that is only "Thank you!" is praise
		s.remove(kinds)
	}
}

// remove sets aside each sentence that has a kind, and joins neighbours of one kind.
func (s *scanner) remove(kinds []AsideKind) {
	tokens, sentences := s.tokens[:0], s.sentences[:0]
	for index, sentence := range s.sentences {
		switch kind := kinds[index]; {
		case kind == 0:
			from := int32(len(tokens))
			tokens = append(tokens, s.tokens[sentence.From:sentence.To]...)
			sentence.Span = Span{from, int32(len(tokens))}
			sentences = append(sentences, sentence)
		case kind == SignOff && index > 0 && kinds[index-1] == kind:
			s.asides[len(s.asides)-1].End = sentence.End
		default:
			s.asides = append(s.asides, Aside{Start: sentence.Start, End: sentence.End, Kind: kind})
		}
	}
	s.tokens, s.sentences = tokens, sentences
}

// gapBefore returns what stands between a sentence and the one before it.
func (s *scanner) gapBefore(index int) string {
	return s.text[s.sentences[index-1].End:s.sentences[index].Start]
}

// isWholeAnswer reports a sentence that stands alone in its paragraph, but for
// other formulas, or that follows a heading. Elsewhere "Nothing." is part of
// what the writer tells.
func (s *scanner) isWholeAnswer(index int, kinds []AsideKind) bool {
	opensPart := func(index int) bool {
		gap := s.gapBefore(index)
		return strings.ContainsAny(gap, ":：") || strings.Count(gap, "\n") > 1 && s.sentences[index-1].Flags&Question == 0
	}
	if index > 0 && kinds[index-1] == 0 && !opensPart(index) {
		return false
	}
	next := index + 1
	return next == len(s.sentences) || opensPart(next) || s.sentences[index].Flags&(UnderPros|UnderCons) != 0 || s.formulaAt(next) != 0
}

func (s *scanner) formulaAt(index int) formula.Parts {
	sentence := &s.sentences[index]
	if sentence.Length > longestFormula {
		return 0
	}
	return s.formulaIn(s.tokens[sentence.From:sentence.To], s.text[sentence.Start:sentence.End])
}

// isSignature reports whether the sentences from first on are a few names, on lines of their own.
func (s *scanner) isSignature(first int) bool {
	for index := first; index < len(s.sentences); index++ {
		sentence := s.sentences[index]
		if index-first >= longestSignature || !strings.Contains(s.gapBefore(index), "\n") ||
			!isName(s.text[sentence.Start:sentence.End], longestSignature) {
			return false
		}
	}
	return true
}

// isName reports up to so many words, none of which starts with a small letter or ends in a mark of feeling.
func isName(text string, longest int) bool {
	words := strings.Fields(text)
	return len(words) <= longest && !strings.ContainsAny(text, "!?") && !slices.ContainsFunc(words, func(word string) bool {
		first := firstRune(word)
		return unicode.IsLetter(first) && (!unicode.IsUpper(first) || len(word) > longestSignature && word == strings.ToUpper(word))
	})
}

// setLastClauseAside sets aside the end of "The lid is cracked, thanks in advance".
func (s *scanner) setLastClauseAside() {
	if len(s.sentences) == 0 {
		return
	}
	last := &s.sentences[len(s.sentences)-1]
	cut, words := last.To-1, 0
	for ; cut > last.From && (words == 0 || s.forms[s.tokens[cut]].kind != Punctuation); cut-- {
		if form := s.tokens[cut]; s.traits[form]&isWord != 0 {
			if words++; !s.mayBeFormula(form) {
				return
			}
		}
	}
	source := s.text[last.Start:last.End]
	comma := strings.LastIndexAny(strings.TrimRightFunc(source, func(r rune) bool { return !unicode.IsLetter(r) }), ",，、-–—")
	if cut == last.From || comma <= 0 || lang.Narrow(firstRune(s.forms[s.tokens[cut]].text)) != ',' && s.forms[s.tokens[cut]].text != "-" {
		return
	}
	parts, rest := formula.Tile(source[comma:])
	if kept := strings.TrimRight(source[:comma], " \t\r\n\x00"); rest == 0 && parts&(formula.Thanks|formula.Closing) != 0 && kindOf(parts) == SignOff && kept != "" &&
		int(last.Length) > words && s.formulaIn(s.tokens[last.From:cut], kept) == 0 {
		s.noteAside(s.text, int(last.End)-len(strings.TrimLeft(source[comma:], ",，、-–—")), int(last.End), SignOff)
		last.End, last.To, last.Length = last.Start+int32(len(kept)), cut, last.Length-uint16(words)
		s.tokens = s.tokens[:cut]
	}
}
