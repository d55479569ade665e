package neural

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
)

// A style is how a model is meant to write, in the terms of generation_config.json.
// Its lengths are in tokens, and count the start token.
type style struct {
	Prefix        string  `json:"prefix,omitempty"`
	Start         int32   `json:"decoder_start_token_id"`
	ForcedFirst   *int32  `json:"forced_bos_token_id,omitempty"`
	Beams         int     `json:"num_beams"`
	MinLength     int     `json:"min_length"`
	MaxLength     int     `json:"max_length"`
	NoRepeat      int     `json:"no_repeat_ngram_size"`
	LengthPenalty float64 `json:"length_penalty"`
	// RepetitionPenalty lowers the score of a token that a summary already has; 0 is none.
	RepetitionPenalty float32 `json:"repetition_penalty,omitempty"`
	// EarlyStopping is true, false (also if nil) or "never".
	EarlyStopping any `json:"early_stopping,omitempty"`
	// end closes a summary.
	end int32
}

// readStyle lays the model's settings over transformers' defaults, from the oldest place for them
// to the newest. Only the length is ours, since its 20 tokens would cut most summaries short.
func (m *model) readStyle(ctx context.Context) (style, error) {
	frame := m.tokenizer.Frame(nil)
	var s struct {
		style
		MinNew int `json:"min_new_tokens"`
		MaxNew int `json:"max_new_tokens"`
	}
	s.style = style{Beams: 1, MaxLength: m.longestTarget(), LengthPenalty: 1, end: frame[len(frame)-1]}
	if m.Family == "bart" {
		s.Start = s.end
	}
	var tasks struct {
		Parameters struct{ Summarization any } `json:"task_specific_params"`
	}
	tasks.Parameters.Summarization = &s
	var err error
	if m.weights.Metadata[versionKey] == "" { // training settles every setting in the newest place
		err = errors.Join(m.readOptional(ctx, configFile, &s), m.readOptional(ctx, configFile, &tasks))
	} else {
		s.EarlyStopping = true // which the first formats do not write down
	}
	err = errors.Join(err, m.readOptional(ctx, generationFile, &s))
	if s.MinNew > 0 {
		s.MinLength = s.MinNew + 1
	}
	if s.MaxNew > 0 {
		s.MaxLength = s.MaxNew + 1
	}
	if m.IsBERT() {
		s.Start = frame[0]
	}
	return s.style, err
}

// checkStyle refuses a model that asks for another search than ours. A user who chooses the beams has overruled sampling.
func (m *model) checkStyle(ctx context.Context, s style, beamsChosen bool) error {
	file := generationFile
	if _, err := m.source.Path(ctx, file); errors.Is(err, fs.ErrNotExist) {
		file = configFile
	}
	if err := m.checkSettings(ctx, file, `{"do_sample": false}`); err != nil && !beamsChosen {
		return fmt.Errorf("%w; set the number of beams to search without sampling", err)
	}
	ends := `{"eos_token_id": %[1]d, "forced_eos_token_id": %[1]d}`
	if m.checkSettings(ctx, file, fmt.Sprintf(`{"eos_token_id": [%d]}`, s.end)) == nil {
		ends = `{"forced_eos_token_id": %d}`
	}
	return cmp.Or(m.checkSettings(ctx, file, fmt.Sprintf(ends, s.end)), m.checkSettings(ctx, file, `{
		"bad_words_ids": null, "begin_suppress_tokens": null, "encoder_no_repeat_ngram_size": 0, "encoder_repetition_penalty": 1,
		"exponential_decay_length_penalty": null, "force_words_ids": null, "forced_decoder_ids": null, "guidance_scale": 1, "num_beam_groups": 1,
		"penalty_alpha": 0, "renormalize_logits": false, "sequence_bias": null, "stop_strings": null, "suppress_tokens": null}`))
}
