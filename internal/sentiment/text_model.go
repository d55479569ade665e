package sentiment

import (
	"context"
	"fmt"
	"math"
	"slices"
	"sort"
	"strings"

	"github.com/chorus/chorus/internal/opinion"
	"github.com/chorus/chorus/internal/text"
)

// neutralBand is the size of score under which a text is neutral. Most
// transformers know only two sides, and their being unsure is all there is to go on.
const neutralBand = 0.5

// A TextModel lets a model that reads texts, such as a transformer, stand in for
// the built-in Model, which reads tokens.
type TextModel[W wordValue] struct {
	Model interface {
		Sentiment(ctx context.Context, texts []string) ([]float64, error)
		Attribute(ctx context.Context, texts []string) ([][]W, error)
		WordVectors(words []string) ([][]float32, error)
	}
}

// A wordValue is the part that the word at some bytes of a text has in its judgement.
type wordValue interface{ ~attribution }

type attribution = struct {
	Start, End int
	Value      float64
}

// Reads implements Model. A model's files do not say which languages it knows.
func (TextModel[W]) Reads(language text.Language) bool { return language == text.English }

// Score implements Model.
func (s TextModel[W]) Score(ctx context.Context, corpus *text.Corpus, spans []text.Span, _ int) ([]Reading, error) {
	scores, err := askOf(ctx, s.Model.Sentiment, spans, func(span text.Span) string {
		// A whole sentence is read as it was written; a clause has only its tokens.
		at := sort.Search(len(corpus.Sentences), func(i int) bool { return corpus.Sentences[i].From >= span.From })
		if at < len(corpus.Sentences) && corpus.Sentences[at].Span == span {
			return corpus.Quote(at)
		}
		return spelled(corpus, span)
	})
	readings := make([]Reading, len(scores))
	for i, score := range scores {
		if readings[i].Score = float32(score); math.Abs(score) >= neutralBand {
			readings[i].Polarity = opinion.Polarity(math.Copysign(1, score))
		}
	}
	return readings, err
}

// Attribute implements Model.
func (s TextModel[W]) Attribute(ctx context.Context, corpus *text.Corpus, spans []text.Span, _ int) ([][]float32, error) {
	attributions, err := askOf(ctx, s.Model.Attribute, spans, func(span text.Span) string { return spelled(corpus, span) })
	values := make([][]float32, len(attributions))
	for i, words := range attributions {
		tokens, end := corpus.TokensOf(spans[i]), 0
		values[i] = make([]float32, len(tokens))
		for j, id := range tokens {
			for end += len(corpus.Words[id].Text) + 1; len(words) > 0 && attribution(words[0]).End <= end; words = words[1:] {
				values[i][j] += float32(attribution(words[0]).Value)
			}
		}
	}
	return values, err
}

// Embed implements Model.
func (s TextModel[W]) Embed(words []*text.Word) ([]float32, int, error) {
	texts := make([]string, len(words))
	for i, word := range words {
		texts[i] = word.Text
	}
	vectors, err := s.Model.WordVectors(texts)
	if len(vectors) == 0 {
		return nil, 0, err
	}
	return slices.Concat(vectors...), len(vectors[0]), err
}

// spelled joins a span's tokens with a space after each but the last.
func spelled(corpus *text.Corpus, span text.Span) string {
	var words []string
	for _, id := range corpus.TokensOf(span) {
		words = append(words, corpus.Words[id].Text)
	}
	return strings.Join(words, " ")
}

// askOf asks a model about each distinct text of spans once. An empty span gets the zero answer.
func askOf[T any](ctx context.Context, ask func(context.Context, []string) ([]T, error), spans []text.Span, textOf func(text.Span) string) ([]T, error) {
	texts := make([]string, len(spans))
	for i, span := range spans {
		if span.From < span.To {
			texts[i] = textOf(span)
		}
	}
	distinct := slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(texts))), func(s string) bool { return s == "" })
	answers, err := ask(ctx, distinct)
	if err != nil {
		return nil, err
	}
	if len(answers) != len(distinct) {
		return nil, fmt.Errorf("the sentiment model gave %d answers for %d texts", len(answers), len(distinct))
	}
	results := make([]T, len(spans))
	for i := range results {
		if at, found := slices.BinarySearch(distinct, texts[i]); found {
			results[i] = answers[at]
		}
	}
	return results, nil
}
