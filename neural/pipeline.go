package neural

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/chorus/chorus/internal/safetensors"
)

// A pipeline is what sentence-transformers does before and after a model's encoder.
type pipeline struct {
	prompt    string
	lowercase bool
	window    int
	// pooling names the ways to pool a text's tokens, whose results are joined and go through layers.
	pooling []string
	layers  []layer
}

type layer func(vector []float32) []float32

// poolingModes has each mode's name and its switch in older files, in the order that those are joined.
var poolingModes = [][2]string{
	{"cls", "cls_token"}, {"max", "max_tokens"}, {"mean", "mean_tokens"},
	{"mean_sqrt_len_tokens", "mean_sqrt_len_tokens"}, {"weightedmean", "weightedmean_tokens"}, {"lasttoken", "lasttoken"},
}

func (m *model) readPipeline(ctx context.Context) (p pipeline, err error) {
	var modules []struct{ Type, Path string }
	var config struct {
		Window    int               `json:"max_seq_length"`
		Lowercase bool              `json:"do_lower_case"`
		Prompts   map[string]string `json:"prompts"`
		Prompt    string            `json:"default_prompt_name"`
		Width     int               `json:"truncate_dim"`
	}
	if err := cmp.Or(m.readOptional(ctx, "modules.json", &modules), m.readOptional(ctx, "sentence_bert_config.json", &config),
		m.readOptional(ctx, "config_sentence_transformers.json", &config)); err != nil {
		return p, err
	}
	p = pipeline{prompt: config.Prompts[config.Prompt], lowercase: config.Lowercase, window: m.longestText}
	if config.Window > 2 {
		p.window = min(config.Window, m.Positions)
	}
	if len(modules) == 0 {
		p.pooling, err = m.readPooling(ctx, "1_Pooling", p.prompt)
	}
	width := 0
	for i, module := range modules {
		kind := ""
		if strings.HasPrefix(module.Type, "sentence_transformers.") && filepath.IsLocal(cmp.Or(module.Path, ".")) {
			kind = path.Ext(module.Type)
		}
		switch {
		case i == 0 && kind == ".Transformer" && module.Path == "" && len(modules) > 1:
		case i == 1 && kind == ".Pooling":
			p.pooling, err = m.readPooling(ctx, module.Path, p.prompt)
			width = len(p.pooling) * m.Width
		case i > 1 && kind == ".Dense":
			var dense layer
			dense, width, err = m.readDense(ctx, module.Path, width)
			p.layers = append(p.layers, dense)
		case i > 1 && kind == ".Normalize":
			p.layers = append(p.layers, normalize)
		default:
			err = fmt.Errorf("modules.json: %s in %q is not supported; chorus runs a Transformer, a Pooling, and then Dense and Normalize", module.Type, module.Path)
		}
		if err != nil {
			return p, err
		}
	}
	if config.Width > 0 {
		p.layers = append(p.layers, func(x []float32) []float32 { return x[:min(len(x), config.Width)] })
	}
	return p, err
}

func (m *model) readPooling(ctx context.Context, folder, prompt string) (modes []string, err error) {
	file, config := path.Join(folder, configFile), map[string]any{}
	if err := m.readOptional(ctx, file, &config); err != nil {
		return nil, err
	}
	if prompt != "" && config["include_prompt"] == false {
		return nil, fmt.Errorf("%s: include_prompt: false is not supported", file)
	}
	named, isList := config["pooling_mode"].([]any)
	if !isList && config["pooling_mode"] != nil {
		named = []any{config["pooling_mode"]}
	}
	for _, name := range named {
		if !slices.ContainsFunc(poolingModes, func(mode [2]string) bool { return mode[0] == name }) {
			return nil, fmt.Errorf("%s: the pooling mode %v is not supported", file, name)
		}
		modes = append(modes, fmt.Sprint(name))
	}
	for _, mode := range poolingModes {
		if len(named) == 0 && config["pooling_mode_"+mode[1]] == true {
			modes = append(modes, mode[0])
		}
	}
	if len(modes) == 0 {
		modes = []string{"mean"}
	}
	return modes, nil
}

func poolTokens(mode string, tokens [][]float32) []float32 {
	n, pooled := float64(len(tokens)), make([]float32, len(tokens[0]))
	for i, token := range tokens {
		switch mode {
		case "cls":
			return token
		case "lasttoken":
			pooled = token
		case "max":
			for j, value := range token {
				if i == 0 || value > pooled[j] {
					pooled[j] = value
				}
			}
		case "mean":
			addScaled(pooled, token, 1/n)
		case "mean_sqrt_len_tokens":
			addScaled(pooled, token, 1/math.Sqrt(n))
		case "weightedmean":
			addScaled(pooled, token, float64(i+1)/(n*(n+1)/2))
		}
	}
	return pooled
}

// readDense returns a layer for vectors of a width, and the width of its results.
func (m *model) readDense(ctx context.Context, folder string, width int) (_ layer, outputs int, err error) {
	config := struct {
		Activation string `json:"activation_function"`
		Bias       bool
	}{"torch.nn.Tanh", true}
	file := path.Join(folder, configFile)
	if err := cmp.Or(m.readOptional(ctx, file, &config), m.checkSettings(ctx, file,
		`{"use_residual": false, "module_input_name": "sentence_embedding", "module_output_name": "sentence_embedding"}`)); err != nil {
		return nil, 0, err
	}
	activation, known := map[string]func(float64) float64{
		".Tanh": math.Tanh, ".Identity": func(x float64) float64 { return x }, ".ReLU": func(x float64) float64 { return max(x, 0) },
	}[path.Ext(config.Activation)]
	if !known {
		return nil, 0, fmt.Errorf("%s: the activation %s is not supported", file, config.Activation)
	}
	stored, err := m.source.Path(ctx, path.Join(folder, weightsFile))
	if err != nil {
		return nil, 0, err
	}
	weights, err := safetensors.Open(stored)
	if err != nil {
		return nil, 0, err
	}
	defer func() { err = errors.Join(err, weights.Close()) }()
	matrix, err := weights.Read("linear.weight")
	if err != nil || len(matrix.Shape) != 2 || matrix.Shape[1] != width {
		return nil, 0, cmp.Or(err, fmt.Errorf("%s has the shape %v, and is given vectors of %d", stored, matrix.Shape, width))
	}
	bias := make([]float32, matrix.Shape[0])
	if config.Bias {
		err = readInto(bias, weights, "linear.bias")
	}
	return func(x []float32) []float32 {
		y := slices.Clone(bias)
		for i := range y {
			y[i] = float32(activation(float64(y[i] + dot(matrix.Data[i*width:][:width], x))))
		}
		return y
	}, len(bias), err
}

func normalize(x []float32) []float32 {
	unit := make([]float32, len(x))
	addScaled(unit, x, 1/max(math.Sqrt(float64(dot(x, x))), 1e-12))
	return unit
}

func dot(x, y []float32) (sum float32) {
	for i, value := range x {
		sum += value * y[i]
	}
	return sum
}
