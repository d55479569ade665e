package tokenizer

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/chorus/chorus/neural/internal/setting"
)

// A step is a normalizer, pre-tokenizer or post-processor of tokenizer.json, or a sequence of them.
type step struct {
	Type                                   string
	Normalizers, PreTokenizers, Processors []step

	Lowercase    bool
	StripAccents *bool  `json:"strip_accents"`
	SplitHan     *bool  `json:"handle_chinese_chars"`
	CharsMap     []byte `json:"precompiled_charsmap"`

	// CLS and SEP each hold a piece and its id.
	CLS, SEP      [2]any
	Single        []map[string]templateItem
	SpecialTokens map[string]struct{ IDs []int32 } `json:"special_tokens"`

	content []byte
}

type templateItem struct {
	ID      string
	Segment int `json:"type_id"`
}

func (s *step) UnmarshalJSON(content []byte) error {
	type fields step
	s.content = slices.Clone(content)
	return json.Unmarshal(content, (*fields)(s))
}

// flat lists the steps in the order that they run.
func (s step) flat() (steps []step) {
	if s.Type != "Sequence" && s.Type != "" {
		return []step{s}
	}
	for _, part := range slices.Concat(s.Normalizers, s.PreTokenizers, s.Processors) {
		steps = append(steps, part.flat()...)
	}
	return steps
}

// ApplySettings makes the tokenizer do what its tokenizer.json and then config, its
// tokenizer_config.json, ask beyond the vocabulary, or reports what it cannot do.
func (t *Tokenizer) ApplySettings(config []byte) error {
	if err := t.checkSteps(); err != nil {
		return err
	}
	for _, s := range t.description.PostProcessor.flat() {
		if err := t.frameAs(s); err != nil {
			return err
		}
	}
	return t.applyConfig(config)
}

func (t *Tokenizer) checkSteps() error {
	d, supported := t.description, t.supportedSteps()
	var types []string
	for _, s := range append(d.Normalizer.flat(), d.PreTokenizer.flat()...) {
		settings, known := supported[s.Type]
		if !known {
			return fmt.Errorf("its step %s is not supported", s.Type)
		}
		// T5's newer files run the Metaspace alone, and for a text in one part "first" is then "always".
		if s.Type == "Metaspace" && !slices.Contains(types, "WhitespaceSplit") && setting.Check(s.content, `{"prepend_scheme": "first"}`) == nil {
			settings = `{"replacement": "▁", "add_prefix_space": true}`
		}
		if err := setting.Check(s.content, settings); err != nil {
			return fmt.Errorf("%s: %w", s.Type, err)
		}
		types = append(types, s.Type)
	}
	m, prefix := d.Model, ""
	switch t.scheme.(type) {
	case *wordPiece:
		if prefix = continuation; d.PreTokenizer.Type != "" && !slices.Contains(types, "BertNormalizer") {
			return errors.New("WordPiece without a BertNormalizer is not supported")
		}
	case *unigram:
		if !slices.Contains(types, "Metaspace") {
			return errors.New("a unigram model without a Metaspace is not supported")
		}
	}
	if cmp.Or(m.Prefix, prefix) != prefix || m.Suffix != "" || m.IgnoreMerges || m.Dropout != 0 || cmp.Or(m.LongestWord, maxWordRunes) != maxWordRunes ||
		prefix != "" && len(m.Merges) > 0 {
		return errors.New("its model has affixes, merges, dropout or a longest word that are not supported")
	}
	return nil
}

// frameAs takes the control tokens around a text from a post-processor.
func (t *Tokenizer) frameAs(s step) error {
	var sides [2][]int32
	switch s.Type {
	case "ByteLevel": // it only trims offsets
		return nil
	case "BertProcessing", "RobertaProcessing":
		first, _ := s.CLS[1].(float64)
		last, _ := s.SEP[1].(float64)
		sides = [2][]int32{{int32(first)}, {int32(last)}}
	case "TemplateProcessing":
		side := 0
		for _, item := range s.Single {
			if _, isText := item["Sequence"]; isText {
				side = 1
			}
			if item["Sequence"].Segment != 0 || item["SpecialToken"].Segment != 0 {
				return errors.New("a post-processor that sets type ids is not supported")
			}
			sides[side] = append(sides[side], s.SpecialTokens[item["SpecialToken"].ID].IDs...)
		}
	}
	if len(sides[0]) > 1 || len(sides[1]) != 1 {
		return fmt.Errorf("its post-processor %s is not supported: it must put one token after a text, and at most one before", s.Type)
	}
	t.opening, t.closing = sides[0], sides[1]
	for _, id := range t.Frame(nil) {
		if id < 0 {
			return errors.New("its post-processor has an id that is out of range")
		}
		t.special[id] = true
	}
	return nil
}

func (t *Tokenizer) applyConfig(content []byte) error {
	var config struct {
		Class        string `json:"tokenizer_class"`
		Lowercase    *bool  `json:"do_lower_case"`
		StripAccents *bool  `json:"strip_accents"`
		SplitHan     *bool  `json:"tokenize_chinese_chars"`

		Added map[int32]addedToken `json:"added_tokens_decoder"`
	}
	if err := json.Unmarshal(content, &config); err != nil {
		return err
	}
	switch t.scheme.(type) {
	case *bytePairs:
		return cmp.Or(t.addAll(config.Added), setting.Check(content, `{"add_prefix_space": false}`))
	case *unigram:
		return setting.Check(content, `{"add_prefix_space": true}`)
	}
	w := t.scheme.(*wordPiece)
	for _, s := range t.description.Normalizer.flat() {
		w.lowercase, w.stripAccents, w.splitHan = s.Lowercase, *cmp.Or(s.StripAccents, &s.Lowercase), *cmp.Or(s.SplitHan, new(true))
		config.StripAccents = cmp.Or(config.StripAccents, s.StripAccents)
	}
	// In transformers, BERT's own classes put these settings over tokenizer.json's, and the general ones do not.
	switch strings.TrimSuffix(config.Class, "Fast") {
	case "PreTrainedTokenizer", "TokenizersBackend":
		return nil
	case "", "BertTokenizer", "DistilBertTokenizer", "ElectraTokenizer":
	default:
		return fmt.Errorf("its class %s is not supported", config.Class)
	}
	w.lowercase, w.splitHan = *cmp.Or(config.Lowercase, &w.lowercase), *cmp.Or(config.SplitHan, &w.splitHan)
	w.stripAccents = *cmp.Or(config.StripAccents, &w.lowercase)
	return cmp.Or(t.addAll(config.Added), setting.Check(content, `{"do_basic_tokenize": true, "never_split": null}`))
}

func (t *Tokenizer) addAll(added map[int32]addedToken) error {
	for _, id := range slices.Sorted(maps.Keys(added)) {
		if err := t.add(id, added[id]); err != nil {
			return err
		}
	}
	return nil
}

// Each scheme has these steps built in, with these settings.

func (*wordPiece) supportedSteps() map[string]string {
	return map[string]string{"BertNormalizer": `{"clean_text": true}`, "BertPreTokenizer": `{}`}
}

func (*bytePairs) supportedSteps() map[string]string {
	return map[string]string{"ByteLevel": `{"use_regex": true, "add_prefix_space": false}`}
}

func (*unigram) supportedSteps() map[string]string {
	return map[string]string{
		"Precompiled": `{}`, "Strip": `{}`, "WhitespaceSplit": `{}`, "Replace": `{"pattern": {"Regex": " {2,}"}}`,
		"Metaspace": `{"replacement": "▁", "add_prefix_space": true, "prepend_scheme": "always"}`,
	}
}
