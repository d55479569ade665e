// Package transformer runs BERT, DistilBERT, RoBERTa, XLM-R, BART, Pegasus and T5 on GoMLX.
//
// The families share one set of layers. An Architecture says how a family
// arranges them and what it calls their weights. A Model joins one to its
// Weights and a Device, and compiles a program for each job: Encoder,
// Classifier, Decoder and Learner. Programs have named axes, so each is compiled
// once for inputs of any size.
//
// UniLM is a BERT whose decoder is its encoder. Its mask lets the source see
// only itself, so the source can be encoded first, and a target token then
// attends to the source's keys and its own past in one softmax.
package transformer

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"math"

	"github.com/gomlx/gomlx/ml/layers/activation"
)

// An Architecture describes a model.
type Architecture struct {
	// Family is the model_type of config.json.
	Family string
	// Width is the size of a token's vector.
	Width int
	// Positions is the most tokens that a sequence may have.
	Positions int
	// Labels names a classifier's classes, by index.
	Labels []string

	encoder, decoder stack
	activation       activation.Type
	epsilon          float64
	// preNorm puts a layer's norm before it, not after its residual sum.
	preNorm bool
	// rms leaves the mean out of norms.
	rms bool
	// words names the table of token vectors.
	words     string
	wordScale float64
	// scoreScale multiplies attention scores; 0 means 1/sqrt(head width).
	scoreScale float64
	// buckets and maxDistance shape T5's relative positions.
	buckets, maxDistance int
	// output names the matrix that scores the next token, outputBias its bias, and
	// transform and transformNorm the layers before it, if any.
	output, outputBias       string
	transform, transformNorm string
	outputScale              float64
	// pooler and poolerActivation come before classifier, the layer that scores the classes.
	pooler, classifier string
	poolerActivation   activation.Type
}

// A stack is an encoder or a decoder. Its strings name weights, and are empty for what it lacks.
type stack struct {
	layers, heads int
	layer         func(i int) layer
	// positions is a learned table, read from positionOffset on.
	positions      string
	positionOffset int
	sinusoidal     bool
	// relative is a table of attention biases by distance.
	relative string
	// segments is a table with a row for the source and a row for the target.
	segments            string
	firstNorm, lastNorm string
}

type layer struct {
	self, cross          attention
	up, gate, down, norm string
}

type attention struct{ query, key, value, out, norm string }

// config is what is read of a config.json. Families have their own names for the same things.
type config struct {
	Family    string         `json:"model_type"`
	Labels    map[int]string `json:"id2label"`
	Classes   int            `json:"num_labels"`
	Positions int            `json:"max_position_embeddings"`

	HiddenSize   int     `json:"hidden_size"`
	HiddenLayers int     `json:"num_hidden_layers"`
	BERTHeads    int     `json:"num_attention_heads"`
	HiddenAct    string  `json:"hidden_act"`
	BERTEpsilon  float64 `json:"layer_norm_eps"`
	PositionType string  `json:"position_embedding_type"`
	Padding      *int    `json:"pad_token_id"`

	Dim          int    `json:"dim"`
	DistilLayers int    `json:"n_layers"`
	DistilHeads  int    `json:"n_heads"`
	DistilAct    string `json:"activation"`

	ModelWidth     int    `json:"d_model"`
	EncoderLayers  int    `json:"encoder_layers"`
	DecoderLayers  int    `json:"decoder_layers"`
	EncoderHeads   int    `json:"encoder_attention_heads"`
	DecoderHeads   int    `json:"decoder_attention_heads"`
	BARTAct        string `json:"activation_function"`
	ScaleEmbedding bool   `json:"scale_embedding"`

	T5Layers        int     `json:"num_layers"`
	T5DecoderLayers int     `json:"num_decoder_layers"`
	T5Heads         int     `json:"num_heads"`
	T5Positions     int     `json:"n_positions"`
	T5Epsilon       float64 `json:"layer_norm_epsilon"`
	FeedForward     string  `json:"feed_forward_proj"`
	T5Act           string  `json:"dense_act_fn"`
	Buckets         int     `json:"relative_attention_num_buckets"`
	MaxDistance     int     `json:"relative_attention_max_distance"`
	Tied            *bool   `json:"tie_word_embeddings"`
	ScaleOutputs    *bool   `json:"scale_decoder_outputs"`
}

// minPositions leaves room for a source and a target.
const minPositions = 16

const maxClasses = 1 << 16

// ParseConfig reads a config.json.
func ParseConfig(content []byte) (*Architecture, error) {
	var c config
	if err := json.Unmarshal(content, &c); err != nil {
		return nil, err
	}
	a := &Architecture{Family: c.Family, Positions: c.Positions, wordScale: 1, outputScale: 1}
	// transformers leaves out id2label when it is the default.
	for class := range min(cmp.Or(len(c.Labels), c.Classes, 2), maxClasses) {
		a.Labels = append(a.Labels, cmp.Or(c.Labels[class], fmt.Sprint("LABEL_", class)))
	}
	var act string
	switch c.Family {
	case "bert":
		act = a.asBERT(&c)
	case "distilbert":
		act = a.asDistilBERT(&c)
	case "roberta", "xlm-roberta":
		act = a.asRoBERTa(&c)
	case "bart", "pegasus":
		act = a.asBART(&c)
	case "t5":
		act = a.asT5(&c)
	default:
		return nil, fmt.Errorf("its type is %q; the supported ones are bert, distilbert, roberta, xlm-roberta, bart, pegasus and t5", c.Family)
	}
	var known bool
	a.activation, known = map[string]activation.Type{
		"gelu": activation.TypeGelu, "gelu_new": activation.TypeGeluApprox, "relu": activation.TypeRelu, "silu": activation.TypeSilu,
	}[act]
	switch {
	case !known:
		return nil, fmt.Errorf("the activation %q is not supported", act)
	case cmp.Or(c.PositionType, "absolute") != "absolute":
		return nil, fmt.Errorf("positions of type %q are not supported", c.PositionType)
	case min(a.Width, a.encoder.layers, a.encoder.heads, a.decoder.layers, a.decoder.heads) < 1 || a.Positions < minPositions:
		return nil, errors.New("its width, layers, heads or positions are missing")
	}
	return a, nil
}

// IsBERT reports whether the model is an encoder alone, which can write only as UniLM.
func (a *Architecture) IsBERT() bool { return a.transform != "" }

// LearningBytes estimates the memory that a Learner's runs hold on to, for one
// source of so many tokens at a time: each layer's activations and attention
// scores, in the several sizes that GoMLX keeps pools of.
func (a *Architecture) LearningBytes(tokens int) float64 {
	const pools, vectorsKept, scoresKept, floatBytes = 3.5, 20, 2, 4
	return pools * floatBytes * float64(a.encoder.layers*tokens) * float64(vectorsKept*a.Width+scoresKept*a.encoder.heads*tokens)
}

// sinusoids is Pegasus's table of positions: sines, then cosines.
func (a *Architecture) sinusoids() []float32 {
	table := make([]float32, a.Positions*a.Width)
	half := a.Width / 2
	for position := range a.Positions {
		for i := range half {
			sin, cos := math.Sincos(float64(position) / math.Pow(10000, float64(i)/float64(half)))
			table[position*a.Width+i], table[position*a.Width+half+i] = float32(sin), float32(cos)
		}
	}
	return table
}

// bucket is T5's class for the offset of a key from its query: one class for
// each near distance, and classes that widen logarithmically for the far ones.
func (a *Architecture) bucket(offset int, bothWays bool) int32 {
	buckets, first, distance := a.buckets, 0, max(-offset, 0)
	if bothWays {
		buckets /= 2
		if offset > 0 {
			first, distance = buckets, offset
		}
	}
	near := buckets / 2
	if distance >= near {
		// Rounded as float32, like the reference, for distances on a class's edge.
		share := float32(math.Log(float64(distance)/float64(near))) / float32(math.Log(float64(a.maxDistance)/float64(near)))
		distance = min(near+int(share*float32(buckets-near)), buckets-1)
	}
	return int32(first + distance)
}
