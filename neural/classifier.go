package neural

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"

	"github.com/chorus/chorus"
	"github.com/chorus/chorus/neural/internal/transformer"
)

// A Classifier is a chorus.SentimentModel on a BERT that was fine-tuned for
// sentiment. A text longer than its window is judged by the mean of its windows.
type Classifier struct {
	name       string
	model      *model
	classifier *transformer.Classifier
	// sides is +1 for each positive class, -1 for each negative one, and 0 for the rest.
	sides []float32
}

// LoadClassifier loads a BERT, DistilBERT, RoBERTa or XLM-R whose labels are grades of
// negative, neutral and positive, or 1 to 5 stars. Two classes with no names are negative, then positive.
func LoadClassifier(ctx context.Context, name string, opts Options) (*Classifier, error) {
	c := &Classifier{name: name}
	accepts := func(a *transformer.Architecture) (err error) {
		c.sides, err = sidesOf(a.Labels)
		return cmp.Or(needsBERT(a), err)
	}
	return load(ctx, name, opts, job{accepts: accepts, copies: 4}, func(m *model) (_ *Classifier, err error) {
		if err := m.checkSettings(ctx, configFile, `{"problem_type": "single_label_classification"}`); err != nil {
			return nil, err
		}
		if len(m.tokenizer.Frame(nil)) != 2 {
			return nil, errors.New("its tokenizer puts no token before a text, and the classifier reads that token")
		}
		c.model = m
		c.classifier, err = m.Classifier()
		return c, err
	})
}

// classesOn marks with 1 the classes on the side of a score.
func (c *Classifier) classesOn(score float64) []float32 {
	chosen := make([]float32, len(c.sides))
	for class, side := range c.sides {
		if side != 0 && side < 0 == (score < 0) {
			chosen[class] = 1
		}
	}
	return chosen
}

// Close frees the model.
func (c *Classifier) Close() error { return c.model.close() }

// Sentiment returns P(positive) - P(negative) for each text.
func (c *Classifier) Sentiment(ctx context.Context, texts []string) ([]float64, error) {
	return c.score(ctx, c.model.passages(texts, c.model.longestText), len(texts))
}

func (c *Classifier) score(ctx context.Context, passages []passage, texts int) ([]float64, error) {
	results, err := c.model.inBatches(ctx, passages, c.classifier.Logits)
	if err != nil {
		return nil, err
	}
	scores := make([]float64, texts)
	for i, logits := range results {
		highest, total, signed := slices.Max(logits), 0.0, 0.0
		for class, logit := range logits {
			odds := math.Exp(float64(logit - highest))
			total, signed = total+odds, signed+odds*float64(c.sides[class])
		}
		scores[passages[i].text] += passages[i].share * signed / total
	}
	return scores, nil
}

// Attribute returns each word's Integrated Gradient towards the likelier side,
// from zero token vectors. A text's values sum to the rise in that side's
// probability from the baseline, within [Completeness].
func (c *Classifier) Attribute(ctx context.Context, texts []string) ([][]chorus.Attribution, error) {
	passages := c.model.passages(texts, c.model.longestText)
	scores, err := c.score(ctx, passages, len(texts))
	if err != nil {
		return nil, err
	}
	integrals := make([][]float64, len(passages))
	err = c.model.each(ctx, len(passages), func(i int) (err error) {
		p := passages[i]
		chosen := c.classesOn(scores[p.text])
		if len(p.tokens) > 0 {
			integrals[i], err = integrate(func(at []float64) ([]transformer.PathPoint, error) { return c.alongPath(ctx, p.ids, chosen, at) })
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

func (c *Classifier) alongPath(ctx context.Context, ids []int32, chosen []float32, at []float64) (points []transformer.PathPoint, err error) {
	for batch := range slices.Chunk(at, max(1, batchTokens/len(ids))) {
		more, err := c.classifier.AlongPath(ids, chosen, batch)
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
		tokens := c.model.tokenizer.Encode(" " + word) // RoBERTa spells a word otherwise at the start of a text
		for _, token := range tokens {
			if int(token.ID) >= c.model.Vocabulary() {
				return nil, errors.New("the tokenizer does not belong to the model")
			}
			addScaled(vectors[i], c.model.Vector(token.ID), 1/float64(len(tokens)))
		}
	}
	return vectors, nil
}
