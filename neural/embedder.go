package neural

import (
	"context"
	"slices"

	"github.com/chorus/chorus/neural/internal/transformer"
)

// An Embedder is a chorus.Embedder on a BERT, pooled as sentence-transformers pools it.
type Embedder struct {
	model   *model
	encoder *transformer.Encoder
	// firstToken stands for a text in place of the mean of its tokens.
	firstToken bool
}

// LoadEmbedder loads a BERT or a DistilBERT, such as [DefaultEmbedder].
func LoadEmbedder(ctx context.Context, name string, opts Options) (*Embedder, error) {
	return load(ctx, name, opts, job{accepts: needsBERT, copies: 2}, func(m *model) (*Embedder, error) {
		var pooling struct {
			FirstToken bool `json:"pooling_mode_cls_token"`
		}
		if err := m.readOptional(ctx, "1_Pooling/config.json", &pooling); err != nil {
			return nil, err
		}
		encoder, err := m.Encoder()
		return &Embedder{m, encoder, pooling.FirstToken}, err
	})
}

// Close frees the model.
func (e *Embedder) Close() error { return e.model.close() }

// Embed returns a vector for each text. One that is longer than the model's window gets the mean of its windows.
func (e *Embedder) Embed(ctx context.Context, texts []string) ([][]float32, error) {
	passages := e.model.passages(texts, e.model.Positions)
	pooled, err := e.model.inBatches(ctx, passages, e.pool)
	if err != nil {
		return nil, err
	}
	vectors := slices.Collect(slices.Chunk(make([]float32, len(texts)*e.model.Width), e.model.Width))
	for i, p := range passages {
		addScaled(vectors[p.text], pooled[i], p.share)
	}
	return vectors, nil
}

func (e *Embedder) pool(sequences [][]int32) ([][]float32, error) {
	width := e.model.Width
	vectors, err := e.encoder.States(sequences)
	for i, states := range vectors {
		if e.firstToken {
			states = states[:width]
		}
		vectors[i] = make([]float32, width)
		for state := range slices.Chunk(states, width) {
			addScaled(vectors[i], state, float64(width)/float64(len(states)))
		}
	}
	return vectors, err
}
