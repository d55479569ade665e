package transformer

import (
	"fmt"
	"strings"

	"github.com/chorus/chorus/internal/safetensors"
)

// Weights are a checkpoint's tensors, under names that do not depend on which
// class or version of the transformers library saved them.
type Weights struct {
	*safetensors.File
	// stored maps our names to the file's.
	stored map[string]string
	// fresh holds the tensors that the file lacks and training starts anew.
	fresh map[string]safetensors.Tensor
}

// OpenWeights opens a safetensors file.
func OpenWeights(path string) (*Weights, error) {
	file, err := safetensors.Open(path)
	if err != nil {
		return nil, err
	}
	w := &Weights{File: file, stored: map[string]string{}, fresh: map[string]safetensors.Tensor{}}
	rename := strings.NewReplacer(
		"LayerNorm.gamma", "LayerNorm.weight", "LayerNorm.beta", "LayerNorm.bias",
		"encoder.embed_tokens.weight", sharedWords, "decoder.embed_tokens.weight", sharedWords,
		"vocab_transform.", "cls.predictions.transform.dense.", "vocab_layer_norm.", "cls.predictions.transform.LayerNorm.",
		"vocab_projector.bias", "cls.predictions.bias")
	for _, stored := range file.Names() {
		name := stored
		for _, prefix := range []string{"bert.", "distilbert.", "model."} {
			name = strings.TrimPrefix(name, prefix)
		}
		w.stored[rename.Replace(name)] = stored
	}
	return w, nil
}

// Count returns the number of parameters in the file.
func (w *Weights) Count() int {
	count := 0
	for _, stored := range w.stored {
		size := 1
		for _, n := range w.Shape(stored) {
			size *= n
		}
		count += size
	}
	return count
}

func (w *Weights) has(name string) bool {
	return w.stored[name] != "" || w.fresh[name].Data != nil
}

func (w *Weights) tensor(name string) (safetensors.Tensor, error) {
	if stored, ok := w.stored[name]; ok {
		return w.Read(stored)
	}
	if fresh, ok := w.fresh[name]; ok {
		return fresh, nil
	}
	return safetensors.Tensor{}, fmt.Errorf("its weights lack %s, so it was not made for this job", name)
}
