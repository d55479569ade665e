package text

import (
	"strings"
	"unicode"

	"github.com/chorus/chorus/internal/text/formula"
)

func kindOf(f formula.Parts) AsideKind {
	switch f &^= formula.Filling; {
	case f&formula.Parting != 0:
	case f&(formula.Blank|formula.Denial|formula.Answer) != 0:
		if f&^(formula.Blank|formula.Denial|formula.Answer|formula.Thanks) == 0 && (f&formula.Blank != 0 || f&formula.Denial != 0 && f&formula.Answer != 0) {
			return NonAnswer
		}
	case f&(formula.Posting|formula.Notice) != 0:
		return Automated
	case f&formula.Translated != 0:
		return Translation
	case f&(formula.Thanks|formula.Closing|formula.Greeting) != 0:
		return SignOff
	}
	return 0
}

// mayBeFormula reports a form that some listed phrase holds.
func (s *scanner) mayBeFormula(form int32) bool {
	if s.traits[form]&formulaKnown == 0 {
		s.lookUpInFormulas(form)
	}
	return s.traits[form]&inFormula != 0
}

func (s *scanner) lookUpInFormulas(form int32) {
	if s.traits[form] |= formulaKnown; formula.MayHold(s.forms[form].text) {
		s.traits[form] |= inFormula
	}
}

const (
	longestFormula = 18
	// longestName is the most words that name someone after "Regards" or "Dear".
	longestName = 3
)

// formulaIn returns the formula that a sentence is, or 0.
func (s *scanner) formulaIn(tokens []int32, source string) formula.Parts {
	listed := 0
	for listed < len(tokens) && s.mayBeFormula(tokens[listed]) {
		listed++
	}
	unlisted := len(tokens) - listed
	if listed == 0 || unlisted > longestName+1 ||
		unlisted > 0 && !unicode.IsUpper(firstRune(source[strings.LastIndexAny(source, " \n")+1:])) {
		return 0
	}
	parts, rest := formula.Tile(source)
	if rest > 0 {
		words := strings.Fields(source)
		name := max(len(words)-rest, 0)
		if parts&(formula.Parting|formula.Thanks) != 0 && name > 0 && strings.Contains(strings.ReplaceAll(source, "\r", ""), words[name-1]+"\n") && strings.HasSuffix(words[name-1], ",") {
			parts = parts&^formula.Parting | formula.Closing
		}
		// "Thanks Uber" is praise, and "Thanks, Sam" a signature.
		signed := parts&formula.Closing != 0 || rest == 1 && name > 0 && (strings.HasSuffix(words[name-1], ",") || parts&formula.Greeting != 0 && strings.HasSuffix(source, ","))
		if !signed || kindOf(parts) != SignOff || !isName(strings.Join(words[name:], " "), longestName) {
			return 0
		}
	}
	if kindOf(parts) == 0 {
		return 0
	}
	return parts
}
