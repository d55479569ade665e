package neural

import (
	"context"
	"math"
	"slices"
	"strings"

	"github.com/chorus/chorus"
	"github.com/chorus/chorus/internal/safetensors"
	"github.com/chorus/chorus/internal/sentiment"
	"github.com/chorus/chorus/internal/text"
)

// weigh gives the pairs their weights λ, which are worked out once and kept in the folder.
func (t *trainer) weigh(ctx context.Context) error {
	var all []float32
	for _, p := range t.pairs {
		all = append(all, p.Weights...)
	}
	rest := all
	for i := range t.pairs {
		weights := &t.pairs[i].Weights
		*weights, rest = rest[:len(*weights)], rest[len(*weights):]
	}
	if t.Weighted {
		const name = "lambda"
		cached := false
		err := t.readSaved(lambdaFile, func(saved *safetensors.File, _ int) error {
			cached = true
			return readInto(all, saved, name)
		})
		if err == nil && !cached {
			if err = t.weighBySentiment(ctx); err == nil {
				err = safetensors.Save(t.path(lambdaFile), map[string]safetensors.Tensor{name: {Shape: []int{len(all)}, Data: all}}, t.metadataAt(0))
			}
		}
		if err != nil {
			return err
		}
	}
	sorted := slices.Clone(all)
	for i, percent := range []int{0, 5, 50, 95, 100} {
		t.plan.Weights[i] = float64(percentile(sorted, percent))
	}
	return nil
}

// weighBySentiment sets λ = σ(Φ + β·p). Φ is the attribution of the token's
// word over the largest in its sentence, and p the probability of the
// sentence's likelier side, so a complaint weighs as much as praise.
func (t *trainer) weighBySentiment(ctx context.Context) error {
	summaries := make([]string, len(t.pairs))
	for i, p := range t.pairs {
		summaries[i] = p.summary
	}
	corpus, err := text.NewAnalyzer().Analyze(ctx, summaries, t.workers())
	if err != nil {
		return err
	}
	scores, attributions, err := t.judge(ctx, corpus)
	if err != nil {
		return err
	}
	lambda := func(phi, score float64) float32 {
		return float32(1 / (1 + math.Exp(-phi-t.Beta*(1+math.Abs(score))/2)))
	}
	for i, p := range t.pairs {
		sentence, end := int(corpus.Documents[i].From), int(corpus.Documents[i].To)
		for j := range p.Weights {
			if sentence == end { // a summary with no words
				p.Weights[j] = lambda(0, 0)
				continue
			}
			phi := 0.0 // for control tokens
			if k := j + 1 - p.first; 0 <= k && k < len(p.tokens) {
				for sentence+1 < end && p.tokens[k].End > int(corpus.Sentences[sentence+1].Start) {
					sentence++
				}
				start := int(corpus.Sentences[sentence].Start)
				phi = relativeAttribution(attributions[sentence], p.tokens[k].Start-start, p.tokens[k].End-start)
			}
			p.Weights[j] = lambda(phi, scores[sentence])
		}
	}
	return nil
}

// relativeAttribution is that of the words within some bytes, as a share of the largest, from -1 to 1.
func relativeAttribution(words []chorus.Attribution, start, end int) float64 {
	sum, largest := 0.0, math.SmallestNonzeroFloat64
	for _, word := range words {
		largest = max(largest, math.Abs(word.Value))
		if word.Start < end && start < word.End {
			sum += word.Value
		}
	}
	return min(max(sum/largest, -1), 1)
}

// judge returns each sentence's sentiment, and attributions whose bytes count from its start.
func (t *trainer) judge(ctx context.Context, corpus *text.Corpus) (scores []float64, attributions [][]chorus.Attribution, err error) {
	sentences := make([]string, len(corpus.Sentences))
	for i, s := range corpus.Sentences {
		sentences[i] = corpus.Documents[s.Document].Text[s.Start:s.End]
	}
	if t.Sentiment != nil {
		if scores, err = t.Sentiment.Sentiment(ctx, sentences); err == nil {
			attributions, err = t.Sentiment.Attribute(ctx, sentences)
		}
		return scores, attributions, err
	}
	spans := sentiment.Spans(corpus)
	readings, err := sentiment.Builtin().Score(ctx, corpus, spans, t.workers())
	if err != nil {
		return nil, nil, err
	}
	values, err := sentiment.Builtin().Attribute(ctx, corpus, spans, t.workers())
	for i := range values {
		scores = append(scores, float64(readings[i].Score))
		attributions = append(attributions, locate(sentences[i], corpus, spans[i], values[i]))
	}
	return scores, attributions, err
}

// locate finds the bytes of a sentence's tokens, which a corpus does not keep.
// The words of a contraction are not in the text, and share the written word's bytes.
func locate(sentence string, corpus *text.Corpus, span text.Span, values []float32) []chorus.Attribution {
	var words []chorus.Attribution
	var start, end int
	for i, id := range corpus.TokensOf(span) {
		word := corpus.Words[id].Text
		// A token begins by the end of the next written word, or it is not written out.
		next := len(sentence) - len(strings.TrimLeft(sentence[end:], " \t\r\n.\"'*"))
		reach := next + strings.IndexByte(sentence[next:]+" ", ' ')
		if at := indexFold(sentence[end:min(len(sentence), reach+len(word))], word); at >= 0 {
			start, end = end+at, end+at+len(word)
		} else if next > end || end == 0 {
			start, end = next, reach
		} else {
			end = reach
		}
		words = append(words, chorus.Attribution{Start: start, End: end, Value: float64(values[i])})
	}
	return words
}

func indexFold(s, word string) int {
	for i := 0; i+len(word) <= len(s); i++ {
		if strings.EqualFold(s[i:i+len(word)], word) {
			return i
		}
	}
	return -1
}
