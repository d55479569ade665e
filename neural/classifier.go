package neural

import (
	"context"
	"errors"
	"math"
	"slices"
	"strings"

	"github.com/chorus/chorus"
	"github.com/chorus/chorus/neural/internal/transformer"
)

// A Classifier is a chorus.SentimentModel on a BERT that was fine-tuned for
// sentiment. A text longer than its window is judged by the mean of its windows.
type Classifier struct {
	name               string
	model              *model
	classifier         *transformer.Classifier
	positive, negative int
}

// LoadClassifier loads a BERT or a DistilBERT whose labels include positive
// and negative, or are LABEL_0 (negative) and LABEL_1.
func LoadClassifier(ctx context.Context, name string, opts Options) (*Classifier, error) {
	c := &Classifier{name: name}
	accepts := func(a *transformer.Architecture) error { return errors.Join(needsBERT(a), c.findSides(a.Labels)) }
	return load(ctx, name, opts, job{accepts: accepts, copies: 4}, func(m *model) (_ *Classifier, err error) {
		c.model = m
		c.classifier, err = m.Classifier()
		return c, err
	})
}

func (c *Classifier) findSides(labels map[int]string) error {
	c.negative, c.positive = -1, -1
	if len(labels) == 0 || len(labels) == 2 && labels[0] == "LABEL_0" { // config.json leaves these two out
		c.negative, c.positive = 0, 1
	}
	for class := range len(labels) {
		switch strings.ToLower(labels[class]) {
		case "negative", "neg":
			c.negative = class
		case "positive", "pos":
			c.positive = class
		}
	}
	if min(c.negative, c.positive) < 0 {
		return errors.New("it is not a sentiment model: its labels do not include positive and negative")
	}
	return nil
}

// Close frees the model.
func (c *Classifier) Close() error { return c.model.close() }

// Sentiment returns P(positive) - P(negative) for each text.
func (c *Classifier) Sentiment(ctx context.Context, texts []string) ([]float64, error) {
	return c.score(ctx, c.model.passages(texts, c.model.Positions), len(texts))
}

func (c *Classifier) score(ctx context.Context, passages []passage, texts int) ([]float64, error) {
	results, err := c.model.inBatches(ctx, passages, c.classifier.Logits)
	if err != nil {
		return nil, err
	}
	scores := make([]float64, texts)
	for i, logits := range results {
		highest, total := slices.Max(logits), 0.0
		odds := func(class int) float64 { return math.Exp(float64(logits[class] - highest)) }
		for class := range logits {
			total += odds(class)
		}
		scores[passages[i].text] += passages[i].share * (odds(c.positive) - odds(c.negative)) / total
	}
	return scores, nil
}

// Attribute returns each word's Integrated Gradient towards the likelier side,
// from zero token vectors. A text's values sum to the rise in that side's
// probability from the baseline, within [Completeness].
func (c *Classifier) Attribute(ctx context.Context, texts []string) ([][]chorus.Attribution, error) {
	passages := c.model.passages(texts, c.model.Positions)
	scores, err := c.score(ctx, passages, len(texts))
	if err != nil {
		return nil, err
	}
	integrals := make([][]float64, len(passages))
	err = c.model.each(ctx, len(passages), func(i int) (err error) {
		p, class := passages[i], c.positive
		if scores[p.text] < 0 {
			class = c.negative
		}
		if len(p.tokens) > 0 {
			integrals[i], err = integrate(func(at []float64) ([]transformer.PathPoint, error) { return c.alongPath(ctx, p.ids, class, at) })
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	attributions := make([][]chorus.Attribution, len(texts))
	for i, p := range passages {
		words := attributions[p.text]
		for j, token := range p.tokens {
			if len(words) == 0 || words[len(words)-1].Start != token.Start {
				words = append(words, chorus.Attribution{Start: token.Start, End: token.End})
			}
			words[len(words)-1].Value += p.share * integrals[i][j]
		}
		attributions[p.text] = words
	}
	return attributions, nil
}

func (c *Classifier) alongPath(ctx context.Context, ids []int32, class int, at []float64) (points []transformer.PathPoint, err error) {
	for batch := range slices.Chunk(at, max(1, batchTokens/len(ids))) {
		more, err := c.classifier.AlongPath(ids, class, batch)
		if err := errors.Join(err, ctx.Err()); err != nil {
			return nil, err
		}
		points = append(points, more...)
	}
	return points, nil
}

// WordVectors returns the mean of the input vectors of each word's pieces.
func (c *Classifier) WordVectors(words []string) ([][]float32, error) {
	vectors := make([][]float32, len(words))
	for i, word := range words {
		vectors[i] = make([]float32, c.model.Width)
		tokens := c.model.tokenizer.Encode(word)
		for _, token := range tokens {
			if int(token.ID) >= c.model.Vocabulary() {
				return nil, errors.New("the tokenizer does not belong to the model")
			}
			addScaled(vectors[i], c.model.Vector(token.ID), 1/float64(len(tokens)))
		}
	}
	return vectors, nil
}
