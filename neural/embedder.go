package neural

import (
	"context"
	"slices"
	"strings"

	"github.com/chorus/chorus/neural/internal/transformer"
)

// An Embedder is a chorus.Embedder on a BERT, run as sentence-transformers runs it.
type Embedder struct {
	model   *model
	encoder *transformer.Encoder
	pipeline
}

// LoadEmbedder loads a BERT, DistilBERT, RoBERTa or XLM-R, such as [DefaultEmbedder].
func LoadEmbedder(ctx context.Context, name string, opts Options) (*Embedder, error) {
	return load(ctx, name, opts, job{accepts: needsBERT, copies: 2}, func(m *model) (_ *Embedder, err error) {
		e := &Embedder{model: m}
		if e.pipeline, err = m.readPipeline(ctx); err != nil {
			return nil, err
		}
		e.encoder, err = m.Encoder()
		return e, err
	})
}

// Close frees the model.
func (e *Embedder) Close() error { return e.model.close() }

// Embed returns a vector for each text. One that is longer than the model's window gets the mean of its windows.
func (e *Embedder) Embed(ctx context.Context, texts []string) ([][]float32, error) {
	texts = slices.Clone(texts)
	for i, text := range texts {
		if texts[i] = e.prompt + text; e.lowercase {
			texts[i] = strings.ToLower(texts[i])
		}
	}
	passages := e.model.passages(texts, e.window)
	pooled, err := e.model.inBatches(ctx, passages, e.pool)
	if err != nil {
		return nil, err
	}
	vectors := make([][]float32, len(texts))
	for i, p := range passages {
		if vectors[p.text] == nil {
			vectors[p.text] = make([]float32, len(pooled[i]))
		}
		addScaled(vectors[p.text], pooled[i], p.share)
	}
	for i := range vectors {
		for _, layer := range e.layers {
			vectors[i] = layer(vectors[i])
		}
	}
	return vectors, nil
}

func (e *Embedder) pool(sequences [][]int32) ([][]float32, error) {
	all, err := e.encoder.States(sequences)
	vectors := make([][]float32, len(all))
	for i, states := range all {
		tokens := slices.Collect(slices.Chunk(states, e.model.Width))
		for _, mode := range e.pooling {
			vectors[i] = append(vectors[i], poolTokens(mode, tokens)...)
		}
	}
	return vectors, err
}
