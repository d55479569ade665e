package transformer

import (
	"errors"
	"fmt"
	"maps"
	"strings"

	"github.com/chorus/chorus/internal/safetensors"
)

// Weights are a checkpoint's tensors, under names that do not depend on which
// class or version of the transformers library saved them.
type Weights struct {
	// Metadata is the free-form text of the files' headers.
	Metadata map[string]string

	files []*safetensors.File
	// stored maps our names to the files'.
	stored map[string]storedTensor
	// fresh holds the tensors that the files lack and training starts anew.
	fresh map[string]safetensors.Tensor
}

type storedTensor struct {
	file *safetensors.File
	name string
}

// OpenWeights opens a safetensors file, or all the shards of one.
func OpenWeights(paths []string) (*Weights, error) {
	w := &Weights{Metadata: map[string]string{}, stored: map[string]storedTensor{}}
	for _, path := range paths {
		file, err := safetensors.Open(path)
		if err != nil {
			return nil, errors.Join(err, w.Close())
		}
		w.add(file)
	}
	return w, nil
}

func (w *Weights) add(file *safetensors.File) {
	w.files = append(w.files, file)
	maps.Copy(w.Metadata, file.Metadata)
	rename := strings.NewReplacer(
		"LayerNorm.gamma", "LayerNorm.weight", "LayerNorm.beta", "LayerNorm.bias",
		"encoder.embed_tokens.weight", sharedWords, "decoder.embed_tokens.weight", sharedWords,
		"vocab_transform.", "cls.predictions.transform.dense.", "vocab_layer_norm.", "cls.predictions.transform.LayerNorm.",
		"vocab_projector.bias", "cls.predictions.bias")
	for _, stored := range file.Names() {
		name := stored
		for _, prefix := range []string{"bert.", "distilbert.", "roberta.", "model."} {
			name = strings.TrimPrefix(name, prefix)
		}
		w.stored[rename.Replace(name)] = storedTensor{file, stored}
	}
}

// Close releases the files.
func (w *Weights) Close() (err error) {
	for _, file := range w.files {
		err = errors.Join(err, file.Close())
	}
	return err
}

// Count returns the number of parameters in the files.
func (w *Weights) Count() int {
	count := 0
	for _, stored := range w.stored {
		size := 1
		for _, n := range stored.file.Shape(stored.name) {
			size *= n
		}
		count += size
	}
	return count
}

func (w *Weights) has(name string) bool {
	return w.stored[name].file != nil || w.fresh[name].Data != nil
}

func (w *Weights) tensor(name string) (safetensors.Tensor, error) {
	if stored, ok := w.stored[name]; ok {
		return stored.file.Read(stored.name)
	}
	if fresh, ok := w.fresh[name]; ok {
		return fresh, nil
	}
	return safetensors.Tensor{}, fmt.Errorf("its weights lack %s, so it was not made for this job", name)
}
