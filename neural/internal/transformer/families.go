package transformer

import (
	"cmp"
	"fmt"
	"math"
	"strings"

	"github.com/gomlx/gomlx/ml/layers/activation"
)

// Each function here lays out one family and returns the name of its activation.

// sharedWords is the name of the table that an encoder and its decoder share.
const sharedWords = "shared.weight"

func (a *Architecture) asBERT(c *config) string {
	a.Width, a.epsilon = c.HiddenSize, cmp.Or(c.BERTEpsilon, 1e-12)
	a.pooler, a.poolerActivation = "pooler.dense", activation.TypeTanh
	a.withOneStack(stack{
		layers: c.HiddenLayers, heads: c.BERTHeads, segments: "embeddings.token_type_embeddings.weight",
		layer: func(i int) layer {
			p := fmt.Sprintf("encoder.layer.%d.", i)
			self := p + "attention.self."
			return layer{
				self: attention{self + "query", self + "key", self + "value", p + "attention.output.dense", p + "attention.output.LayerNorm"},
				up:   p + "intermediate.dense", down: p + "output.dense", norm: p + "output.LayerNorm",
			}
		},
	})
	return cmp.Or(c.HiddenAct, "gelu")
}

// asRoBERTa also lays out XLM-R. Both are BERTs with other heads, whose positions start after the padding token's id.
func (a *Architecture) asRoBERTa(c *config) string {
	act, offset := a.asBERT(c), max(*cmp.Or(c.Padding, new(1))+1, 0)
	a.encoder.positionOffset, a.decoder.positionOffset, a.Positions = offset, offset, a.Positions-offset
	a.pooler, a.classifier = "classifier.dense", "classifier.out_proj"
	a.transform, a.transformNorm, a.outputBias = "lm_head.dense", "lm_head.layer_norm", "lm_head.bias"
	return act
}

func (a *Architecture) asDistilBERT(c *config) string {
	a.Width, a.epsilon = c.Dim, 1e-12
	a.pooler, a.poolerActivation = "pre_classifier", activation.TypeRelu
	a.withOneStack(stack{
		layers: c.DistilLayers, heads: c.DistilHeads,
		layer: func(i int) layer {
			p := fmt.Sprintf("transformer.layer.%d.", i)
			self := p + "attention."
			return layer{
				self: attention{self + "q_lin", self + "k_lin", self + "v_lin", self + "out_lin", p + "sa_layer_norm"},
				up:   p + "ffn.lin1", down: p + "ffn.lin2", norm: p + "output_layer_norm",
			}
		},
	})
	return cmp.Or(c.DistilAct, "gelu")
}

func (a *Architecture) withOneStack(s stack) {
	s.positions, s.firstNorm = "embeddings.position_embeddings.weight", "embeddings.LayerNorm"
	a.encoder, a.decoder = s, s
	a.words, a.classifier = "embeddings.word_embeddings.weight", "classifier"
	a.transform, a.transformNorm = "cls.predictions.transform.dense", "cls.predictions.transform.LayerNorm"
	a.output, a.outputBias = a.words, "cls.predictions.bias"
}

// asBART also lays out Pegasus, which differs in its positions and in where its norms are.
func (a *Architecture) asBART(c *config) string {
	a.Width, a.epsilon, a.preNorm = c.ModelWidth, 1e-5, c.Family == "pegasus"
	a.words, a.output, a.outputBias = sharedWords, sharedWords, "final_logits_bias"
	if !*cmp.Or(c.Tied, new(true)) {
		a.output = "lm_head.weight"
	}
	if c.ScaleEmbedding {
		a.wordScale = math.Sqrt(float64(a.Width))
	}
	attend := func(p string) attention {
		return attention{p + ".q_proj", p + ".k_proj", p + ".v_proj", p + ".out_proj", p + "_layer_norm"}
	}
	build := func(name string, layers, heads int) stack {
		s := stack{layers: layers, heads: heads, layer: func(i int) layer {
			p := fmt.Sprintf("%s.layers.%d.", name, i)
			return layer{self: attend(p + "self_attn"), cross: attend(p + "encoder_attn"), up: p + "fc1", down: p + "fc2", norm: p + "final_layer_norm"}
		}}
		if a.preNorm {
			s.sinusoidal, s.lastNorm = true, name+".layer_norm"
		} else {
			s.positions, s.positionOffset, s.firstNorm = name+".embed_positions.weight", 2, name+".layernorm_embedding"
		}
		return s
	}
	a.encoder, a.decoder = build("encoder", c.EncoderLayers, c.EncoderHeads), build("decoder", c.DecoderLayers, c.DecoderHeads)
	return cmp.Or(c.BARTAct, "gelu")
}

func (a *Architecture) asT5(c *config) string {
	a.Width, a.Positions, a.epsilon = c.ModelWidth, cmp.Or(c.T5Positions, 512), cmp.Or(c.T5Epsilon, 1e-6)
	a.preNorm, a.rms, a.scoreScale = true, true, 1
	a.buckets, a.maxDistance = cmp.Or(c.Buckets, 32), cmp.Or(c.MaxDistance, 128)
	a.words, a.output = sharedWords, "lm_head.weight"
	// The first T5 scores tokens with its input table, scaled. Later ones have a table of their own.
	if *cmp.Or(c.ScaleOutputs, c.Tied, new(true)) {
		a.output, a.outputScale = sharedWords, 1/math.Sqrt(float64(a.Width))
	}
	act, gated := strings.CutPrefix(cmp.Or(c.FeedForward, "relu"), "gated-")
	if gated && act == "gelu" {
		act = "gelu_new"
	}
	attend := func(p, kind string) attention {
		return attention{p + kind + ".q", p + kind + ".k", p + kind + ".v", p + kind + ".o", p + "layer_norm"}
	}
	build := func(name string, layers, feedForwardAt int) stack {
		return stack{
			layers: layers, heads: c.T5Heads, lastNorm: name + ".final_layer_norm",
			relative: name + ".block.0.layer.0.SelfAttention.relative_attention_bias.weight",
			layer: func(i int) layer {
				part := func(j int) string { return fmt.Sprintf("%s.block.%d.layer.%d.", name, i, j) }
				dense := part(feedForwardAt) + "DenseReluDense."
				l := layer{
					self: attend(part(0), "SelfAttention"), cross: attend(part(1), "EncDecAttention"),
					up: dense + "wi", down: dense + "wo", norm: part(feedForwardAt) + "layer_norm",
				}
				if gated {
					l.up, l.gate = dense+"wi_0", dense+"wi_1"
				}
				return l
			},
		}
	}
	a.encoder, a.decoder = build("encoder", c.T5Layers, 1), build("decoder", cmp.Or(c.T5DecoderLayers, c.T5Layers), 2)
	return cmp.Or(c.T5Act, act)
}
