package engine

import (
	"github.com/chorus/chorus/internal/finding"
	"github.com/chorus/chorus/internal/opinion"
	"github.com/chorus/chorus/internal/survey"
)

// countAnswers counts each answer of a document that has any sentences. The tally is room to work in.
func countAnswers(c *finding.Counts, b *batch, index int, one *opinion.Tally) {
	r, document := b.records[index], b.corpus.Documents[index]
	for from, to := document.From, document.From; from < document.To; from = to {
		place := r.AnswerAt(int(b.corpus.Sentences[from].Start))
		for to < document.To && r.AnswerAt(int(b.corpus.Sentences[to].Start)) == place {
			to++
		}
		if place >= 0 {
			one.SetDocument(b.polarityBetween(index, from, to), nil, b.annotationsBetween(from, to))
			c.Questions.Count(r.Answers[place].Question, place, one)
		}
	}
}

// Ranked returns every point that enough documents make, as Points are ordered.
func (r *Result) Ranked() []finding.Point { return r.ranked }

// Costs returns those of the complaints by their keys. Every ranked complaint is held fixed, so that --points changes no cost.
func (r *Result) Costs() (byKey map[string]survey.Cost) {
	if r.Counts.Scores.All.Documents == 0 {
		return nil
	}
	for id, cost := range r.Counts.Scores.Costs(finding.IDsOn(opinion.Negative, r.ranked), &r.Counts.Tally, r.Scale) {
		if byKey == nil {
			byKey = map[string]survey.Cost{}
		}
		byKey[finding.FindPoint(r.ranked, id).Key] = cost
	}
	return byKey
}
