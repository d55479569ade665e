package tinymodel

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// roberta returns the files of a RoBERTa or an XLM-R.
func (w weights) roberta(kind string) object {
	family, root := "roberta", "roberta."
	tokenizer, size := bytePairs()
	if kind == XLMR || kind == ShardedXLMR {
		family = "xlm-roberta"
		tokenizer, size = unigramAfter("<s>", "<pad>", "</s>", "<unk>")
	}
	tokenizer["post_processor"] = object{"type": "RobertaProcessing", "cls": []any{"<s>", 0}, "sep": []any{"</s>", 2}}
	config := w.bert(kind, size)
	maps.Copy(config, object{"model_type": family, "max_position_embeddings": Positions + 2, "type_vocab_size": 1, "layer_norm_eps": 1e-5})
	switch kind {
	case XLMR:
		root = ""
	case MaskedRoBERTa:
		w.squares("lm_head.", "dense")
		w.norms("lm_head.", "layer_norm")
		w.add("lm_head.bias", 0, 0.1, size)
	default:
		w.squares("classifier.", "dense")
		w.dense("classifier.out_proj", 3, width)
		config["id2label"] = object{"0": "negative", "1": "neutral", "2": "positive"}
	}
	w.table(root+"embeddings.position_embeddings", Positions+2)
	w.table(root+"embeddings.token_type_embeddings", 1)
	files := object{"config.json": config, "tokenizer.json": tokenizer, "model.safetensors": w}
	switch kind {
	case RoBERTa:
		model := tokenizer["model"].(object)
		files["vocab.json"], files["merges.txt"] = model["vocab"], "#version: 0.2\n"+strings.Join(model["merges"].([]string), "\n")+"\n"
		delete(files, "tokenizer.json")
	case ShardedXLMR:
		maps.Copy(files, w.shards())
		delete(files, "model.safetensors")
	}
	return files
}

// shards deals the tensors out among a few files, and adds their index.
func (w weights) shards() object {
	parts, files, index := []weights{{}, {}, {}}, object{}, object{}
	for i, name := range slices.Sorted(maps.Keys(w)) {
		part, file := parts[i%len(parts)], fmt.Sprintf("model-%05d-of-%05d.safetensors", i%len(parts)+1, len(parts))
		part[name], files[file], index[name] = w[name], part, file
	}
	files["model.safetensors.index.json"] = object{"metadata": object{}, "weight_map": index}
	return files
}
