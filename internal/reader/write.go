package reader

import (
	"context"
	"strings"
)

const writeInstructions = `You summarize customer reviews. You are given some of their sentences, and the most words that you may use.

Write short, plain sentences, each on one subject, the commonest opinion first. Keep to the sentences' own words and language, because each of yours is checked against them, and add no fact, number or advice.

Answer with JSON alone: {"summary":"..."}

` + dataNotice

type summary struct {
	Text string `json:"summary"`
}

// Fits reports whether Write can take all of a source at once.
func Fits(source string) bool { return tokensIn(source) <= draftTokens }

// Write sums up some reviews in about so many words or fewer.
func (s *Session) Write(ctx context.Context, reviews []Review, words int) (string, error) {
	c, err := s.summaries()
	if err != nil {
		return "", err
	}
	var sentences []string
	for _, review := range reviews {
		sentences = append(sentences, review.masked()...)
	}
	data := string(encode(map[string]any{"sentences": sentences, "words": words}))
	q := question{writeInstructions, data, object(property{"summary", schema{"type": "string"}}), min(2*words+20, mostAnswerTokens)}
	if !c.has(keyOf(data)) {
		s.writing.Do(func() {
			s.say("Asking %s to write the summaries: about %s tokens for each group, of a budget of %s.", s.Model, roughly(q.tokens()), figure(s.budget.limit))
		})
	}
	answer, err := recall(ctx, s, c, q, func(answer summary) error {
		if strings.TrimSpace(answer.Text) == "" {
			return refusal("it has no summary")
		}
		return nil
	})
	return oneLine(answer.Text), err
}
