package point

import "github.com/chorus/chorus/internal/model"

// A Rule gives the log-odds that a clause makes a point.
type Rule struct {
	// Entry is the catalogue's id. A rule without one has a Centre.
	Entry string `json:",omitempty"`
	// Adapted says that the rule was fitted to a group, and weighs the classifier against the group's Words.
	// Otherwise the classifier's guess stands as it is.
	Adapted bool `json:",omitempty"`
	// Bias is added, and Least is the sum from which a clause makes the point.
	Bias, Least float32
	// Centre adds its product with the clause's meaning, and the classifier only says whether the clause takes the side.
	Centre *model.Meaning `json:",omitempty"`
	// Words adds the largest weight among the clause's stems.
	Words []Word `json:",omitempty"`
}

// A Word is a stem that tells of a point.
type Word struct {
	Stem   string
	Weight float32
}

// Steepness turns a cosine into the log-odds of a Rule with a Centre.
const Steepness = 12

// Doubt is what a Rule with a Centre takes from a clause with these log-odds of taking
// its side. One that does not plainly do so may only mention the subject.
func Doubt(sided float32) float32 {
	const plainly, perDoubt = 1.5, 0.8
	return float32(perDoubt * max(0, plainly-sided))
}

// byNearness is the log-odds of a Rule with a Centre, before its Words.
func (rule *Rule) byNearness(meaning *model.Meaning, sided float32) float32 {
	return rule.Bias - Doubt(sided) + rule.Centre.Dot(meaning)
}

// confidence is modest for nearness to a Centre, which shows a clause's subject better than its point.
func (rule *Rule) confidence(logit float32) float32 {
	const centreDoubt = 4
	if rule.Centre != nil {
		logit /= centreDoubt
	}
	return sigmoid(logit)
}
