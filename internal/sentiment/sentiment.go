// Package sentiment judges how positive or negative a run of tokens is, and
// which of its words make it so.
//
// A Model is what the pipeline calls, through a Judge. Builtin returns the one
// that ships in the binary, Train adapts it or makes another, and Load reads one back.
package sentiment

import (
	"context"
	"slices"

	"github.com/chorus/chorus/internal/model"
	"github.com/chorus/chorus/internal/opinion"
	"github.com/chorus/chorus/internal/text"
)

// A Model reads sentiment. Its methods are safe for concurrent use, and their
// results do not depend on workers. A call has a cost for each of the corpus's
// words, so pass all of a corpus's spans at once.
type Model interface {
	// Reads reports whether the model knows a language.
	Reads(language text.Language) bool
	// Score reads each span, which may be a sentence or any part of one.
	Score(ctx context.Context, corpus *text.Corpus, spans []text.Span, workers int) ([]Reading, error)
	// Attribute gives, for each token of each span, its Integrated Gradient
	// towards the likelier of positive and negative, from a baseline of zeros.
	Attribute(ctx context.Context, corpus *text.Corpus, spans []text.Span, workers int) ([][]float32, error)
	// Embed returns the words' embeddings, dims numbers each, one after
	// another. A word that the model does not know has zeros.
	Embed(words []*text.Word) (vectors []float32, dims int, err error)
}

// A TermModel knows which part of a sentence it is judging.
type TermModel interface {
	Model
	// Read reads each sentence once, and gives its reading and the one towards
	// each term. Every term is in one of the sentences, and both are in order.
	Read(ctx context.Context, corpus *text.Corpus, sentences, terms []text.Span, workers int) (ofSentences, ofTerms []Reading, err error)
	// Skim gives each of a corpus's sentences a rough score, at far less cost than a reading.
	Skim(corpus *text.Corpus, workers int) []float32
}

// A Reading is a model's judgement of one span.
type Reading struct {
	// Score is P(positive) - P(negative), so its sign is the likelier side
	// even when Polarity is Neutral.
	Score    float32
	Polarity opinion.Polarity
	Emotion  Emotion
}

// Emotion is a coarse feeling. The zero value means that the model is sure of none.
type Emotion uint8

// The emotions.
const (
	Joy Emotion = iota + 1
	Gratitude
	Anger
	Disappointment
	Disgust
	Worry

	emotions = int(Worry)
)

// String returns the emotion's name in lower case, or "" for none.
func (e Emotion) String() string {
	return [...]string{"", "joy", "gratitude", "anger", "disappointment", "disgust", "worry"}[e]
}

func (e Emotion) side() opinion.Polarity {
	if e <= Gratitude {
		return opinion.Positive
	}
	return opinion.Negative
}

// surestEmotion takes the log-odds of each emotion, and returns the likeliest that is sure and agrees with a polarity.
func surestEmotion(logits []float32, polarity opinion.Polarity) (surest Emotion) {
	least := float32(model.SureEmotion)
	for i, logit := range logits {
		if emotion := Emotion(i + 1); logit > least && emotion.side() == polarity {
			surest, least = emotion, logit
		}
	}
	return surest
}

// Spans returns the span of each of a corpus's sentences.
func Spans(corpus *text.Corpus) []text.Span {
	spans := make([]text.Span, len(corpus.Sentences))
	for i := range spans {
		spans[i] = corpus.Sentences[i].Span
	}
	return spans
}

// AppendCauses appends to causes the ids of the at most k distinct words of a
// span that have the largest attributions, largest first. Punctuation is
// never a cause, nor is a word with under a fifth of the first one's attribution.
func AppendCauses(causes []int32, corpus *text.Corpus, span text.Span, attributions []float32, k int) []int32 {
	tokens, start := corpus.TokensOf(span), len(causes)
	var least float32
	for range k {
		best, most := int32(-1), least
		for i, word := range tokens {
			if attributions[i] > most && corpus.Words[word].Kind != text.Punctuation && !slices.Contains(causes[start:], word) {
				best, most = word, attributions[i]
			}
		}
		if best < 0 {
			break
		}
		causes, least = append(causes, best), max(least, most/5)
	}
	return causes
}
