package metric

import "strings"

// This file is the scorer of the GETS paper, Python's rouge 1.0.1. It keeps
// case and punctuation, does not stem, and counts each distinct unit once, so
// its figures cannot be set beside those of rouge-score.

// tokenizeGETS ends a sentence at each full stop and a word at white space. A
// sentence of nothing but white space, as in ". . .", has one empty word.
func (s *Scorer) tokenizeGETS(text string) (tokens Text) {
	for sentence := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == '.' }) {
		start := tokens.Len()
		for word := range strings.FieldsFuncSeq(sentence, pythonSpace) {
			tokens.words = append(tokens.words, s.id(word))
		}
		if tokens.Len() == start {
			tokens.words = append(tokens.words, s.id(""))
		}
		tokens.endLine()
	}
	return tokens
}

func (s *Scorer) getsRougeN(summary, reference Text, n int) Score {
	a, b := s.ngramsOfBoth(summary, reference, n)
	inSummary, inReference := s.distinct(a), s.distinct(b)
	return scoreOf(inSummary+inReference-s.distinct(a, b), inSummary, inReference)
}

// getsRougeL works sentence by sentence like RougeLsum, but breaks ties the other way.
func (s *Scorer) getsRougeL(summary, reference Text) Score {
	return scoreOf(s.distinct(s.unionLCS(summary, reference)), s.distinct(summary.words), s.distinct(reference.words))
}
