package point

import (
	"cmp"

	"github.com/chorus/chorus/internal/model"
)

// A Rule gives the log-odds that a clause makes a point, as the sum of the classifier's and of what was learned from a group.
type Rule struct {
	// Entry is the catalogue's id. Without one, the classifier only says whether a clause is a complaint, or a praise, of any kind.
	Entry string `json:",omitempty"`
	// Bias is added, and Least is the sum from which a clause makes the point.
	Bias, Least float32
	// Centre adds its product with the clause's meaning.
	Centre *model.Meaning `json:",omitempty"`
	// Words adds the largest weight among the clause's stems.
	Words []Word `json:",omitempty"`
}

// A Word is a stem that tells of a point.
type Word struct {
	Stem   string
	Weight float32
}

// logit returns a clause's log-odds given the classifier's, or something under Least if they are.
func (rule *Rule) logit(r *Reviews, c *clause, guessed float32) float32 {
	if rule.Entry == "" {
		guessed = min(guessed, 0)
	}
	logit := guessed + rule.Bias
	if rule.Centre != nil {
		logit += rule.Centre.Dot(&c.meaning)
	}
	// The heaviest word is first.
	if len(rule.Words) == 0 || logit+rule.Words[0].Weight < rule.Least {
		return logit
	}
	var most float32
	for _, id := range r.corpus.TokensOf(c.Span) {
		word := r.corpus.Words[id]
		for index := 0; !word.Stop && index < len(rule.Words) && rule.Words[index].Weight > most; index++ {
			if rule.Words[index].Stem == word.Stem {
				most = rule.Words[index].Weight
			}
		}
	}
	return logit + most
}

func heaviestFirst(a, b Word) int { return cmp.Compare(b.Weight, a.Weight) }
