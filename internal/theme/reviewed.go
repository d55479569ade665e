package theme

import (
	"slices"

	"github.com/chorus/chorus/internal/model"
	"github.com/chorus/chorus/internal/text"
)

// isReviewed reports whether a term names something that people review. No dictionary here says that
// the Turkish "açıkçası" (frankly) is no noun, so of a word that has no concept the model is asked, at each use.
func (u *usage) isReviewed(t *term) bool {
	const leastPercent = 12
	if t.word.Language == text.English || factsOf(t.word).concept() != 0 {
		return true
	}
	builtin := model.Builtin()
	if !slices.Contains(builtin.Languages, t.word.Language) {
		return true
	}
	var sentences, uses []text.Span
	for _, sentence := range u.corpus.Sentences {
		before := len(uses)
		for at := sentence.From; at < sentence.To; at++ {
			if index := u.termOf[u.corpus.Tokens[at]]; index >= 0 && &u.terms[index] == t {
				uses = append(uses, text.Span{From: at, To: at + 1})
			}
		}
		if len(uses) > before {
			sentences = append(sentences, sentence.Span)
		}
	}
	percents := 0 // whole numbers add up alike in any order
	builtin.Read(builtin.Spell(u.corpus), sentences, uses, func(int, *model.Logits) {}, func(_ int, logits *model.Logits) { percents += int(100 * logits.Term()) })
	return percents >= leastPercent*len(uses)
}
