package column

import (
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/zeebo/xxh3"

	"github.com/chorus/chorus/internal/lang"
)

// A wording is a name's words with a space before and after each, for finding phrases.
type wording string

// phrases returns a list of all languages, spaced as a wording is.
func phrases(name string) func() []string {
	return sync.OnceValue(func() (all []string) {
		for _, phrase := range lang.All(list(name).Phrases) {
			// Where spaces are absent, or words take particles, a phrase may stand anywhere.
			if first, _ := utf8.DecodeRuneInString(phrase); !lang.IsUnspaced(first) && !lang.IsHangul(first) {
				phrase = " " + phrase + " "
			}
			all = append(all, phrase)
		}
		return all
	})
}

var (
	questionOpeners, openQuestions, freeText = phrases("question openers"), phrases("open questions"), phrases("free text")
	tickBoxes, facts, ownName                = phrases("tick boxes"), phrases("facts"), phrases("own name")
	liked, disliked, joiners                 = phrases("liked"), phrases("disliked"), phrases("joiners")
	satisfaction, overall                    = phrases("satisfaction"), phrases("overall")
	addressing, verdictQuestions             = phrases("addressing"), phrases("verdict questions")
	recommend, likely                        = phrases("recommend"), phrases("likely")
	requests, answered, subjectLines         = phrases("requests"), phrases("answered"), phrases("subject lines")
	responseKinds, feedbackKinds             = phrases("response kinds"), phrases("feedback kinds")
)

func (w wording) has(phrases func() []string) bool {
	return slices.ContainsFunc(phrases(), func(phrase string) bool { return strings.Contains(string(w), phrase) })
}

// isQuestion reports whether a name is something that a survey asks.
func isQuestion(column string, n name) bool {
	if strings.ContainsAny(column, "?¿？") || n.wording.has(requests) {
		return true
	}
	words := strings.Count(string(n.wording), " ") - 1
	worded := words >= 3 && n.unknown > 0 && n.wording.has(questionOpeners) || words >= 6 && n.unknown >= 3 && strings.Contains(column, " ")
	// "Tell us about our staff" is one, and "Why the agent closed the case" is not.
	return worded && (!n.isReply() || n.wording.has(questionOpeners) && n.wording.has(addressing))
}

// side returns kindPro for a column of what people liked, kindCon for what they did not, or 0.
func (n name) side() kind {
	side := n.last & kindSide
	if n.question {
		// "Like least" is not also "like", and "Do you like it?" is answered by yes or no.
		rest := string(n.wording)
		for _, phrase := range disliked() {
			rest = strings.ReplaceAll(rest, phrase, " - ")
		}
		if rest != string(n.wording) {
			side |= kindCon
		}
		switch praises := wording(rest).has(liked); {
		case side&kindCon == 0 && praises && n.wording.has(openQuestions):
			side |= kindPro
		case side&kindCon != 0 && (praises || strings.Contains(rest, " like or ")) && wording(rest).has(joiners):
			return 0 // "What did you like or dislike?"
		}
	}
	if side == kindSide || n.isReply() || !n.question && n.ends(kindTotal|kindID|kindScore|kindRating|kindLabel|kindTitle) {
		return 0
	}
	return side
}

// asksToRecommend reports whether the name is that of a net promoter score.
func (n name) asksToRecommend() bool {
	return n.has(kindNPS) || n.wording.has(recommend) && n.wording.has(likely)
}

// isAnswer reports whether a column holds what people wrote when asked something: pros, cons, or an open question.
func (c *chooser) isAnswer(p *Profile) bool {
	n := p.parsed
	sided, invited := n.side() != 0, n.wording.has(freeText)
	switch {
	case !p.isWords(), !n.question && !sided && !invited, n.wording.has(tickBoxes), n.has(kindDerived) && !n.question:
		return false
	case p.isSentences():
		return true
	case n.wording.has(ownName), n.wording.has(facts) && !sided:
		return false
	case !n.question && (n.unknown == 0 || n.has(kindReview)), (sided || invited) && n.wording.has(openQuestions) && 2*p.words >= 3*p.filled:
		return true
	}
	return (sided || invited || 2*p.words >= 3*p.filled) && !c.holdsChoices(p)
}

// holdsChoices reports whether a column's values are picked from a list, one or several at a time.
func (c *chooser) holdsChoices(p *Profile) bool {
	const mostChoices, fewChoices = 4096, 8
	counts := map[uint64]int{}
	if !c.everyRow([]string{p.name}, func(_ string, _ int, cells []string) bool {
		for choice := range strings.FieldsFuncSeq(cells[0], func(r rune) bool { return strings.ContainsRune(",;|\n", r) }) {
			counts[xxh3.HashString(strings.TrimSpace(choice))]++
		}
		return len(counts) <= mostChoices
	}) {
		return false
	}
	once := 0
	for _, count := range counts {
		once += rankIf(count == 1)
	}
	return 5*once < p.filled || len(counts) < fewChoices && once < len(counts)
}
