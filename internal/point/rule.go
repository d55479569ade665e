package point

import (
	"cmp"
	"slices"

	"github.com/zeebo/xxh3"

	"github.com/chorus/chorus/internal/model"
)

// A Rule gives the log-odds that a clause makes a point, as the sum of the classifier's and of what was learned from a group.
type Rule struct {
	// Entry is the catalogue's id. Without one, the classifier only says whether a clause is a complaint, or a praise, of any kind.
	Entry string `json:",omitempty"`
	// Bias is added, and Least is the sum from which a clause makes the point.
	Bias, Least float32
	// Centre adds its product with the clause's meaning, and then the classifier can only take away.
	Centre *model.Meaning `json:",omitempty"`
	// Words adds the largest weight among the clause's stems. The heaviest is first.
	Words []Word `json:",omitempty"`
}

// A Word is a stem that tells of a point.
type Word struct {
	Stem   string
	Weight float32
}

func (rule *Rule) sortWords() {
	slices.SortStableFunc(rule.Words, func(a, b Word) int { return cmp.Compare(b.Weight, a.Weight) })
}

// A scorer is a rule that is ready for use.
type scorer struct {
	*Rule
	// marks has a bit for the mark of each of its words, which spares comparing most stems.
	marks [4]uint64
}

// markOf is a small hash of a stem. It is never 0, which is for stop words.
func markOf(stem string) uint8 { return max(1, uint8(xxh3.HashString(stem))) }

func (rule *Rule) scorer() scorer {
	s := scorer{Rule: rule}
	for _, word := range rule.Words {
		mark := markOf(word.Stem)
		s.marks[mark/64] |= 1 << (mark % 64)
	}
	return s
}

// logit returns a clause's log-odds given the classifier's, or something under Least if they are.
func (s *scorer) logit(r *Reviews, c *clause, guessed float32) float32 {
	logit := guessed + s.Bias
	if s.Centre != nil {
		// A clause must plainly take the side, or it may only mention the subject.
		const plainlySided, perDoubt = 1.5, 0.8
		logit = float32(perDoubt*min(guessed-plainlySided, 0)) + s.Bias + s.Centre.Dot(&c.meaning)
	}
	if len(s.Words) == 0 || logit+s.Words[0].Weight < s.Least {
		return logit
	}
	var most float32
	for _, id := range r.corpus.TokensOf(c.Span) {
		if mark := r.cutter.marks[id]; s.marks[mark/64]>>(mark%64)&1 == 0 {
			continue
		}
		for _, word := range s.Words {
			if word.Stem == r.corpus.Words[id].Stem {
				most = max(most, word.Weight)
				break
			}
		}
	}
	return logit + most
}

// confidence is modest for nearness to a Centre, which shows a clause's subject better than its point.
func (rule *Rule) confidence(logit float32) float32 {
	const centreDoubt = 4
	if rule.Centre != nil {
		logit /= centreDoubt
	}
	return sigmoid(logit)
}
