package eval

import (
	"context"
	"slices"

	"github.com/chorus/chorus/internal/method"
	"github.com/chorus/chorus/metric"
)

// Oracle is the method that reads the references, to show how far choosing
// sentences could go. It is greedy, so the true ceiling is a little higher.
const Oracle = "oracle"

// oracle adds the sentence that most raises ROUGE-1 plus ROUGE-2 F1 until the
// budget is spent. Under a ceiling of words it stops once nothing helps.
func (e *experiment) oracle(ctx context.Context, c Case, budget method.Budget) ([]string, error) {
	corpus, err := e.analyzer.Analyze(ctx, c.texts(), 1)
	if err != nil {
		return nil, err
	}
	type candidate struct {
		quote  string
		tokens metric.Text
		words  int
	}
	scorer := metric.Scorer{Unstemmed: e.protocol.Scoring.Unstemmed}
	var candidates []candidate
	for i, sentence := range corpus.Sentences {
		quote := corpus.Quote(i)
		candidates = append(candidates, candidate{quote, scorer.Tokenize(quote), int(sentence.Length)})
	}
	var references []metric.Text
	for _, reference := range c.References {
		references = append(references, scorer.Tokenize(reference))
	}
	merit := func(summary metric.Text) (sum float64) {
		for _, reference := range references {
			sum += scorer.RougeN(summary, reference, 1).F1 + scorer.RougeN(summary, reference, 2).F1
		}
		return sum
	}

	var quotes []string
	var summary candidate
	for limit := budget.MaxSentences(len(candidates)); len(quotes) < limit && ctx.Err() == nil; {
		best, bestMerit := -1, -1.0
		if budget.Words > 0 && len(quotes) > 0 {
			bestMerit = merit(summary.tokens)
		}
		for i, next := range candidates {
			if budget.Words > 0 && summary.words+next.words > budget.Words {
				continue
			}
			if m := merit(metric.Join(summary.tokens, next.tokens)); m > bestMerit {
				best, bestMerit = i, m
			}
		}
		if best < 0 {
			break
		}
		next := candidates[best]
		quotes = append(quotes, next.quote)
		summary = candidate{tokens: metric.Join(summary.tokens, next.tokens), words: summary.words + next.words}
		candidates = slices.DeleteFunc(candidates, func(c candidate) bool { return c.quote == next.quote })
	}
	if len(quotes) == 0 && budget.Words > 0 {
		// Like every method, it gives one sentence when none fits.
		return e.oracle(ctx, c, method.Budget{Sentences: 1})
	}
	return quotes, ctx.Err()
}
