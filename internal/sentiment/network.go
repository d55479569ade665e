package sentiment

import (
	"context"
	"slices"
	"sort"

	"github.com/chorus/chorus/internal/model"
	"github.com/chorus/chorus/internal/parallel"
	"github.com/chorus/chorus/internal/text"
)

// attributionSteps is the number of points on the path of Integrated Gradients.
const attributionSteps = 2

// A Network is the built-in TermModel, or an adaptation of it.
type Network struct{ model *model.Model }

// Builtin returns the model that ships in the binary.
func Builtin() *Network { return &Network{model.Builtin()} }

// Reads reports whether the network was trained on a language.
func (n *Network) Reads(language text.Language) bool {
	return slices.Contains(n.model.Languages, language)
}

// Languages returns those that the network reads.
func (n *Network) Languages() []text.Language { return slices.Clone(n.model.Languages) }

// Score implements Model.
func (n *Network) Score(ctx context.Context, corpus *text.Corpus, spans []text.Span, workers int) ([]Reading, error) {
	readings, _, err := n.Read(ctx, corpus, spans, nil, workers)
	return readings, err
}

// Read implements TermModel.
func (n *Network) Read(ctx context.Context, corpus *text.Corpus, sentences, terms []text.Span, workers int) (ofSentences, ofTerms []Reading, err error) {
	ofSentences, ofTerms = make([]Reading, len(sentences)), make([]Reading, len(terms))
	if len(sentences) == 0 {
		return ofSentences, ofTerms, nil
	}
	spelling := n.model.Spell(corpus)
	parallel.Chunks(len(sentences), spansPerChunk, workers, func(_, from, to int) {
		if ctx.Err() != nil {
			return
		}
		first := sort.Search(len(terms), func(i int) bool { return terms[i].From >= sentences[from].From })
		n.model.Read(spelling, sentences[from:to], terms[first:], func(i int, logits *model.Logits) {
			reading := readingOf(logits)
			reading.Emotion = surestEmotion(logits.Emotions(), reading.Polarity)
			ofSentences[from+i] = reading
		}, func(i int, logits *model.Logits) { ofTerms[first+i] = readingOf(logits) })
	})
	return ofSentences, ofTerms, ctx.Err()
}

// Skim implements TermModel. It tells only negative from the rest, so its other scores are 0.
func (n *Network) Skim(corpus *text.Corpus, workers int) []float32 {
	spelling, spans, scores := n.model.Spell(corpus), Spans(corpus), make([]float32, len(corpus.Sentences))
	parallel.Chunks(len(spans), spansPerChunk, workers, func(_, from, to int) {
		n.model.Skim(spelling, spans[from:to], func(i int, logOdds float32) {
			if logOdds > 0 {
				scores[from+i] = -sigmoid(logOdds)
			}
		})
	})
	return scores
}

func readingOf(logits *model.Logits) Reading {
	sides := logits.Sides()
	reading := Reading{Score: sides[model.Positive] - sides[model.Negative]}
	if max(sides[model.Positive], sides[model.Negative]) > sides[model.Neutral] {
		reading.Polarity = polarityOf(reading.Score, 0)
	}
	return reading
}

// Attribute implements Model.
func (n *Network) Attribute(ctx context.Context, corpus *text.Corpus, spans []text.Span, workers int) ([][]float32, error) {
	attributions, _ := allot(spans)
	spelling := n.model.Spell(corpus)
	parallel.Chunks(len(spans), spansPerChunk, workers, func(_, from, to int) {
		if ctx.Err() == nil {
			n.model.Attribute(spelling, spans[from:to], attributionSteps, attributions[from:to])
		}
	})
	return attributions, ctx.Err()
}

// Embed implements Model, with the words' meanings.
func (n *Network) Embed(words []*text.Word) ([]float32, int, error) {
	vectors := make([]float32, 0, len(words)*model.MeaningSize)
	var pieces []int32
	for _, word := range words {
		pieces = n.model.Vocabulary.AppendWord(pieces[:0], word)
		meaning := n.model.Meaning(pieces)
		vectors = append(vectors, meaning[:]...)
	}
	return vectors, model.MeaningSize, nil
}
