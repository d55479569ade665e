// Package tinymodel makes small transformer checkpoints with random weights,
// for tests. They have the files and names of real ones, so Python's
// transformers loads them too, and they are the same on every run.
package tinymodel

import (
	"encoding/json"
	"fmt"
	"hash/crc32"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chorus/chorus/internal/safetensors"
)

// The kinds of model. BERT has a head that predicts tokens, and SentenceBERT
// has none. DistilBERT classifies sentiment. GatedT5 is laid out as Flan-T5 is.
// Pipeline is a BERT with a unigram tokenizer, and every module of sentence-transformers that chorus runs.
// Stars gives 1 to 5 stars. FussyT5 has a penalty for repeats, and does not stop early.
// RoBERTa classifies sentiment, and has the older files for its tokenizer. MaskedRoBERTa predicts tokens.
// XLMR has no head, and ShardedXLMR classifies sentiment.
const (
	BERT         = "bert"
	SentenceBERT = "sentence-bert"
	DistilBERT   = "distilbert"
	BART         = "bart"
	Pegasus      = "pegasus"
	T5           = "t5"
	GatedT5      = "gated-t5"
	Pipeline     = "pipeline"
	Stars        = "stars"
	FussyT5      = "fussy-t5"

	RoBERTa       = "roberta"
	MaskedRoBERTa = "masked-roberta"
	XLMR          = "xlm-r"
	ShardedXLMR   = "sharded-xlm-r"
)

// Positions is the size of every model's window.
const Positions = 64

const width, inner, layers, heads = 32, 64, 2, 2

type object = map[string]any

// Write makes a model in a temporary folder, and returns the folder.
func Write(t testing.TB, kind string) string {
	t.Helper()
	w := weights{}
	files := object{"model.safetensors": w}
	switch kind {
	case BERT, SentenceBERT, DistilBERT, Stars:
		pieces := wordPieces()
		files["vocab.txt"] = strings.Join(pieces, "\n") + "\n"
		files["config.json"] = w.bert(kind, len(pieces))
	case RoBERTa, MaskedRoBERTa, XLMR, ShardedXLMR:
		files = w.roberta(kind)
	case Pipeline:
		maps.Copy(files, w.pipeline())
	case BART:
		tokenizer, size := bytePairs()
		files["tokenizer.json"], files["config.json"] = tokenizer, w.bart(kind, size)
	case Pegasus:
		tokenizer, size := unigram()
		files["tokenizer.json"], files["config.json"] = tokenizer, w.bart(kind, size)
	default:
		tokenizer, size := unigram()
		files["tokenizer.json"], files["config.json"] = tokenizer, w.t5(kind == GatedT5, size)
	}
	if kind == FussyT5 {
		files["generation_config.json"] = object{
			"repetition_penalty": 1.25, "length_penalty": 2, "max_new_tokens": 40, "min_new_tokens": 2,
			"num_beams": 4, "no_repeat_ngram_size": 3, "decoder_start_token_id": 0, "eos_token_id": 1,
		}
		// A likelier end lets summaries finish before their limit.
		for i := range width {
			w["shared.weight"].Data[width+i] *= -3.2
		}
	}
	folder := t.TempDir()
	for name, content := range files {
		if err := save(filepath.Join(folder, name), content); err != nil {
			t.Fatal(err)
		}
	}
	return folder
}

func save(path string, content any) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o750); err != nil {
		return err
	}
	switch content := content.(type) {
	case weights:
		return safetensors.Save(path, content, map[string]string{"format": "pt"})
	case string:
		return os.WriteFile(path, []byte(content), 0o600)
	}
	encoded, _ := json.Marshal(content) // strings, numbers, lists and maps always encode
	return os.WriteFile(path, encoded, 0o600)
}

func (w weights) pipeline() object {
	tokenizer, size := unigram()
	tokenizer["post_processor"] = json.RawMessage(`{"type": "TemplateProcessing", "pair": [],
		"single": [{"SpecialToken": {"id": "<pad>", "type_id": 0}}, {"Sequence": {"id": "A", "type_id": 0}}, {"SpecialToken": {"id": "</s>", "type_id": 0}}],
		"special_tokens": {"<pad>": {"id": "<pad>", "ids": [0], "tokens": ["<pad>"]}, "</s>": {"id": "</s>", "ids": [1], "tokens": ["</s>"]}}}`)
	var modules []object
	for _, path := range []string{"0_Transformer", "1_Pooling", "2_Dense", "3_Normalize"} {
		modules = append(modules, object{"name": path[:1], "path": strings.TrimPrefix(path, "0_Transformer"), "type": "sentence_transformers.models." + path[2:]})
	}
	modes, dense := strings.Fields("mean cls lasttoken max weightedmean mean_sqrt_len_tokens"), weights{}
	dense.add("linear.weight", 0, 0.05, 8, len(modes)*width)
	dense.add("linear.bias", 0, 0.1, 8)
	return object{
		"config.json": w.bert(Pipeline, size), "tokenizer.json": tokenizer, "modules.json": modules,
		"tokenizer_config.json":             object{"tokenizer_class": "PreTrainedTokenizerFast", "pad_token": "<pad>"},
		"sentence_bert_config.json":         object{"max_seq_length": Positions - 8, "do_lower_case": true},
		"config_sentence_transformers.json": object{"prompts": object{"query": "Good: "}, "default_prompt_name": "query"},
		"1_Pooling/config.json":             object{"word_embedding_dimension": width, "pooling_mode": modes},
		"2_Dense/config.json":               object{"in_features": len(modes) * width, "out_features": 8, "activation_function": "torch.nn.modules.activation.Tanh"},
		"2_Dense/model.safetensors":         dense,
	}
}

type weights map[string]safetensors.Tensor

// add draws a tensor from mean ± spread.
func (w weights) add(name string, mean, spread float32, shape ...int) {
	size := 1
	for _, n := range shape {
		size *= n
	}
	random := rand.New(rand.NewPCG(uint64(crc32.ChecksumIEEE([]byte(name))), 0))
	data := make([]float32, size)
	for i := range data {
		data[i] = mean + float32(spread*(2*random.Float32()-1))
	}
	w[name] = safetensors.Tensor{Shape: shape, Data: data}
}

func (w weights) table(name string, rows int) { w.add(name+".weight", 0, 0.5, rows, width) }

func (w weights) matrix(name string, outputs, inputs int) {
	w.add(name+".weight", 0, 0.4, outputs, inputs)
}

func (w weights) dense(name string, outputs, inputs int) {
	w.matrix(name, outputs, inputs)
	w.add(name+".bias", 0, 0.1, outputs)
}

func (w weights) squares(prefix string, names ...string) {
	for _, name := range names {
		w.dense(prefix+name, width, width)
	}
}

func (w weights) norms(prefix string, names ...string) {
	for _, name := range names {
		w.add(prefix+name+".weight", 1, 0.2, width)
		w.add(prefix+name+".bias", 0, 0.1, width)
	}
}

func (w weights) bert(kind string, vocabulary int) object {
	root := map[string]string{BERT: "bert.", Stars: "bert.", DistilBERT: "distilbert.", RoBERTa: "roberta.", MaskedRoBERTa: "roberta.", ShardedXLMR: "roberta."}[kind]
	w.table(root+"embeddings.word_embeddings", vocabulary)
	w.table(root+"embeddings.position_embeddings", Positions)
	w.norms(root, "embeddings.LayerNorm")
	if kind == DistilBERT {
		for i := range layers {
			p := fmt.Sprintf("%stransformer.layer.%d.", root, i)
			w.squares(p+"attention.", "q_lin", "k_lin", "v_lin", "out_lin")
			w.norms(p, "sa_layer_norm", "output_layer_norm")
			w.dense(p+"ffn.lin1", inner, width)
			w.dense(p+"ffn.lin2", width, inner)
		}
		w.squares("", "pre_classifier")
		w.dense("classifier", 2, width)
		return object{
			"model_type": "distilbert", "vocab_size": vocabulary, "max_position_embeddings": Positions, "dim": width, "hidden_dim": inner,
			"n_layers": layers, "n_heads": heads, "id2label": object{"0": "NEGATIVE", "1": "POSITIVE"},
		}
	}
	w.table(root+"embeddings.token_type_embeddings", 2)
	for i := range layers {
		p := fmt.Sprintf("%sencoder.layer.%d.", root, i)
		w.squares(p+"attention.", "self.query", "self.key", "self.value", "output.dense")
		w.norms(p, "attention.output.LayerNorm", "output.LayerNorm")
		w.dense(p+"intermediate.dense", inner, width)
		w.dense(p+"output.dense", width, inner)
	}
	if kind == BERT {
		w.squares("cls.predictions.transform.", "dense")
		w.norms("cls.predictions.transform.", "LayerNorm")
		w.add("cls.predictions.bias", 0, 0.1, vocabulary)
	}
	config := object{
		"model_type": "bert", "vocab_size": vocabulary, "max_position_embeddings": Positions, "hidden_size": width,
		"intermediate_size": inner, "num_hidden_layers": layers, "num_attention_heads": heads,
	}
	if kind == Stars {
		w.squares(root, "pooler.dense")
		w.dense("classifier", 5, width)
		config["id2label"] = object{"0": "1 star", "1": "2 stars", "2": "3 stars", "3": "4 stars", "4": "5 stars"}
	}
	return config
}

func (w weights) bart(kind string, vocabulary int) object {
	w.table("model.shared", vocabulary)
	w.add("final_logits_bias", 0, 0.1, 1, vocabulary)
	for stack, attentions := range map[string][]string{"model.encoder.": {"self_attn"}, "model.decoder.": {"self_attn", "encoder_attn"}} {
		if kind == BART {
			w.table(stack+"embed_positions", Positions+2)
			w.norms(stack, "layernorm_embedding")
		} else {
			w.norms(stack, "layer_norm")
		}
		for i := range layers {
			p := fmt.Sprintf("%slayers.%d.", stack, i)
			for _, attention := range attentions {
				w.squares(p+attention, ".q_proj", ".k_proj", ".v_proj", ".out_proj")
				w.norms(p+attention, "_layer_norm")
			}
			w.dense(p+"fc1", inner, width)
			w.dense(p+"fc2", width, inner)
			w.norms(p, "final_layer_norm")
		}
	}
	config := object{
		"model_type": kind, "vocab_size": vocabulary, "max_position_embeddings": Positions, "d_model": width,
		"encoder_layers": layers, "decoder_layers": layers, "encoder_attention_heads": heads, "decoder_attention_heads": heads,
		"encoder_ffn_dim": inner, "decoder_ffn_dim": inner, "decoder_start_token_id": 2, "forced_bos_token_id": 0,
	}
	if kind == Pegasus {
		maps.Copy(config, object{"decoder_start_token_id": 0, "scale_embedding": true, "activation_function": "relu"})
		delete(config, "forced_bos_token_id")
	}
	return config
}

func (w weights) t5(gated bool, vocabulary int) object {
	const buckets = 8
	config := object{
		"model_type": "t5", "vocab_size": vocabulary, "n_positions": Positions, "d_model": width, "d_kv": width / heads, "d_ff": inner,
		"num_layers": layers, "num_heads": heads, "decoder_start_token_id": 0,
		"relative_attention_num_buckets": buckets, "relative_attention_max_distance": 20,
	}
	ups := []string{"wi"}
	w.table("shared", vocabulary)
	if gated {
		ups, config["feed_forward_proj"], config["tie_word_embeddings"] = []string{"wi_0", "wi_1"}, "gated-gelu", false
		w.table("lm_head", vocabulary)
	}
	for stack, attentions := range map[string][]string{"encoder.": {"SelfAttention"}, "decoder.": {"SelfAttention", "EncDecAttention"}} {
		w.add(stack+"final_layer_norm.weight", 1, 0.2, width)
		w.add(stack+"block.0.layer.0.SelfAttention.relative_attention_bias.weight", 0, 1, buckets, heads)
		for i := range layers {
			part := func(j int) string { return fmt.Sprintf("%sblock.%d.layer.%d.", stack, i, j) }
			for j := range len(attentions) + 1 {
				w.add(part(j)+"layer_norm.weight", 1, 0.2, width)
			}
			for j, attention := range attentions {
				for _, name := range []string{".q", ".k", ".v", ".o"} {
					w.add(part(j)+attention+name+".weight", 0, 0.2, width, width)
				}
			}
			for _, up := range ups {
				w.matrix(part(len(attentions))+"DenseReluDense."+up, inner, width)
			}
			w.matrix(part(len(attentions))+"DenseReluDense.wo", width, inner)
		}
	}
	return config
}
